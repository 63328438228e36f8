package textfile

import (
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// URLs reads a list of URLs or paths: one a line, or the URL column of a table, under any title and header.
// It does not judge them; the caller reports a bad one by its line number.
func URLs(name, text string) ([]Line, error) {
	if start := strings.TrimLeftFunc(text, IsBlank); isMarkup(start) {
		return nil, &Error{File: name, Message: "this is XML, HTML or JSON, not a list; save the URLs one a line"}
	}
	l := layout{separator: findSeparator(text, isURLTable)}
	head, data := splitHead(sample(text, l.separator))
	if len(data) == 0 {
		return nil, &Error{File: name, Message: "no URL found; write one a line, such as https://example.com/page"}
	}
	if len(head) > 0 {
		l.header, l.headerLine = head[len(head)-1].cells, head[len(head)-1].line
	}
	l.column = urlColumn(l.header, data)
	if len(l.header) < data[0].width() && namedColumn(l.header, urlHeadings()) < 0 {
		l.header = nil // a title, which says nothing about the columns
	}
	return l.read(name, text)
}

func isMarkup(text string) bool {
	return slices.ContainsFunc([]string{"<?xml", "<urlset", "<!", "<html", "{", "["}, func(start string) bool {
		return strings.HasPrefix(text, start)
	})
}

// urlHeadings are the names that exports give their URL column: ours, crawlers', Search Console's, analytics'.
func urlHeadings() []string {
	return []string{"url", "address", "old url", "loc", "top pages", "landing page", "page", "link", "adresse"}
}

// splitHead parts the rows above the first URL from the rest.
func splitHead(sample []row) (head, data []row) {
	first := slices.IndexFunc(sample, func(r row) bool {
		return slices.ContainsFunc(r.cells, func(cell string) bool { return likeness(cell) > 0 })
	})
	if first < 0 {
		return sample, nil
	}
	return sample[:first], sample[first:]
}

// isURLTable tells a table from a plain list whose URLs hold the separator, as in /maps/@52.3,4.9,12z.
func isURLTable(sample []row, separator byte) bool {
	head, data := splitHead(sample)
	if len(head) > 0 && len(data) > 0 {
		header := head[len(head)-1]
		if len(header.cells) == 1 && namedColumn(header.cells, urlHeadings()) == 0 {
			return separator == '\t' && most(data, func(r row) bool { return r.width() > 1 })
		}
		if len(header.cells) > 1 && most(data, func(r row) bool { return len(r.cells) > 1 }) {
			return true
		}
	}
	if separator == '\t' {
		return most(data, func(r row) bool { return r.cells[0] != "" && r.width() > 1 }) ||
			most(data, func(r row) bool { return r.width() > 2 })
	}
	allSplit := !slices.ContainsFunc(data, func(r row) bool { return len(r.cells) == 1 })
	return most(data, showsColumns) || allSplit && slices.ContainsFunc(data, showsColumns)
}

// showsColumns reports whether a row cannot well be one URL.
func showsColumns(r row) bool {
	if len(r.cells) == 1 {
		return false
	}
	first, last := r.cells[0], r.cells[len(r.cells)-1]
	if looksExported(r) || likeness(first) == 0 {
		return true
	}
	status, _ := strconv.Atoi(last)
	ended := strings.HasSuffix(first, "/") || strings.HasSuffix(first, ".html") || strings.HasSuffix(first, ".php")
	if !strings.Contains(first, "?") && (ended && !strings.Contains(last, "=") || len(r.cells) == 2 && http.StatusText(status) != "") {
		return true
	}
	return slices.ContainsFunc(r.cells[1:], func(cell string) bool {
		return likeness(cell) >= likePath || strings.Contains(withoutComment(cell), " ")
	})
}

// urlColumn picks the column with a URL heading if it holds URLs, else the one that looks most like URLs.
func urlColumn(header []string, data []row) int {
	var scores []int
	for _, r := range data {
		scores = append(scores, make([]int, max(len(r.cells)-len(scores), 0))...)
		for column, cell := range r.cells {
			scores[column] += likeness(cell)
		}
	}
	if named := namedColumn(header, urlHeadings()); named >= 0 && named < len(scores) && scores[named] > 0 {
		return named
	}
	// An earlier column wins unless it is clearly worse: a redirect map has the old URLs first.
	best := slices.Max(scores)
	return slices.IndexFunc(scores, func(score int) bool { return 2*score > best })
}

// How much a cell looks like a URL. A host name counts least, since "report.pdf" looks like one too.
const (
	likeHost = 1
	likePath = 3
	likeURL  = 4
)

// likeness is generous, so that a mistyped first URL is reported and not passed over as a header.
func likeness(cell string) int {
	word := unwrap(cell)
	if space := strings.IndexFunc(word, unicode.IsSpace); space >= 0 {
		word = word[:space]
	}
	host, _, hasPath := strings.Cut(word, "/")
	switch {
	case strings.Contains(word, "//"), strings.Contains(word, ":/"), strings.Contains(word, `:\`):
		return likeURL
	case strings.HasPrefix(word, "/"), hasPath && isHostLike(host):
		return likePath
	case isHostLike(host):
		return likeHost
	}
	return 0
}

func isHostLike(s string) bool {
	s, _, _ = strings.Cut(s[strings.LastIndexByte(s, '@')+1:], ":")
	ending := path.Ext(s)
	return s == "localhost" || strings.Count(s, ".") == 3 || len(ending) > 2 && !unicode.IsDigit(rune(ending[1]))
}
