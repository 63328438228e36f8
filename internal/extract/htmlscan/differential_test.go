package htmlscan

import (
	"bytes"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/net/html"

	"github.com/crawlgauge/crawlgauge/internal/extract/realpages"
)

// token is what both tokenizers can say. Comments, and where one run of text is split, do not count.
type token struct {
	Kind        Kind
	Data        string
	Attrs       []html.Attribute
	SelfClosing bool
}

type tokenList []token

func (l *tokenList) text(s string) {
	if n := len(*l) - 1; n >= 0 && (*l)[n].Kind == Text {
		(*l)[n].Data += s
	} else if s != "" {
		*l = append(*l, token{Kind: Text, Data: s})
	}
}

// attr adds an attribute unless the token has it: the standard drops repeats.
func (t *token) attr(name, value string) {
	for _, a := range t.Attrs {
		if a.Key == name {
			return
		}
	}
	t.Attrs = append(t.Attrs, html.Attribute{Key: name, Val: value})
}

func libraryTokens(src []byte, cdata bool) tokenList {
	var list tokenList
	z := html.NewTokenizer(bytes.NewReader(src))
	z.AllowCDATA(cdata)
	for kind := z.Next(); kind != html.ErrorToken; kind = z.Next() {
		switch from := z.Token(); kind {
		case html.TextToken:
			list.text(from.Data)
		case html.EndTagToken:
			list = append(list, token{Kind: EndTag, Data: from.Data})
		case html.StartTagToken, html.SelfClosingTagToken:
			t := token{Kind: StartTag, Data: from.Data, SelfClosing: kind == html.SelfClosingTagToken}
			for _, a := range from.Attr {
				t.attr(a.Key, a.Val)
			}
			list = append(list, t)
		}
	}
	return list
}

type failer interface{ Fatalf(string, ...any) }

func ourTokens(t failer, src []byte, cdata bool) tokenList {
	var list tokenList
	var s Scanner
	s.Reset(src)
	s.AllowCDATA = cdata
	for kind := s.Next(); kind != EOF; kind = s.Next() {
		switch kind {
		case Text, CDATA: // unlike the standard, the library decodes references in CDATA too
			list.text(string(AppendText(nil, s.Data())))
		case EndTag:
			list = append(list, token{Kind: EndTag, Data: tagName(t, &s)})
		case StartTag:
			list = append(list, startTag(t, &s))
			switch s.Tag() {
			case Title, Textarea:
				list.text(string(AppendText(nil, s.RawText())))
			case Iframe, Noembed, Noframes, Noscript, Plaintext, Script, Style, XMP:
				list.text(string(s.RawText()))
			}
		}
	}
	return list
}

// tagName also checks the tag's number against its name.
func tagName(t failer, s *Scanner) string {
	name, want := string(AppendLower(nil, s.Data())), OtherTag
	for tag := range NumTags {
		if tag.String() == name {
			want = tag
		}
	}
	if s.Tag() != want {
		t.Fatalf("<%s> is taken for %q", name, s.Tag())
	}
	return name
}

// startTag also checks that Attr agrees with Attrs.
func startTag(t failer, s *Scanner) token {
	tag := token{Kind: StartTag, Data: tagName(t, s), SelfClosing: s.SelfClosing()}
	for name, value := range s.Attrs() {
		before := len(tag.Attrs)
		tag.attr(string(AppendLower(nil, name)), string(AppendValue(nil, value)))
		// The library drops a repeated attribute, and then takes the slash that ends its bare value for the tag's.
		if n := len(value); len(tag.Attrs) == before && n > 0 && string(value[n-1:n+1]) == "/>" {
			tag.SelfClosing = true
		}
	}
	for a := otherAttr + 1; a < numAttrs; a++ {
		has, want := false, ""
		for _, listed := range tag.Attrs {
			if listed.Key == a.String() {
				has, want = true, listed.Val
			}
		}
		if got := string(AppendValue(nil, s.Attr(a))); s.Has(a) != has || got != want {
			t.Fatalf("%s is %q (%t) in %v", a, got, s.Has(a), tag)
		}
	}
	return tag
}

