package setup

import (
	"errors"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/crawlgauge/crawlgauge/internal/textfile"
)

// pair is one key of a TOML file with its value, or its array's values, as text.
type pair struct {
	// key starts with the names of the tables that it stands in.
	key    []string
	line   int
	kind   unstable.Kind
	values []entry
}

// tomlWalk turns the library's syntax tree into pairs. Its decoder would lose the line numbers.
type tomlWalk struct {
	file       string
	lineStarts []int
	pairs      []pair
}

func parseTOML(file, text string) ([]pair, error) {
	pairs, err := walkTOML(file, text)
	if err == nil {
		return pairs, nil
	}
	// Text copied from a page or a document brings spaces that TOML does not know, and Markdown's fences.
	// Only a file that is broken as it stands is changed, since a password could hold such a space.
	text = strings.ReplaceAll("\n"+text, "\n```", "\n#")[1:]
	return walkTOML(file, strings.Map(func(r rune) rune {
		if r != '\n' && textfile.IsBlank(r) {
			return ' '
		}
		return r
	}, text))
}

func walkTOML(file, text string) ([]pair, error) {
	w := tomlWalk{file: file}
	start := 0
	for line := range strings.Lines(text) {
		w.lineStarts = append(w.lineStarts, start)
		start += len(line)
	}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	var table []string
	for parser.NextExpression() {
		if node := parser.Expression(); node.Kind != unstable.KeyValue {
			table, _ = w.key(nil, node)
		} else if err := w.addPair(table, node); err != nil {
			return nil, err
		}
	}
	if parser.Error() == nil {
		return w.pairs, nil
	}
	line := len(w.lineStarts)
	if syntax, ok := errors.AsType[*unstable.ParserError](parser.Error()); ok && len(syntax.Highlight) > 0 {
		line = w.line(parser.Range(syntax.Highlight))
	}
	source, _, _ := strings.Cut(text[w.lineStarts[line-1]:], "\n")
	return nil, &textfile.Error{File: file, Line: line, Message: "this is not valid TOML; " + syntaxAdvice(source)}
}

func (w *tomlWalk) line(at unstable.Range) int {
	next, _ := slices.BinarySearch(w.lineStarts, int(at.Offset)+1)
	return next
}

func (w *tomlWalk) key(table []string, node *unstable.Node) (key []string, line int) {
	// Nothing is nested deeper than a table's key, so the rest of a long name can go.
	key = slices.Clone(table[:min(len(table), 2)])
	for parts := node.Key(); parts.Next(); {
		key, line = append(key, string(parts.Node().Data)), w.line(parts.Node().Raw)
	}
	return key, line
}

func (w *tomlWalk) addPair(table []string, node *unstable.Node) error {
	value := node.Value()
	p := pair{kind: value.Kind}
	p.key, p.line = w.key(table, node)
	items := []*unstable.Node{value}
	if value.Kind == unstable.Array || value.Kind == unstable.InlineTable {
		items = nil
		for children := value.Children(); children.Next(); {
			items = append(items, children.Node())
		}
	}
	for _, item := range items {
		switch item.Kind {
		case unstable.KeyValue:
			if err := w.addPair(p.key, item); err != nil {
				return err
			}
		case unstable.Array, unstable.InlineTable:
			return &textfile.Error{File: w.file, Line: p.line, Message: `a list holds only plain values; write it as ["a", "b"]`}
		default:
			p.values = append(p.values, entry{text: string(item.Data), file: w.file, line: max(w.line(item.Raw), p.line)})
		}
	}
	if value.Kind != unstable.InlineTable {
		w.pairs = append(w.pairs, p)
	}
	return nil
}

// syntaxAdvice guesses the mistake in a line. The parser's own message may quote part of a password.
func syntaxAdvice(line string) string {
	_, value, assigns := strings.Cut(line, "=")
	value = textfile.Trim(value)
	switch {
	case strings.ContainsAny(line, "“”„‘’"):
		return "replace the curly quotes with straight ones"
	case strings.Contains(line, `\`) && strings.Contains(line, `"`):
		return "put a value with backslashes in 'single quotes'"
	case assigns && value == "":
		return "give the setting a value or remove the line"
	case assigns && !strings.ContainsAny(value[:1], `"'[{`):
		return `put text in quotes, as in max-time = "30m", and write switches as true or false`
	case !assigns && !strings.ContainsAny(line, `"'[]`):
		return "write each setting as name = value, and start a comment with #"
	}
	return "check the quotes, commas and brackets on this line and the one above"
}
