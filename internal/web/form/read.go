package form

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/robots"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/textfile"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

// The settings that have a control of their own.
const previous, login, threshold, robotsFile = "previous", "user", "threshold", "robots-file"

// none lifts a limit and removes a secret.
const none = "none"

const (
	// maxListBytes holds some 100,000 URLs, which is as much as a browser's text area bears.
	maxListBytes = 8 << 20
	// MaxPostBytes is for ui.Upload. It is well above that, so that a file too large is refused beside its field.
	MaxPostBytes = 32 << 20
)

func maxBytes(s setup.Setting) int64 {
	if s.Kind == setup.List && s.File {
		return maxListBytes
	}
	return robots.MaxBytes
}

// Read takes a posted form in, and returns its values for the manager to judge. Its error is for Refuse,
// unless the request itself is at fault. Afterwards r.PostForm has the screen's other fields.
func (f *Form) Read(r *http.Request) (setup.Values, error) {
	var values setup.Values
	err := r.ParseMultipartForm(MaxPostBytes)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return values, err
	} else if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return values, ui.Refuse(http.StatusBadRequest, "the form did not arrive whole (%w); go back and send it again", err)
	}
	var errs []error
	for _, s := range f.settings {
		typed, err := f.typed(s, r)
		if s.Secret && err == nil {
			typed, err = f.withSecrets(s, r.PostForm, typed)
		}
		f.states[s.Name].shown = typed
		errs = append(errs, err, values.Set(s.Name, typed...))
	}
	for _, s := range f.settings {
		// A file is shown as it came, so that the lines named in its problems can be found.
		if st := f.states[s.Name]; !s.File {
			st.shown, st.secret = values.Split(s)
		}
		if s.Secret {
			errs = append(errs, f.settle(s, &values, r.PostForm.Has("remove-"+s.Name)))
		}
	}
	return values, errors.Join(errs...)
}

// typed returns what stands in a setting's controls.
func (f *Form) typed(s setup.Setting, r *http.Request) ([]string, error) {
	if s.File {
		text, err := contents(s, r)
		if err != nil {
			return []string{text}, &setup.Problem{Setting: s.Name, Message: err.Error()}
		}
		return []string{text}, nil
	}
	var typed []string
	for _, value := range r.PostForm[s.Name] {
		for line := range strings.FieldsFuncSeq(value, func(r rune) bool { return r == '\n' || r == '\r' }) {
			if textfile.Trim(line) != "" {
				typed = append(typed, line)
			}
		}
	}
	if s.Kind != setup.List && len(typed) > 1 {
		typed = typed[len(typed)-1:] // One's own value stands after the choices, and wins.
	}
	if s.Name == previous && len(typed) > 0 && !slices.ContainsFunc(f.Crawls, func(c Choice) bool { return c.Value == typed[0] }) {
		return nil, &setup.Problem{Setting: s.Name, Message: "that is not one of this project's crawls; choose another"}
	}
	return typed, nil
}

// contents returns the text of an uploaded file, or else what was pasted.
func contents(s setup.Setting, r *http.Request) (string, error) {
	pasted := r.PostForm.Get(s.Name)
	file, header, err := r.FormFile("upload-" + s.Name)
	if err != nil {
		text, err := textfile.ReadFrom("the text", strings.NewReader(pasted), maxBytes(s))
		if err != nil {
			return pasted, err
		}
		return text, nil
	}
	defer func() { _ = file.Close() }() // It was only read.
	var saved bytes.Buffer
	switch text, err := textfile.ReadFrom(header.Filename, io.TeeReader(file, &saved), maxBytes(s)); {
	case err != nil:
		return pasted, err
	case textfile.Trim(text) == "":
		return pasted, fmt.Errorf("%s is empty; choose another file", header.Filename)
	case s.Name == robotsFile:
		return text, robotsDoubts(header.Filename, saved.Bytes())
	default:
		return text, nil
	}
}

// robotsDoubts holds the form back for the warnings that the shell gives, since the next screen has no place for them.
// The file comes back as text in its field, which then passes.
func robotsDoubts(name string, saved []byte) error {
	given, err := robots.ReadGiven(name, saved)
	if err != nil || len(given.Warnings) == 0 {
		return err
	}
	return fmt.Errorf("the file %s Its text is in the field now: send the form again to go on with it", strings.Join(given.Warnings, " "))
}
