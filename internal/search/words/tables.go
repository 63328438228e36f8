package words

import "unicode"

// Range is the code points from its first to its second, both included.
type Range [2]rune

// Tables holds all that splitting and folding know beyond Unicode's categories and normal forms, so that an engine
// in another language can follow the same rules.
type Tables struct {
	// Unspaced are the scripts whose letters are indexed in pairs.
	Unspaced []Range `json:"unspaced"`
	// Attached belong to the letter before them, as every mark (category M) does.
	Attached []Range `json:"attached"`
	// Dropped are left out by folding.
	Dropped []Range `json:"dropped"`
	// Letters replaces lower-case letters that do not decompose.
	Letters map[string]string `json:"letters"`
	// Digraphs spells out the letters that are written as two where a keyboard lacks them.
	Digraphs map[string]string `json:"digraphs"`
	// MaxLetters is the constant of that name.
	MaxLetters int `json:"max_letters"`
}

// MaxLetters is how many code points of a word count. The longest class name in the Java docs has 52.
const MaxLetters = 64

// Rules returns a copy of the tables.
func Rules() Tables {
	return Tables{
		Unspaced:   append([]Range(nil), unspaced...),
		Attached:   append([]Range(nil), attached...),
		Dropped:    append([]Range(nil), dropped...),
		Letters:    byString(letters),
		Digraphs:   byString(digraphs),
		MaxLetters: MaxLetters,
	}
}

func byString(table map[rune]string) map[string]string {
	out := make(map[string]string, len(table))
	for r, s := range table {
		out[string(r)] = s
	}
	return out
}

// Each list of ranges is in order.
var (
	unspaced = []Range{
		{0x0E00, 0x0EFF},   // Thai, Lao
		{0x1000, 0x109F},   // Myanmar
		{0x1100, 0x11FF},   // Hangul jamo: Korean has spaces, but joins its particles to the word
		{0x1780, 0x17FF},   // Khmer
		{0x3005, 0x31FF},   // kana, Bopomofo, iteration marks
		{0x3400, 0x9FFF},   // Han
		{0xAC00, 0xD7FF},   // Hangul
		{0xF900, 0xFAFF},   // Han, compatibility forms
		{0xFF66, 0xFFDC},   // half-width kana and Hangul
		{0x20000, 0x3FFFF}, // Han, rare
	}
	attached = []Range{
		{0x00AD, 0x00AD}, // soft hyphen
		{0x0640, 0x0640}, // Arabic tatweel
		{0x1160, 0x11FF}, // the vowel and the last consonant of a decomposed Hangul syllable
		{0x200C, 0x200D}, // zero-width non-joiner and joiner
		{0x2060, 0x2060}, // word joiner
		{0xFF9E, 0xFF9F}, // half-width voicing marks
	}
	// The marks of Indic scripts, Thai and kana are not here: they make another word.
	dropped = []Range{
		{0x00AD, 0x00AD},
		{0x00B7, 0x00B7}, // the dot of Catalan ŀ
		{0x0300, 0x036F}, // accents of Latin, Greek and Cyrillic
		{0x0591, 0x05C7}, // Hebrew points
		{0x0640, 0x0640},
		{0x064B, 0x065F}, // Arabic vowel signs and hamza
		{0x0670, 0x0670},
		{0x200C, 0x200D},
		{0x2060, 0x2060},
		{0xFE00, 0xFE0F}, // variation selectors
		{0xE0100, 0xE01EF},
	}
	letters = map[rune]string{
		'ß': "ss", 'æ': "ae", 'œ': "oe", 'ø': "o", 'ł': "l", 'đ': "d", 'ð': "d", 'þ': "th", 'ħ': "h", 'ı': "i", 'ς': "σ",
		'ى': "ي", 'ی': "ي", 'ک': "ك", 'ة': "ه",
	}
	digraphs = map[rune]string{'ä': "ae", 'ö': "oe", 'ü': "ue", 'ø': "oe", 'å': "aa"}
)

func within(ranges []Range, r rune) bool {
	for _, span := range ranges {
		if r <= span[1] {
			return r >= span[0]
		}
	}
	return false
}

// class is what a character does in splitting.
type class uint8

const (
	separator class = iota
	spacedLetter
	unspacedLetter
	mark
)

// modifierApostrophe is a letter to Unicode and an apostrophe to readers.
const modifierApostrophe = 'ʼ'

func classOf(r rune) class {
	switch {
	case r < 0x80:
		if isWordByte(byte(r)) {
			return spacedLetter
		}
		return separator
	case r >= 0x4E00 && r <= 0x9FFF:
		return unspacedLetter
	case within(attached, r) || r >= 0x300 && unicode.IsMark(r):
		return mark
	case r == modifierApostrophe || !unicode.IsLetter(r) && !unicode.IsNumber(r):
		return separator
	case within(unspaced, r):
		return unspacedLetter
	}
	return spacedLetter
}

func isWordByte(c byte) bool { return (c|0x20)-'a' < 26 || c-'0' < 10 || c == '_' }
