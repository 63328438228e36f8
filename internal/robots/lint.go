package robots

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/textfile"
)

// Lint returns a file's problems, the gravest first and then by line. Repeats of one kind are folded.
func Lint(f *File) []Problem {
	l := &linter{file: f, problems: []Problem{}, index: map[kindOfProblem]int{}, effort: maxEffort}
	if f.UTF16 {
		l.add(CodeUTF16, Error, 0, "The file is saved as UTF-16. Search engines find no rules in it, so they crawl everything.",
			"Save it as UTF-8.")
		return l.problems
	}
	if f.isBinary() {
		l.add(CodeNotText, Error, 0, "This is not a text file. Search engines find no rules in it, so they crawl everything.",
			"Save it as plain text, not as a document or an archive. If the server compresses it, it must send Content-Encoding.")
		return l.problems
	}
	if len(f.Lines) > 0 && textfile.IsDocument([]byte(f.Lines[0].Text)) {
		l.add(CodeNotText, Error, 0, "This is a formatted document, as TextEdit and WordPad save it. Search engines take its markup for part of the rules.",
			"Save it as plain text.")
		return l.problems
	}
	if l.html = f.isHTML(); l.html {
		l.add(CodeHTML, Error, 0, "This is an HTML page, not a robots.txt. Search engines skip every line that is not a rule.",
			"Serve a plain text file at /robots.txt, or answer 404 there. A catch-all route or a login page is the usual cause.")
	}
	if f.Truncated {
		l.add(CodeTooLarge, Warning, 0,
			fmt.Sprintf("The file is larger than the %d KiB that search engines read: nothing after line %d counts.", MaxBytes>>10, len(f.Lines)),
			"Replace lists of single URLs with a few patterns, and put the important lines first.")
	}
	l.lines()
	groups := f.allGroups()
	l.joins(groups)
	blocked := l.blocking()
	l.delays()
	l.assets()
	l.dropped(groups)
	l.shadows(groups)
	if len(f.Sitemaps) == 0 && !blocked && !l.html && !f.Truncated {
		l.add(CodeNoSitemap, Notice, 0, "The file names no sitemap.",
			"Add a line such as Sitemap: https://example.com/sitemap.xml, so that every search engine finds it.")
	}
	if l.effort < 0 {
		l.add(CodeIncomplete, Notice, 0, "The file has too many wildcard rules or groups to compare them all, so shadowed or dropped rules may be missed.",
			"Merge rules that differ little.")
	}
	SortProblems(l.problems)
	return l.problems
}

// SortProblems puts the gravest first, and equals in the order of their lines.
func SortProblems(problems []Problem) {
	slices.SortStableFunc(problems, func(a, b Problem) int {
		return cmp.Or(a.Severity.Rank()-b.Severity.Rank(), a.Line-b.Line)
	})
}

// maxEffort bounds the comparing of rules with each other, which is quadratic at worst. Its unit is about a
// byte compared.
const maxEffort = 200_000_000

type linter struct {
	file     *File
	html     bool
	problems []Problem
	index    map[kindOfProblem]int
	effort   int
}

type kindOfProblem struct {
	code     Code
	severity Severity
	fix      string
}

// add folds problems that have one fix, so a fix must not quote its line.
func (l *linter) add(code Code, severity Severity, line int, message, fix string) {
	kind := kindOfProblem{code, severity, fix}
	i, seen := l.index[kind]
	if !seen {
		i, l.index[kind] = len(l.problems), len(l.problems)
		l.problems = append(l.problems, Problem{Code: code, Severity: severity, Line: line, Text: l.file.Excerpt(line), Message: message, Fix: fix, Lines: []int{}})
	}
	l.problems[i].Repeat(line)
}

// spend reports whether there is effort left for some work.
func (l *linter) spend(effort int) bool {
	l.effort = max(l.effort-effort, -1)
	return l.effort >= 0
}

// Excerpt returns a line, shortened and safe to print, or "" for line 0.
func (f *File) Excerpt(line int) string {
	if line == 0 {
		return ""
	}
	return short(strings.ReplaceAll(strings.Trim(f.Lines[line-1].Text, space), "\t", " "))
}

func short(text string) string {
	const width = 80
	return termtext.Fit(printable(text[:min(len(text), 8*width)]), width)
}

func (f *File) isBinary() bool {
	return slices.ContainsFunc(f.Lines, func(line Line) bool { return strings.Contains(line.Text, "\x00") }) &&
		!slices.ContainsFunc(f.Lines, func(line Line) bool { return line.Kind == UserAgentLine || line.Kind == SitemapLine })
}

var pageTag = regexp.MustCompile(`(?i)<(!doctype\s+html|html|head|body|title|script|meta)[\s>]`)

// isHTML tells a page from a robots.txt with a stray tag, such as a PHP warning, in front.
func (f *File) isHTML() bool {
	begun := false
	for _, line := range f.Lines {
		if line.Kind == BlankLine {
			continue
		}
		if !begun && !strings.HasPrefix(strings.TrimLeft(line.Text, space+bom), "<") {
			return false
		}
		if begun = true; pageTag.MatchString(line.Text + " ") {
			return true
		}
	}
	return false
}
