package tools

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/textfile"
)

// field is a control with its label and help. It is a line of text unless one of the last four says otherwise.
type field struct {
	ID, Name, Label, Help, Example string
	Value, Problem                 string

	Rows        int
	Choices     []choice
	Check, File bool
}

type choice struct{ Value, Text string }

// entered is what was typed into a form, and what is wrong with it by field.
type entered struct {
	// prefix keeps the ids of two forms on one page apart.
	prefix   string
	values   url.Values
	problems map[string]string
}

// take keeps the problems of an error for their fields. It returns the error if it is not the user's.
func (e *entered) take(err error) error {
	if _, users := errors.AsType[*setup.Problem](err); !users {
		return err
	}
	if e.problems == nil {
		e.problems = map[string]string{}
	}
	for _, p := range setup.Problems(err) {
		e.problems[p.Setting] = reword(p.Message)
	}
	return nil
}

func (e *entered) fill(f field) field {
	f.ID, f.Value, f.Problem = e.prefix+"-"+f.Name, e.values.Get(f.Name), e.problems[f.Name]
	return f
}

// source says where the file to check comes from: "url", "file" or "text".
func (e *entered) source() string { return cmp.Or(e.values.Get("source"), "url") }

func (e *entered) status() int {
	if len(e.problems) > 0 {
		return http.StatusUnprocessableEntity
	}
	return http.StatusOK
}

// lines reads a list that is typed one a line.
func (e *entered) lines(name string) (list []string) {
	for line := range strings.Lines(e.values.Get(name)) {
		if line = strings.TrimSpace(line); line != "" {
			list = append(list, line)
		}
	}
	return list
}

// urls reads a list of URLs or paths, which may be pasted from a spreadsheet. What is wrong with it becomes the
// field's problem.
func (e *entered) urls(name string) (list []string) {
	text := editable(e.values.Get(name))
	if textfile.Trim(text) == "" {
		return nil
	}
	lines, err := textfile.URLs("the list", text)
	if err != nil {
		_ = e.take(&setup.Problem{Setting: name, Message: err.Error()}) // It is the user's.
	}
	for _, line := range lines {
		list = append(list, line.Text)
	}
	return list
}

// editable returns a file as a text box can hold it. Browsers send every line end as CRLF.
func editable(file string) string {
	if text, err := textfile.Decode("", []byte(file)); err == nil {
		file = text
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.ToValidUTF8(file, "\uFFFD"))
}
