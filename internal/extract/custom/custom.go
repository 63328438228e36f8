// Package custom fills the columns of --extract from a page's body, by CSS selector, XPath or regular
// expression. Pages and expressions may be anything, so each failure costs only the values it touches.
package custom

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"golang.org/x/net/html"

	"github.com/crawlgauge/crawlgauge/internal/extract/charset"
	"github.com/crawlgauge/crawlgauge/internal/setup"
)

// The limits on one column of one page. What was found within them is kept.
const (
	// MaxMatches counts the values.
	MaxMatches = 1_000
	// MaxValueBytes is the length of one value. It has room for a page's JSON-LD.
	MaxValueBytes = 32 << 10
	// MaxBytes is the length of all values together. Nested elements would otherwise multiply the input.
	MaxBytes = 256 << 10
	// MaxTime bounds building the tree, and each selector or path. An ordinary page needs milliseconds, but
	// some take time quadratic in the number of elements.
	MaxTime = 5 * time.Second
)

var errSlow = fmt.Errorf("it takes more than %s", MaxTime)

// Extract returns the matches of each rule that has any, in document order. The body is in the encoding
// that page.Facts.Charset names, and the result shares no memory with it. An error names the first column
// that lacks something; all the rest is still returned.
func Extract(ctx context.Context, rules []setup.Extraction, body []byte, encoding string) (map[string][]string, error) {
	if len(rules) == 0 {
		return nil, nil
	}
	source := new(charset.Decoder).Decode(body, cmp.Or(charset.Name(encoding), charset.UTF8))
	tree := sync.OnceValues(func() (root *html.Node, err error) {
		err = guarded(ctx, func(ctx context.Context) error {
			root, err = parse(ctx, source)
			return err
		})
		return root, err
	})
	extracted := map[string][]string{}
	var first error
	for _, rule := range rules {
		var found values
		if err := apply(ctx, rule, source, tree, &found); first == nil && cmp.Or(err, found.cut) != nil {
			first = fmt.Errorf("%s is incomplete: %w", rule.Name, cmp.Or(err, found.cut))
		}
		if len(found.list) > 0 {
			extracted[rule.Name] = found.list
		}
	}
	return extracted, first
}

func apply(ctx context.Context, rule setup.Extraction, source []byte, tree func() (*html.Node, error), found *values) error {
	if rule.Regexp != nil {
		matchRegexp(rule.Regexp, source, found)
		return nil
	}
	root, err := tree()
	if err != nil {
		return fmt.Errorf("the page cannot be parsed (%w), so only re: can read it", err)
	}
	return guarded(ctx, func(ctx context.Context) error {
		if rule.XPath != "" {
			return matchXPath(ctx, rule.XPath, root, found)
		}
		return matchCSS(ctx, rule.CSS, rule.Attribute, root, found)
	})
}

// guarded runs a library's code under MaxTime. The XPath library reports wrong arguments by panicking.
func guarded(ctx context.Context, run func(context.Context) error) (err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, MaxTime, errSlow)
	defer cancel()
	defer func() {
		if failure := recover(); failure != nil {
			err = cmp.Or(context.Cause(ctx), errors.New("it cannot be evaluated: "+fmt.Sprint(failure)))
		}
	}()
	return run(ctx)
}
