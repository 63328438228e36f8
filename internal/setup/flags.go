package setup

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// TopicAnnotation is the key under which each flag carries its setting's topic, for grouped help.
const TopicAnnotation = "topic"

// BindFlags adds a flag for each named setting, or for all of them. The project URL is an argument, not a
// flag. The returned function is for after parsing: it gives only what was typed, with files read.
func BindFlags(fs *pflag.FlagSet, names ...string) func() (Values, error) {
	var bound []*flagValue
	var mistakes []error
	settings := Settings()
	for _, name := range names {
		if _, problem := lookupIn(settings, name); problem != nil {
			mistakes = append(mistakes, problem)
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
		bound = append(bound, value)
	}
	return func() (Values, error) {
		var v Values
		errs := slices.Clone(mistakes)
		for _, flag := range bound {
			if len(flag.typed) > 0 {
				errs = append(errs, v.SetFromShell(flag.setting.Name, flag.typed...))
			}
		}
		return v, errors.Join(errs...)
	}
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
