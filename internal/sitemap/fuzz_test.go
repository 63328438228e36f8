package sitemap_test

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/sitemap"
	"github.com/crawlgauge/crawlgauge/internal/textfile"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

func FuzzRead(f *testing.F) {
	for _, c := range examples() {
		f.Add(c.text[:min(len(c.text), 1000)])
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, entries := read(t, text, published)
		if len(entries)+len(file.Children) > file.Entries || !file.Complete && len(file.Problems) == 0 {
			t.Errorf("%d entries given of %+v", len(entries), file)
		}
		for _, e := range entries {
			if u, err := weburl.Parse(string(e.URL)); err != nil || u != e.URL || e.Line < 1 {
				t.Errorf("unusable entry %+v", e)
			}
		}
		for _, p := range file.Problems {
			if p.Severity == "" || p.Fix == "" || p.Count < 1 || strings.ContainsAny(p.Message, "\n\x1b") {
				t.Errorf("unusable problem %+v", p)
			}
		}
	})
}

// libraryLocs reads the URLs of a URL set with encoding/xml, which stops at the first flaw.
func libraryLocs(text string) (locs []string, _ error) {
	var path []xml.Name
	var value string
	loc := []xml.Name{{Space: sitemap.Namespace, Local: "urlset"}, {Space: sitemap.Namespace, Local: "url"}, {Space: sitemap.Namespace, Local: "loc"}}
	for d := xml.NewDecoder(strings.NewReader(text)); ; {
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			return locs, nil
		} else if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			path, value = append(path, token.Name), ""
		case xml.CharData:
			value += string(token)
		case xml.EndElement:
			if slices.Equal(path, loc) {
				locs = append(locs, textfile.Trim(value))
			}
			path = path[:len(path)-1]
		}
	}
}

// A search engine reads sitemaps with a strict parser, so a file that passes here must pass there, with the same URLs.
func FuzzASoundFileIsXML(f *testing.F) {
	f.Add(urlA + urlB)
	f.Add("<!-- a --><url>\r\n<loc> " + shop + "/?a&amp;b=&#x31;<![CDATA[&c]]><?p i?></loc><lastmod>2026-01-02</lastmod></url>")
	f.Add("<url>" + locA + alternate("en", shop+"/a") + "<image:image><image:loc>" + shop + "/i</image:loc></image:image></url>")
	f.Add("<url>" + locA + `<v:video xmlns:v='urn:v' a = "&lt;" v:b='"'><v:title>é &#233;</v:title><v:x/></v:video ></url>`)
	for _, flawed := range []string{"<v:a!/>", "<v:a b&='1'/>", "<v:a:b/>", "\uffff", "<??>", "<?1 a?>"} {
		f.Add("<url>" + locA + `<v:video xmlns:v="urn:v">` + flawed + "</v:video></url>")
	}
	f.Fuzz(func(t *testing.T, content string) {
		text := declaration + urlset(content)
		file, entries := read(t, text, published)
		if len(file.Problems) > 0 {
			return
		}
		want, err := libraryLocs(text)
		// The library knows the letters of XML's fourth edition; the fifth allows nearly all in a name.
		if err != nil && strings.Contains(err.Error(), "invalid XML name") && strings.ContainsFunc(err.Error(), func(r rune) bool { return r > '~' }) {
			return
		}
		if err != nil || !slices.EqualFunc(entries, want, func(e sitemap.Entry, loc string) bool { return e.Loc == loc }) {
			t.Errorf("%q has no problem and gives %+v; the library gives %q, %v", content, entries, want, err)
		}
	})
}
