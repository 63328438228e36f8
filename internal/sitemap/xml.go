package sitemap

import (
	"bytes"
	"io"
	"slices"
	"strings"
)

// element is an open element.
type element struct {
	name, prefix, local, namespace string
	line                           int
	role                           role
	// shadowed are the bindings of prefixes to restore at its end.
	shadowed []attribute
}

// document checks that XML is well formed and mends it where it is not, for the rules of each format.
type document struct {
	*reader
	prolog
	stack      []element
	namespaces map[string]string
	// attrs are those of the latest tag.
	attrs []attribute
	// value is the text of the open field, which starts on valueLine.
	value     []byte
	valueLine int
	draft     draft
	news      int
	// consumed says that the last token ended where the data did.
	consumed bool
}

func (r *reader) readXML(text io.Reader) {
	d := &document{reader: r, namespaces: map[string]string{"xml": "http://www.w3.org/XML/1998/namespace"}}
	r.scan(text, func(data []byte, atEOF bool) int {
		n := splitXML(data, atEOF)
		d.consumed = n == len(data)
		return n
	}, d.token)
	switch {
	case r.file.Format == "":
		d.noRoot()
	case r.stopped:
	case len(d.stack) > 0:
		if r.in.ended() {
			r.add(CutOff, r.line, "the file ends before %s", quoted("</"+d.stack[0].name+">"))
		}
		if d.draft.Loc != "" {
			d.endEntry()
		}
	case !d.consumed && r.in.ended():
		r.add(Malformed, r.line, "the file ends within a tag or comment")
	}
}

func (d *document) token(t []byte) {
	switch {
	case len(t) < 2 || t[0] != '<' || !startsMarkup(t[1]):
		d.text(t, false)
	case t[1] == '/':
		d.endTag(bytes.TrimRight(bytes.TrimSuffix(t[2:], []byte(">")), xmlSpace), t)
	case startsName(t[1]):
		d.startTag(t)
	case has(t, "<![CDATA["):
		d.text(bytes.TrimSuffix(t[len("<![CDATA["):], []byte("]]>")), true)
	case has(t, "<!--"):
		if bytes.Contains(bytes.TrimSuffix(t[len("<!--"):], []byte("->")), []byte("--")) {
			d.add(Malformed, d.line, "a comment holds two hyphens in a row")
		}
	default:
		d.declaration(t)
	}
	d.started = true
}

func (d *document) text(t []byte, literal bool) {
	start := 0
	for start < len(t) && isSpace(t[start]) {
		start++
	}
	role := d.role()
	if start == len(t) && !role.holdsText() {
		return
	}
	line := d.line + bytes.Count(t[:start], []byte("\n"))
	if role == outside {
		d.stray(line, t[start:])
		return
	}
	if !literal && (has(t, "<") || bytes.Contains(t, []byte("]]>"))) {
		d.add(Malformed, line, "a < or > in %s is not escaped", quoted(t))
	}
	kept := len(d.value)
	if d.valueLine == 0 && start < len(t) && role.holdsText() {
		d.valueLine = line
	}
	if literal {
		d.value = append(d.value, t...)
	} else {
		d.value = d.unescape(d.value, t)
	}
	if !role.holdsText() {
		d.looseText(role, line, d.value[kept:])
		d.value = d.value[:kept]
	} else if len(d.value) > MaxTokenBytes {
		d.refuse("one value is longer than %d MB", MaxTokenBytes>>20)
	}
}

func (d *document) role() role {
	if len(d.stack) == 0 {
		return outside
	}
	return d.stack[len(d.stack)-1].role
}

func (d *document) startTag(t []byte) {
	body, closed := bytes.CutSuffix(t[1:], []byte(">"))
	body, empty := bytes.CutSuffix(body, []byte("/"))
	end := 0
	for end < len(body) && !isSpace(body[end]) {
		end++
	}
	e := element{name: string(body[:end]), line: d.line}
	var prefixed bool
	if e.prefix, e.local, prefixed = strings.Cut(e.name, ":"); !prefixed {
		e.prefix, e.local = "", e.name
	}
	if len(d.stack) == 0 && !d.isRoot(&e, t) {
		return
	}
	if !closed {
		d.add(Malformed, d.line, "the tag %s lacks its > or a quotation mark", quoted(t))
	} else if !isName(e.name) {
		d.add(Malformed, d.line, "%s is no name for a tag", quoted(e.name))
	}
	d.attrs = d.attributes(d.attrs[:0], body[end:])
	if len(d.attrs) > MaxAttributes || len(d.stack) == MaxNesting {
		d.refuse("a tag has over %d attributes, or lies within over %d others", MaxAttributes, MaxNesting-1)
		return
	}
	if d.interrupts(&e) {
		d.closeTo(1)
	}
	d.bind(&e)
	e.role = d.open(&e)
	if d.stack = append(d.stack, e); empty {
		d.pop()
	}
}

// bind applies a tag's namespace declarations, and finds its own namespace.
func (d *document) bind(e *element) {
	for _, a := range d.attrs {
		if first, prefix, _ := strings.Cut(a.name, ":"); first == "xmlns" {
			e.shadowed = append(e.shadowed, attribute{prefix, d.namespaces[prefix]})
			d.namespaces[prefix] = a.value
		}
	}
	for _, a := range d.attrs {
		if prefix, _, found := strings.Cut(a.name, ":"); found && prefix != "xmlns" && d.namespaces[prefix] == "" {
			d.add(WrongNamespace, d.line, "the prefix of %s is not declared", quoted(a.name))
		}
	}
	if e.namespace = d.namespaces[e.prefix]; e.namespace == "" && e.prefix != "" {
		d.add(WrongNamespace, d.line, "the prefix of %s is not declared", quoted("<"+e.name+">"))
	}
}

func (d *document) endTag(name, t []byte) {
	if len(d.stack) == 0 {
		d.stray(d.line, t)
		return
	}
	if t[len(t)-1] != '>' {
		d.add(Malformed, d.line, "the tag %s lacks its >", quoted(t))
	}
	for i := len(d.stack) - 1; i >= 0; i-- {
		if d.stack[i].name == string(name) {
			d.closeTo(i + 1)
			d.pop()
			return
		}
	}
	d.add(Malformed, d.line, "%s closes no open element", quoted(t))
}

// closeTo ends the elements that were left open below a depth.
func (d *document) closeTo(depth int) {
	for len(d.stack) > depth {
		e := &d.stack[len(d.stack)-1]
		d.add(Malformed, e.line, "%s is not closed", quoted("<"+e.name+">"))
		d.pop()
	}
}

func (d *document) pop() {
	e := &d.stack[len(d.stack)-1]
	d.close(e)
	for _, binding := range slices.Backward(e.shadowed) {
		if d.namespaces[binding.name] = binding.value; binding.value == "" {
			delete(d.namespaces, binding.name)
		}
	}
	d.stack = d.stack[:len(d.stack)-1]
}
