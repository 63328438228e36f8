package scope

import "strings"

const (
	// minClock digits are more than a forum's topic number has, and as many as the seconds since 1970 had by 1973.
	minClock = 9
	// minFraction digits after "0." are more than a price or a coordinate has. Math.random gives about sixteen.
	minFraction = 12
)

// bustsCache reports whether a parameter, given by its squeezed name, is there only to make the URL new.
func bustsCache(word []byte, value string) bool {
	switch string(word) {
	case "rand", "random", "rnd", "nocache", "cachebust", "cachebuster", "cachebreaker", "bust":
		return true
	case "t", "ts", "cb", "dc":
		if len(value) >= minClock && isNumber(value) {
			return true
		}
	case "v", "ver":
		if isEpoch(value) {
			return true
		}
	}
	digits, isFraction := strings.CutPrefix(value, "0.")
	return isFraction && len(digits) >= minFraction && isNumber(digits)
}

// isEpoch reports whether a value is the seconds or milliseconds from 1970 to a day between 2001 and 2065.
func isEpoch(value string) bool {
	return (len(value) == 10 || len(value) == 13) && isNumber(value) && (value[0] == '1' || value[0] == '2')
}

// isMoment reports whether a parameter would choose the day if its page were a calendar.
func isMoment(name, value string) bool {
	if !isEpoch(value) {
		return false
	}
	var buf [maxWord]byte
	switch string(squeeze(&buf, withoutPlugin(name))) {
	case "t", "ts", "d", "start", "end", "from", "to", "when", "zeit", "tijd":
		return true
	}
	return false
}

// looksRandom reports whether a value is a long number, a random fraction, a hash, a UUID or a token, and no words.
func looksRandom(value string) bool {
	if len(value) < minClock {
		return false
	}
	digits := 0
	for i := range len(value) {
		switch c := value[i]; {
		case isDigit(c):
			digits++
		case c == ' ' || c == '/':
			return false
		}
	}
	// A slug has a number or two between its hyphens, and a UUID is mostly digits.
	if strings.ContainsAny(value, "-_") {
		return len(value) >= minSessionID && 3*digits >= len(value)
	}
	return digits >= 2
}
