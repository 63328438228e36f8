package accesslog

import (
	"errors"
	"regexp"
	"slices"
	"strings"
)

// Format is a layout of lines given by the user.
type Format struct {
	// lead is the text before the first value.
	lead  string
	parts []part
}

// part is a value and the text that follows it.
type part struct {
	field field
	// spaces is how many the value itself holds, as a time does. In a list one follows each comma.
	spaces int
	until  string
}

var (
	nginxVariable   = regexp.MustCompile(`\$(?:\{(\w+)\}|(\w+))`)
	apacheDirective = regexp.MustCompile(`%[<>!\d,]*(?:\{([^}]*)\})?[<>]?(\^t[io]|[a-zA-Z%])`)
)

// ParseFormat reads an nginx or Apache format string, alone or as the whole log_format or LogFormat directive.
// For "" and the names of the formats that are detected anyway it returns nil.
func ParseFormat(text string) (*Format, error) {
	text = strings.TrimSpace(text)
	if isDetected(text) {
		return nil, nil
	}
	text = unwrap(text)
	f := &Format{}
	if nginxVariable.MatchString(text) {
		f.compile(text, nginxVariable, func(braced, name string) { f.addNginx(braced + name) })
	} else {
		f.compile(text, apacheDirective, f.addApache)
	}
	has := func(fields ...field) bool {
		return slices.ContainsFunc(f.parts, func(p part) bool { return slices.Contains(fields, p.field) })
	}
	switch {
	case len(f.parts) == 0:
		return nil, errors.New("the log format has no $variable or %directive; put it in single quotes, so that the shell leaves it alone")
	case !has(fieldTime, fieldDate):
		return nil, errors.New("the log format has no time that can be read; it needs $time_local, $time_iso8601, $msec or %t")
	case !has(fieldRequest, fieldTarget, fieldHostAndTarget, fieldPath):
		return nil, errors.New("the log format has no request; it needs $request, $request_uri, %r or %U")
	}
	// Lines are read without the blanks around them.
	last := &f.parts[len(f.parts)-1]
	f.lead, last.until = strings.TrimLeft(f.lead, " \t"), strings.TrimRight(last.until, " \t\n")
	return f, nil
}

func (f *Format) compile(text string, syntax *regexp.Regexp, add func(argument, name string)) {
	literal := strings.NewReplacer(`\"`, `"`, `\t`, "\t", `\n`, "\n", `\\`, `\`).Replace
	values := syntax.FindAllStringSubmatch(text, -1)
	for i, between := range syntax.Split(text, -1) {
		f.addText(literal(between))
		if i < len(values) {
			add(values[i][1], values[i][2])
		}
	}
}

func (f *Format) addText(text string) {
	if len(f.parts) == 0 {
		f.lead += text
	} else {
		f.parts[len(f.parts)-1].until += text
	}
}

// add appends a value. Two without text between them can only be read as one, as in $uri$is_args$args,
// $host$request_uri and %U%q.
func (f *Format) add(next part) {
	if len(f.parts) == 0 || f.parts[len(f.parts)-1].until != "" {
		f.parts = append(f.parts, next)
		return
	}
	switch last := &f.parts[len(f.parts)-1]; {
	case (last.field == fieldHost || last.field == fieldServer) && (next.field == fieldTarget || next.field == fieldPath):
		last.field = fieldHostAndTarget
	case last.field == fieldOther:
		*last = next
	}
}

func (f *Format) addNginx(name string) {
	next := part{field: fieldNamed(name)}
	if name == "time_local" {
		next.spaces = 1
	}
	f.add(next)
}

func (f *Format) addApache(argument, letter string) {
	argument = strings.ToLower(argument)
	switch letter {
	case "%":
		f.addText("%")
	case "t":
		f.addApacheTime(strings.TrimPrefix(strings.TrimPrefix(argument, "begin:"), "end:"))
	case "i":
		f.add(part{field: fieldNamed("http_" + strings.ReplaceAll(argument, "-", "_"))})
	case "T":
		f.add(part{field: map[string]field{"": fieldWholeSeconds, "s": fieldWholeSeconds, "ms": fieldMillis, "us": fieldMicros}[argument]})
	default:
		f.add(part{field: map[string]field{
			"h": fieldPeer, "a": fieldPeer, "v": fieldServer, "V": fieldHost, "r": fieldRequest, "m": fieldMethod, "U": fieldPath,
			"q": fieldQuery, "s": fieldStatus, "b": fieldBody, "B": fieldBody, "O": fieldSent, "D": fieldMicros,
		}[letter]})
	}
}

// addApacheTime knows the strftime layouts that amount to a time that logs usually have.
func (f *Format) addApacheTime(layout string) {
	layout = strings.NewReplacer("%f", "%y-%m-%d", "%t", "%h:%m:%s").Replace(layout)
	bare := strings.TrimPrefix(layout, "[")
	switch {
	case layout == "":
		f.add(part{field: fieldTime, spaces: 1})
	case layout == "%y-%m-%d":
		f.add(part{field: fieldDate})
	case layout == "%h:%m:%s":
		f.add(part{field: fieldTimeOfDay})
	case strings.HasPrefix(bare, "%y-%m-%d"), strings.HasPrefix(bare, "%d/%b/%y"), slices.Contains([]string{"sec", "msec", "usec", "%s"}, layout):
		f.add(part{field: fieldTime, spaces: strings.Count(layout, " ")})
	default:
		f.add(part{spaces: strings.Count(layout, " ")})
	}
}
