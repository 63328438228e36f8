package custom

import (
	"bytes"
	"context"
	"errors"
	"io"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// maxReopened bounds the elements that parsing may add to those a page has, at about 150 bytes each.
const maxReopened = 2_000_000

// parse builds a page's tree as a browser with scripting off does. It fails past 512 levels.
func parse(ctx context.Context, source []byte) (*html.Node, error) {
	if reopensTooMuch(source) {
		return nil, errors.New("too many formatting elements are left open")
	}
	root, err := html.ParseWithOptions(untilDone{ctx, bytes.NewReader(source)}, html.ParseOptionEnableScripting(false))
	if err != nil {
		return nil, err
	}
	// XPath has no such node.
	for n := range root.ChildNodes() {
		if n.Type == html.DoctypeNode {
			root.RemoveChild(n)
			break
		}
	}
	return root, nil
}

// reopensTooMuch estimates how far the parser would multiply a page. It opens every unclosed formatting
// element again in each later block, up to three of those that are alike (HTML section 13.2.4.3).
func reopensTooMuch(source []byte) bool {
	const mostAlike = 3
	unclosed, alike := map[atom.Atom][]string{}, map[string]int{}
	open, reopened := 0, 0
	for tokens := html.NewTokenizer(bytes.NewReader(source)); reopened <= maxReopened; {
		kind := tokens.Next()
		if kind == html.ErrorToken {
			return false
		} else if kind == html.TextToken {
			reopened += open
			continue
		}
		name, _ := tokens.TagName()
		element := atom.Lookup(name)
		switch tags := unclosed[element]; {
		case !formats(element):
			reopened += open
		case kind != html.EndTagToken:
			tag := string(tokens.Raw())
			unclosed[element] = append(tags, tag)
			if alike[tag]++; alike[tag] <= mostAlike {
				open++
			}
		case len(tags) > 0:
			tag := tags[len(tags)-1]
			unclosed[element] = tags[:len(tags)-1]
			if alike[tag]--; alike[tag] < mostAlike {
				open--
			}
		}
	}
	return true
}

// formats lists the formatting elements that can pile up. A new a or nobr closes the one before.
func formats(element atom.Atom) bool {
	switch element {
	case atom.B, atom.Big, atom.Code, atom.Em, atom.Font, atom.I, atom.S, atom.Small, atom.Strike, atom.Strong, atom.Tt, atom.U:
		return true
	default:
		return false
	}
}

// untilDone ends the parser, which takes no context, through its input.
type untilDone struct {
	ctx context.Context
	io.Reader
}

func (r untilDone) Read(p []byte) (int, error) {
	const chunkBytes = 4 << 10
	if r.ctx.Err() != nil {
		return 0, context.Cause(r.ctx)
	}
	return r.Reader.Read(p[:min(len(p), chunkBytes)])
}
