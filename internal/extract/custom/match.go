package custom

import (
	"context"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/andybalholm/cascadia"
	"github.com/antchfx/xpath"
	"golang.org/x/net/html"
)

// matchRegexp takes of each match the first group that took part in it, or all of it without groups.
func matchRegexp(re *regexp.Regexp, source []byte, found *values) {
	for _, match := range re.FindAllSubmatch(source, MaxMatches+1) {
		value := match[0]
		for _, value = range match[1:] {
			if value != nil {
				break
			}
		}
		if !found.add(string(value[:min(len(value), MaxValueBytes+1)])) {
			return
		}
	}
}

func matchCSS(ctx context.Context, selector cascadia.SelectorGroup, attribute string, root *html.Node, found *values) error {
	for n := range root.Descendants() {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if n.Type != html.ElementNode || !selector.Match(n) {
			continue
		}
		if value, has := valueOf(n, attribute); has && !found.add(value) {
			break
		}
	}
	return nil
}

// valueOf returns an element's attribute, or its text for "". In SVG the parser keeps names such as viewBox.
func valueOf(n *html.Node, attribute string) (value string, has bool) {
	if attribute == "" {
		return textOf(n), true
	}
	for _, a := range n.Attr {
		if strings.EqualFold(a.Key, attribute) || a.Namespace != "" && a.Namespace+":"+a.Key == attribute {
			return collapse(a.Val), true
		}
	}
	return "", false
}

func matchXPath(ctx context.Context, path string, root *html.Node, found *values) error {
	// A compiled expression keeps state from one evaluation to the next.
	compiled, err := xpath.Compile(path)
	if err != nil {
		return err
	}
	switch result := compiled.Evaluate(newNavigator(ctx, root)).(type) {
	case bool:
		found.add(strconv.FormatBool(result))
	case float64:
		// NaN and the empty string are what a function makes of no match.
		if !math.IsNaN(result) {
			found.add(strconv.FormatFloat(result, 'f', -1, 64))
		}
	case string:
		if text := collapse(result); text != "" {
			found.add(text)
		}
	case *xpath.NodeIterator:
		selected := map[position]bool{}
		for result.MoveNext() {
			selected[result.Current().(*navigator).position] = true
		}
		addInOrder(root, selected, found)
	}
	return nil
}

// addInOrder adds the selected nodes at and under n. The library gives them in any order, and some twice.
func addInOrder(n *html.Node, selected map[position]bool, found *values) (room bool) {
	if selected[position{n, noAttribute}] {
		// The white space between elements is no match for text().
		if text := textOf(n); (text != "" || n.Type != html.TextNode) && !found.add(text) {
			return false
		}
	}
	for i, a := range n.Attr {
		if selected[position{n, i}] && !found.add(collapse(a.Val)) {
			return false
		}
	}
	for child := range n.ChildNodes() {
		if !addInOrder(child, selected, found) {
			return false
		}
	}
	return true
}
