package codescan

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func refs(scan func([]byte, Found), source string) (found []string) {
	scan([]byte(source), func(ref []byte, _ bool) { found = append(found, string(ref)) })
	return found
}

// cssString writes a string as the CSS Object Model serialises it.
func cssString(s string) string {
	var out strings.Builder
	for _, r := range s {
		switch {
		case r < ' ':
			fmt.Fprintf(&out, `\%x `, r)
		case r == '"', r == '\\':
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}

// Whatever a string or comment holds, it hides no URL that follows it and is no URL of a stylesheet itself.
func FuzzAURLIsFoundAfterAnyText(f *testing.F) {
	f.Add(`url(no.png) "' \`, "a b\"\\\n)é")
	f.Add("`${x}` // <!-- /[", "😀\u2028")
	f.Fuzz(func(t *testing.T, text, ref string) {
		text, ref = strings.ToValidUTF8(text, ""), "/"+strings.ToValidUTF8(ref, "")
		comment := "/* " + strings.ReplaceAll(text, "*/", "* /") + " */"
		css := comment + "a{content:" + cssString(text) + ";b:url(" + cssString(ref) + ")}@import " + cssString(ref)
		if got := refs(CSS, css); !slices.Equal(got, []string{ref, ref}) {
			t.Errorf("%q gives %q", css, got)
		}
		literal, err := json.Marshal(text)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range []struct {
			scan   func([]byte, Found)
			source string
		}{
			{Script, comment + "x = " + string(literal) + ` / 2; fetch("/last")`},
			{JSON, "{" + string(literal) + ":" + string(literal) + `,"url":"/last"}`},
		} {
			if got := refs(c.scan, c.source); len(got) == 0 || got[len(got)-1] != "/last" {
				t.Errorf("%q gives %q", c.source, got)
			}
		}
	})
}

func FuzzGuessesArePlain(f *testing.F) {
	f.Add(`import a from "./a.js"; location.href = '\u{2f}b\x2f'; x = /["/]/; el.innerHTML = "<a href=\"/c?d&amp;e\">"`)
	f.Add(`{"@id":"https://a.test/","nextUrl":"\/p\ud83d\udc62","a":["//cdn.test/f.png"]}`)
	f.Add(`@namespace url(a); @import "b\2f c"; d{e:image-set("f" type("g"), url( h\) ))}`)
	f.Fuzz(func(t *testing.T, source string) {
		refs(CSS, source) // it must end, and stay within the source
		inPage, inFile := refs(Script, source), refs(ScriptFile, source)
		for _, ref := range slices.Concat(inPage, refs(JSON, source)) {
			if ref == "" || strings.ContainsAny(ref, "<>{}\"\\\n\x00") {
				t.Errorf("%q gives %q", source, ref)
			}
		}
		for _, ref := range inFile {
			if !slices.Contains(inPage, ref) {
				t.Errorf("%q gives %q only as a file", source, ref)
			}
		}
	})
}
