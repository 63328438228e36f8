package robots

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// MaxSavedBytes leaves room for a user's file that is well over MaxBytes, also in UTF-16.
const MaxSavedBytes = 8 * MaxBytes

// Has reports whether a line is of one of the kinds.
func (f *File) Has(kinds ...Kind) bool {
	return slices.ContainsFunc(f.Lines, func(l Line) bool { return slices.Contains(kinds, l.Kind) })
}

// Empty reports that no line names a crawler, a rule or a sitemap.
func (f *File) Empty() bool { return !f.Has(UserAgentLine, AllowLine, DisallowLine, SitemapLine) }

// Foreign reports text of which no line is a robots.txt's. The wrong file would pass for one that allows everything.
func (f *File) Foreign() bool { return f.Empty() && f.Has(InvalidLine, UnknownLine) }

// ForeignError refuses a user's file that is Foreign.
func ForeignError(name string) error {
	return fmt.Errorf("%s is no robots.txt: it has no User-agent, Allow, Disallow or Sitemap line; check that it is the right file, saved as plain text", name)
}

// Misencoded reports that the file's encoding makes crawlers read it otherwise than its author does.
// A comment may be in any encoding.
func (f *File) Misencoded() bool {
	return f.UTF16 || slices.ContainsFunc(f.Lines, func(l Line) bool {
		text, _, _ := strings.Cut(l.Text, "#")
		return !utf8.ValidString(text) || strings.Contains(text, "\x00")
	})
}

// EncodingWarning is what to tell a user whose Misencoded file was read as they meant it.
func EncodingWarning(name string) string {
	return name + " is not saved as UTF-8, the only encoding that crawlers read. It was read as you meant it; save it as UTF-8 before you publish it."
}

// LostWarning says how many lines the problems keep from working as rules or groups, or is empty.
func LostWarning(problems []Problem) string {
	lost := 0
	for _, p := range problems {
		if p.Code == CodeNotUTF8 || p.Line != 0 && p.Code.Syntax() && p.Severity == Error && p.Code != CodeSitemapURL {
			lost += p.Count
		}
	}
	if lost == 0 {
		return ""
	}
	return fmt.Sprintf("Search engines ignore or misread %s of the file; crawlgauge robots check shows which.", termtext.Count(lost, "line"))
}
