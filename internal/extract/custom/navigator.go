package custom

import (
	"context"
	"strings"

	"github.com/antchfx/xpath"
	"golang.org/x/net/html"
)

const noAttribute = -1

// position is a node, or one of its attributes.
type position struct {
	node      *html.Node
	attribute int
}

// navigator shows a tree to the XPath library. That takes no context, so once ctx has ended a step panics.
type navigator struct {
	position
	root *html.Node
	ctx  context.Context
}

func newNavigator(ctx context.Context, root *html.Node) *navigator {
	return &navigator{position{root, noAttribute}, root, ctx}
}

func (n *navigator) step() {
	if err := n.ctx.Err(); err != nil {
		panic(err)
	}
}

func (n *navigator) onAttribute() bool { return n.attribute != noAttribute }

func (n *navigator) NodeType() xpath.NodeType {
	switch {
	case n.onAttribute():
		return xpath.AttributeNode
	case n.node.Type == html.ElementNode:
		return xpath.ElementNode
	case n.node.Type == html.TextNode:
		return xpath.TextNode
	case n.node.Type == html.CommentNode:
		return xpath.CommentNode
	default:
		return xpath.RootNode
	}
}

// name returns a name as the page wrote it. XPath takes what is before a colon for a prefix, as in xml:lang.
func (n *navigator) name() (prefix, local string) {
	switch {
	case n.onAttribute():
		prefix, local = n.node.Attr[n.attribute].Namespace, n.node.Attr[n.attribute].Key
	case n.node.Type == html.ElementNode:
		local = n.node.Data
	default:
		// The library tells text nodes apart by their names.
		return "", n.node.Data
	}
	if before, after, has := strings.Cut(local, ":"); has && before != "" {
		return before, after
	}
	return prefix, local
}

func (n *navigator) LocalName() string {
	_, local := n.name()
	return local
}

func (n *navigator) Prefix() string {
	prefix, _ := n.name()
	return prefix
}

// Value is XPath's string-value, in which white space and scripts stay.
func (n *navigator) Value() string {
	n.step()
	switch {
	case n.onAttribute():
		return n.node.Attr[n.attribute].Val
	case n.node.Type == html.TextNode, n.node.Type == html.CommentNode:
		return n.node.Data
	}
	var text strings.Builder
	for inner := range n.node.Descendants() {
		if inner.Type == html.TextNode {
			text.WriteString(inner.Data)
		}
	}
	return text.String()
}

func (n *navigator) Copy() xpath.NodeNavigator {
	copied := *n
	return &copied
}

func (n *navigator) MoveToRoot() { n.position = position{n.root, noAttribute} }

func (n *navigator) MoveTo(other xpath.NodeNavigator) bool {
	to, ok := other.(*navigator)
	if ok {
		n.position = to.position
	}
	return ok
}

func (n *navigator) MoveToParent() bool {
	if n.onAttribute() {
		n.attribute = noAttribute
		return true
	}
	return n.move(n.node.Parent)
}

func (n *navigator) MoveToNextAttribute() bool {
	if n.attribute+1 >= len(n.node.Attr) {
		return false
	}
	n.attribute++
	return true
}

func (n *navigator) MoveToChild() bool    { return n.move(n.node.FirstChild) }
func (n *navigator) MoveToNext() bool     { return n.move(n.node.NextSibling) }
func (n *navigator) MoveToPrevious() bool { return n.move(n.node.PrevSibling) }
func (n *navigator) MoveToFirst() bool {
	return n.node.PrevSibling != nil && n.move(n.node.Parent.FirstChild)
}

func (n *navigator) move(to *html.Node) bool {
	n.step()
	if to == nil || n.onAttribute() {
		return false
	}
	n.node = to
	return true
}
