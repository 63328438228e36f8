package public

import (
	"cmp"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/search"
)

const (
	// maxTextBytes has room for the 200 characters that the box takes, in any script.
	maxTextBytes = 1000
	// maxQueryBytes has room for the longest text and group, escaped.
	maxQueryBytes = 8 << 10
	// maxOffset bounds the results that one request has the index rank.
	maxOffset = 1000
)

// badRequest is a sentence for whoever made the request.
type badRequest string

func (b badRequest) Error() string { return string(b) }

func parseRequest(rawQuery string) (search.Request, error) {
	tooLong := badRequest(fmt.Sprintf("The search is too long. Keep q within %d bytes.", maxTextBytes))
	if len(rawQuery) > maxQueryBytes {
		return search.Request{}, tooLong
	}
	// A semicolon is text, as in browsers.
	values, err := url.ParseQuery(strings.ReplaceAll(rawQuery, ";", "%3B"))
	if err != nil {
		return search.Request{}, badRequest("The address has a broken escape. Write % as %25.")
	}
	if len(values.Get("q")) > maxTextBytes {
		return search.Request{}, tooLong
	}
	request := search.Request{Text: strings.ToValidUTF8(values.Get("q"), " "), Group: values.Get("group")}
	if request.Prefix, err = strconv.ParseBool(cmp.Or(values.Get("prefix"), "false")); err != nil {
		return request, badRequest("prefix must be true or false.")
	}
	if request.Limit, err = number(values, "limit", search.DefaultLimit, 1, search.MaxLimit); err != nil {
		return request, err
	}
	request.Offset, err = number(values, "offset", 0, 0, maxOffset)
	return request, err
}

func number(values url.Values, name string, fallback, least, most int) (int, error) {
	n, err := strconv.Atoi(cmp.Or(values.Get(name), strconv.Itoa(fallback)))
	if err != nil || n < least || n > most {
		return 0, badRequest(fmt.Sprintf("%s must be a whole number from %d to %d.", name, least, most))
	}
	return n, nil
}
