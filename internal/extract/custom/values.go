package custom

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// values are the matches of one rule, within the limits.
type values struct {
	list  []string
	bytes int
	// cut names the limit that was passed, if any.
	cut error
}

// add keeps a value, and reports whether there may be room for another.
func (v *values) add(value string) bool {
	if len(value) > MaxValueBytes {
		end := MaxValueBytes
		for !utf8.RuneStart(value[end]) {
			end--
		}
		value, v.cut = value[:end], fmt.Errorf("a value is cut at %d KiB", MaxValueBytes>>10)
	}
	switch v.bytes += len(value); {
	case len(v.list) == MaxMatches:
		v.cut = fmt.Errorf("only the first %d matches are kept", MaxMatches)
	case v.bytes > MaxBytes:
		v.cut = fmt.Errorf("only the first %d KiB of matches are kept", MaxBytes>>10)
	default:
		v.list = append(v.list, value)
		return true
	}
	return false
}

// line gathers text with its white space collapsed, up to just past MaxValueBytes.
type line struct {
	strings.Builder
	gap bool
}

func (l *line) full() bool { return l.Len() > MaxValueBytes }

func (l *line) text(text string) {
	for _, r := range text {
		switch {
		case l.full():
			return
		case unicode.IsSpace(r):
			l.gap = true
		default:
			if l.gap && l.Len() > 0 {
				l.WriteByte(' ')
			}
			l.gap = false
			l.WriteRune(r)
		}
	}
}

// children adds what a reader sees in a node: no code, and a space where a block begins or ends.
func (l *line) children(parent *html.Node) {
	for n := parent.FirstChild; n != nil && !l.full(); n = n.NextSibling {
		switch {
		case n.Type == html.TextNode:
			l.text(n.Data)
		case n.DataAtom == atom.Script, n.DataAtom == atom.Style, n.DataAtom == atom.Template:
		default:
			l.gap = l.gap || breaksLine(n.DataAtom)
			l.children(n)
			l.gap = l.gap || breaksLine(n.DataAtom)
		}
	}
}

func breaksLine(element atom.Atom) bool {
	switch element {
	case atom.Address, atom.Article, atom.Aside, atom.Blockquote, atom.Body, atom.Br, atom.Caption, atom.Dd, atom.Details,
		atom.Div, atom.Dl, atom.Dt, atom.Fieldset, atom.Figcaption, atom.Figure, atom.Footer, atom.Form, atom.H1, atom.H2,
		atom.H3, atom.H4, atom.H5, atom.H6, atom.Header, atom.Hr, atom.Legend, atom.Li, atom.Main, atom.Nav, atom.Ol,
		atom.Option, atom.P, atom.Pre, atom.Section, atom.Summary, atom.Table, atom.Td, atom.Th, atom.Tr, atom.Ul:
		return true
	default:
		return false
	}
}

func collapse(text string) string {
	var l line
	l.text(text)
	return l.String()
}

func textOf(n *html.Node) string {
	if n.Type == html.TextNode || n.Type == html.CommentNode {
		return collapse(n.Data)
	}
	var l line
	l.children(n)
	return l.String()
}