// lostEscape matches where the library leaves a script's escaped state at a "<" that opens nothing. The standard
// stays in it, which shows at a later "<script".
var lostEscape = regexp.MustCompile(`(?is)<!--.*<([^/a-z].*)?<script`)

func agree(t failer, src []byte, cdata bool) {
	// The scanner leaves the standard's preprocessing of line ends and NULs to its caller.
	src = bytes.ReplaceAll(bytes.ReplaceAll(src, []byte("\r"), []byte("\n")), []byte{0}, []byte("\uFFFD"))
	got, want := ourTokens(t, src, cdata), libraryTokens(src, cdata)
	for i := range max(len(got), len(want)) {
		if i >= min(len(got), len(want)) || !got[i].equal(want[i]) {
			if 0 < i && i < len(got) && got[i-1].Data == "script" && lostEscape.MatchString(got[i].Data) {
				return
			}
			t.Fatalf("%.400q (-library +ours):\n%s", src, cmp.Diff(want[i:min(i+2, len(want))], got[i:min(i+2, len(got))]))
		}
	}
}

func (t token) equal(u token) bool {
	return t.Kind == u.Kind && t.Data == u.Data && t.SelfClosing == u.SelfClosing && slices.Equal(t.Attrs, u.Attrs)
}

// pieces reach every state of the tokenizer when strung together.
var pieces = strings.Split(`<|>|</|/>|/|=|"|'| |`+"\n|\f"+`|-|--|!|?|<!--|-->|--!>|<!|<!DOCTYPE |<![CDATA[|]]>|]|<a|<A |</a|<h1|<blockquote `+
	`|<x-y| id="| hreflang="a"|">|href|HREF=| id=|data-lazy-srcset|xlink:href|<script>|</script>|<script|</SCRIPT|<title>|</title>|<style>|</style `+
	`|<textarea>|</textarea>|&|&amp|&amp;|&copy|&not|in;|&notin;|&NotEqualTilde;|&#|&#x|#|;|65|150|0|D800|x|é|@|`+"`", "|")

func TestAgreesWithLibraryOnGeneratedMarkup(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		var src []byte
		for range 1 + random.IntN(14) {
			src = append(src, pieces[random.IntN(len(pieces))]...)
		}
		agree(t, src, random.IntN(4) == 0)
	}
}

func TestASlashEndsABareValueAndNotTheTag(t *testing.T) {
	src := []byte(`<a id=1 id=x/>`)
	var s Scanner
	if s.Reset(src); s.Next() != StartTag || s.SelfClosing() {
		t.Errorf("%s is not read as an open tag", src)
	}
	agree(t, src, false)
}

func TestALoneBracketDoesNotEndAScriptsEscape(t *testing.T) {
	for _, code := range []string{`<!-- a < b; write("<script></script>") -->`, `<!--a<<script></script>-->`} {
		src := []byte("<script>" + code + "</script>")
		if got := ourTokens(t, src, false); len(got) != 3 || got[1].Data != code {
			t.Errorf("%s gives %v", src, got)
		}
		agree(t, src, false)
	}
}

func TestAgreesWithLibraryOnRealPages(t *testing.T) {
	for _, site := range []string{realpages.Java, realpages.Python} {
		for _, p := range realpages.Sample(t, site, 15) {
			agree(t, p.Body, false)
		}
	}
}

func FuzzAgreesWithLibrary(f *testing.F) {
	f.Add([]byte(`<!DOCTYPE html><A HREF="?a=1&copy=2" id=x/ b = 'c'>&notit; &#x80;</a ><br/><!-- - --!>`), false)
	f.Add([]byte(`<script><!--<script></script>--></script><title>&lt;b></title><svg><![CDATA[<]]>`), true)
	f.Add([]byte(strings.Join(pieces, "")), false)
	f.Fuzz(func(t *testing.T, src []byte, cdata bool) { agree(t, src, cdata) })
}
