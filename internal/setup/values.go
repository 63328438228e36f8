package setup

import (
	"maps"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/textfile"
)

// Values is what was asked for, as text by setting name. It holds contents, never paths, and is judged
// only by Build. The zero value is empty and usable, and a copy is independent of its original.
type Values struct {
	given map[string]given
}

// given is one setting's part of Values. Its entries are never changed in place.
type given struct {
	entries []entry
	// withheld says that a secret was left out when the values were stored, and has not been given again.
	withheld bool
}

// entry is one value, with the place it was read from.
type entry struct {
	text string
	// login is the "name:password" that was typed inside a URL. It is no longer part of text.
	login string
	file  string
	line  int
	// stored marks a value that comes from a crawl file.
	stored bool
	// warnings are about the file that text is. They are not stored.
	warnings *[]string
}

// Set replaces a setting's values with literal ones, as a form or the API gives them: the URLs of "list"
// (one a value, or a whole file's contents), the text of "robots-file". Blank values count as not given.
func (v *Values) Set(name string, values ...string) error {
	s, problem := lookup(name)
	if problem != nil {
		return problem
	}
	entries := make([]entry, 0, len(values))
	for _, value := range values {
		switch {
		case textfile.Trim(value) == "":
		case s.File && s.Kind == List && strings.ContainsAny(value, "\r\n"):
			pasted, err := pastedURLs(value)
			if err != nil {
				return &Problem{Setting: s.Name, Message: err.Error()}
			}
			entries = append(entries, pasted...)
		default:
			entries = append(entries, entry{text: value})
		}
	}
	return v.put(s, entries)
}

// put tidies the entries, which it takes over, and makes them the setting's values.
func (v *Values) put(s Setting, entries []entry) error {
	if s.Commas {
		entries = splitCommas(entries)
	}
	if s.Kind != List && len(entries) > 1 {
		return &Problem{Setting: s.Name, Message: entries[0].locate("takes one value, not several; choose one")}
	}
	for i := range entries {
		entries[i].tidy(s)
	}
	next := given{entries: entries, withheld: v.given[s.Name].withheld && !s.settles(entries)}
	v.given = maps.Clone(v.given)
	if v.given == nil {
		v.given = map[string]given{}
	}
	v.given[s.Name] = next
	return nil
}

func (e *entry) tidy(s Setting) {
	// A file's text stays as it is, and a password may end in a space.
	if (s.File && s.Kind == Single) || (s.Name == "user" && strings.Contains(e.text, ":")) {
		return
	}
	e.text = textfile.Trim(e.text)
	if s.urls {
		e.text, e.login = cutLogin(e.text, s.holdsLogin())
	}
}

// locate puts the entry's place in a file, if it has one, before a message.
func (e entry) locate(message string) string {
	if e.file == "" {
		return message
	}
	return textfile.Place(e.file, e.line) + ": " + message
}

func splitCommas(entries []entry) []entry {
	var split []entry
	for _, e := range entries {
		for part := range strings.FieldsFuncSeq(e.text, func(r rune) bool { return r == ',' || textfile.IsBlank(r) }) {
			split = append(split, entry{text: part, file: e.file, line: e.line})
		}
	}
	return split
}

// Get returns a setting's values, nil when it was not given. A URL comes without its login, but the values
// of a Secret setting come whole.
func (v Values) Get(name string) []string {
	s, problem := lookup(name)
	if problem != nil {
		return nil
	}
	return v.texts(s)
}

func (v Values) texts(s Setting) []string {
	var texts []string
	for _, e := range v.entries(s) {
		texts = append(texts, e.text)
	}
	return texts
}

// Warnings returns what to tell the user about the files that were read.
func (v Values) Warnings() []string {
	var warnings []string
	for _, s := range Settings() {
		for _, e := range v.entries(s) {
			if e.warnings != nil {
				warnings = append(warnings, *e.warnings...)
			}
		}
	}
	return warnings
}

// Only returns just the named settings.
func (v Values) Only(names ...string) Values {
	only := Values{given: maps.Clone(v.given)}
	maps.DeleteFunc(only.given, func(name string, _ given) bool { return !slices.Contains(names, name) })
	return only
}

// Without returns all but the named settings.
func (v Values) Without(names ...string) Values {
	rest := Values{given: maps.Clone(v.given)}
	maps.DeleteFunc(rest.given, func(name string, _ given) bool { return slices.Contains(names, name) })
	return rest
}

// entries returns the values in force: for a list, those after its last "none".
func (v Values) entries(s Setting) []entry {
	entries := v.given[s.Name].entries
	for i, e := range slices.Backward(entries) {
		if s.clears(e) {
			return entries[i+1:]
		}
	}
	return entries
}

func (s Setting) clears(e entry) bool {
	return s.Kind == List && !s.File && e.text == none
}

// Over lays v over base. A single value and the URLs of "list" replace those of base. Other lists add up,
// so that a flag does not undo a config file's exclusions unseen; "none" in a list drops what came before.
func (v Values) Over(base Values) Values {
	merged := Values{given: map[string]given{}}
	for _, s := range Settings() {
		upper, lower := v.given[s.Name], base.given[s.Name]
		if s.Name == "user" && len(v.urlLogins()) > 0 {
			lower = given{} // a login inside a URL is that layer's --user
		}
		next := given{upper.entries, upper.withheld || lower.withheld && !s.settles(upper.entries)}
		switch {
		case len(upper.entries) == 0:
			next.entries = lower.entries
		case s.Kind == List && !s.File:
			next.entries = append(s.without(lower.entries, upper.entries), upper.entries...)
		}
		merged.given[s.Name] = next
	}
	return merged
}

// without copies the lower entries that no upper one repeats or replaces.
func (s Setting) without(lower, upper []entry) []entry {
	key := func(e entry) string {
		if s.key == nil {
			return e.text
		}
		return strings.ToLower(s.key(e.text))
	}
	replaced := make(map[string]bool, len(upper))
	for _, e := range upper {
		replaced[key(e)] = true
	}
	return slices.DeleteFunc(slices.Clone(lower), func(e entry) bool { return replaced[key(e)] })
}

// before returns a function that gives what stands before the separator, or all of a value without one.
func before(separator string) func(string) string {
	return func(value string) string {
		head, _, _ := strings.Cut(value, separator)
		return strings.TrimSpace(head)
	}
}
