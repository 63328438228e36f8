package setup

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/andybalholm/cascadia"
	"github.com/antchfx/xpath"
)

// maxExtractions keeps the pages table far below any format's limit on columns.
const maxExtractions = 100

// maxColumnName keeps a name short enough for a table's heading.
const maxColumnName = 63

// Extraction is a custom column. One of CSS, XPath and Regexp is set.
type Extraction struct {
	Name string
	CSS  cascadia.SelectorGroup
	// Attribute is what to take of the elements that CSS selects; empty for their text.
	Attribute string
	// XPath compiles. It is kept as text because a compiled one cannot be shared between goroutines.
	XPath  string
	Regexp *regexp.Regexp
}

var (
	columnName = regexp.MustCompile(`^\pL[\pL\pN_-]*$`)
	// closingAttribute matches "@href" and Scrapy's "::attr(href)" at the end of a selector.
	closingAttribute = regexp.MustCompile(`\s*(?:@([\w:.-]+)|::attr\(([\w:.-]+)\)|::text)$`)
)

func (b *builder) addExtraction(text string) error {
	name, rule, _ := strings.Cut(text, "=")
	kind, expression, _ := strings.Cut(strings.TrimSpace(rule), ":")
	e := Extraction{Name: strings.TrimSpace(name)}
	switch {
	case !columnName.MatchString(e.Name) || expression == "":
		return fmt.Errorf("%s is not NAME=KIND:EXPRESSION with a name of letters, digits and _; write it like price=css:.price", quote(text))
	case utf8.RuneCountInString(e.Name) > maxColumnName:
		return fmt.Errorf("the name %s is past the limit of %d characters; shorten it", quote(e.Name), maxColumnName)
	case slices.ContainsFunc(b.Extractions, func(other Extraction) bool { return strings.EqualFold(other.Name, e.Name) }):
		return fmt.Errorf("there are two columns named %s; rename one", e.Name)
	case len(b.Extractions) == maxExtractions:
		return fmt.Errorf("%s is past the limit of %d columns; leave some out", e.Name, maxExtractions)
	}
	var err error
	switch strings.ToLower(kind) {
	case "css":
		if m := closingAttribute.FindStringSubmatch(expression); m != nil {
			e.Attribute, expression = strings.ToLower(m[1]+m[2]), strings.TrimSuffix(expression, m[0])
		}
		e.CSS, err = cascadia.ParseGroup(expression)
	case "xpath":
		e.XPath = expression
		_, err = xpath.Compile(expression)
	case "re":
		e.Regexp, err = regexp.Compile(expression)
	default:
		return fmt.Errorf("%s is not a kind of extraction; choose css, xpath or re, as in price=css:.price", quote(kind))
	}
	if err != nil {
		return fmt.Errorf("the %s expression of %s cannot be read (%w); mend it", kind, e.Name, err)
	}
	b.Extractions = append(b.Extractions, e)
	return nil
}
