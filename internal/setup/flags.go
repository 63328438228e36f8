package setup

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// TopicAnnotation is the key under which each flag carries its setting's topic, for grouped help.
const TopicAnnotation = "topic"

// Flags are the settings of a command line.
type Flags struct {
	bound    []*flagValue
	mistakes []error
}

// Bind adds a flag for each named setting, or for all of them. The project URL is an argument, and gets no flag.
func Bind(fs *pflag.FlagSet, names ...string) *Flags {
	f, settings := &Flags{}, Settings()
	for _, name := range names {
		if _, problem := lookupIn(settings, name); problem != nil {
			f.mistakes = append(f.mistakes, problem)
		}
	}
	for _, s := range settings {
		if s.Name == URLSetting || len(names) > 0 && !slices.Contains(names, s.Name) {
			continue
		}
		value := &flagValue{setting: s}
		flag := fs.VarPF(value, s.Name, "", s.usage())
		flag.Annotations = map[string][]string{TopicAnnotation: {s.Topic}}
		if s.Kind == Switch {
			flag.NoOptDefVal = "true"
		}
		f.bound = append(f.bound, value)
	}
	return f
}

// Values is for after parsing: it gives only what was typed, with files read.
func (f *Flags) Values(stdin io.Reader) (Values, error) {
	var v Values
	if err := f.checkStdin(); err != nil {
		return v, err
	}
	errs := slices.Clone(f.mistakes)
	for _, flag := range f.bound {
		if len(flag.typed) > 0 {
			errs = append(errs, v.SetFromShell(stdin, flag.setting.Name, flag.typed...))
		}
	}
	return v, errors.Join(errs...)
}

// checkStdin refuses a second reader, which would find nothing left: as a robots.txt, that allows everything.
func (f *Flags) checkStdin() error {
	first := ""
	for _, flag := range f.bound {
		for _, typed := range flag.typed {
			switch s := flag.setting; {
			case typed != "@-" && typed != "-", !s.File && (typed == "-" || s.Kind != List):
			case first != "":
				return &Problem{Setting: s.Name, Message: "--" + first + " already reads standard input; name a file"}
			default:
				first = s.Name
			}
		}
	}
	return nil
}

// usage is the help text with what only the shell needs to know.
func (s Setting) usage() string {
	usage := s.Help
	if len(s.Choices) > 0 && s.Arg != "PATTERN" {
		usage += " Choices: " + strings.Join(s.Choices, ", ") + "."
	}
	if s.File {
		usage += " - reads standard input."
	}
	return usage
}

// flagValue collects what is typed and judges nothing: pflag would quote a refused value, secret or not.
type flagValue struct {
	setting Setting
	typed   []string
}

// Set adds a list's value. Of any other flag the last one counts.
func (f *flagValue) Set(value string) error {
	if f.setting.Kind != List {
		f.typed = nil
	}
	f.typed = append(f.typed, value)
	return nil
}

// String gives the default, for help texts, and never what was typed.
func (f *flagValue) String() string { return f.setting.Default }

// Type gives the placeholder for help texts. pflag shows none for "bool".
func (f *flagValue) Type() string {
	if f.setting.Kind == Switch {
		return "bool"
	}
	return f.setting.Arg
}
