package setup

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/crawlgauge/crawlgauge/internal/textfile"
)

const (
	proxiesTable    = "proxies"
	thresholdsTable = "thresholds"
)

// Config is the contents of a config file.
type Config struct {
	Values Values
	// Proxies maps a name, in lower case, to a proxy URL. ReadConfig never leaves it nil.
	Proxies map[string]string
}

// ReadConfig reads a TOML file whose keys are the names of the settings, with optional [proxies] and [thresholds] tables.
// Paths in it are relative to the file. When the file is missing, the error wraps fs.ErrNotExist, and the
// Config is empty and usable.
func ReadConfig(path string) (Config, error) {
	r := configReader{path: path, Config: Config{Proxies: map[string]string{}}, seen: map[string]int{}}
	text, err := textfile.Read(path, maxFileBytes)
	if err != nil {
		return r.Config, err
	}
	pairs, err := parseTOML(path, text)
	if err != nil {
		return r.Config, err
	}
	var errs []error
	for _, p := range pairs {
		if err := r.take(p); err != nil {
			errs = append(errs, err)
		}
		if len(errs) == maxProblems {
			break
		}
	}
	return r.Config, errors.Join(errs...)
}

type configReader struct {
	Config
	path string
	// seen holds the line on which each key was first set.
	seen map[string]int
}

func (r *configReader) take(p pair) error {
	key := strings.ToLower(strings.Join(p.key, "."))
	if name, ok := strings.CutPrefix(key, proxiesTable+"."); ok {
		return r.takeProxy(name, p)
	}
	if name, ok := strings.CutPrefix(key, thresholdsTable+"."); ok && len(p.values) == 1 {
		return r.takeThreshold(name, p)
	}
	if len(p.key) > 1 {
		return r.refuse(p, fmt.Sprintf("there is no table %s; %s", quote(p.key[0]),
			Suggest(p.key[0], []string{proxiesTable, thresholdsTable}, "settings stand at the top of the file, under no heading")))
	}
	s, problem := lookup(p.key[0])
	if problem != nil {
		return r.refuse(p, problem.Message)
	}
	if err := r.once(s.Name, p); err != nil {
		return err
	}
	return origin{dir: filepath.Dir(r.path)}.set(&r.Values, s, p.values)
}

func (r *configReader) takeProxy(name string, p pair) error {
	if p.kind != unstable.String {
		return r.refuse(p, fmt.Sprintf("%s is not a proxy URL; settings must stand above the [%s] heading", quote(name), proxiesTable))
	}
	address := textfile.Trim(p.values[0].text)
	if _, err := parseProxy(address); err != nil {
		if _, problem := lookup(name); problem == nil {
			return r.refuse(p, fmt.Sprintf("%s is a setting; move it above the [%s] heading", name, proxiesTable))
		}
		return r.refuse(p, fmt.Sprintf("proxy %s: %v", quote(name), err))
	}
	r.Proxies[name] = address
	return r.once(proxiesTable+"."+name, p)
}

func (r *configReader) takeThreshold(name string, p pair) error {
	if _, problem := lookup(name); problem == nil {
		return r.refuse(p, fmt.Sprintf("%s is a setting; move it above the [%s] heading", name, thresholdsTable))
	}
	if err := r.once(thresholdsTable+"."+name, p); err != nil {
		return err
	}
	s, _ := lookup("threshold")
	e := p.values[0]
	e.text = name + "=" + e.text
	return r.Values.put(s, append(slices.Clone(r.Values.given[s.Name].entries), e))
}

func (r *configReader) once(key string, p pair) error {
	if first, twice := r.seen[key]; twice {
		return r.refuse(p, fmt.Sprintf(`%s is already set on line %d; set it once, and write several values as ["a", "b"]`, key, first))
	}
	r.seen[key] = p.line
	return nil
}

func (r *configReader) refuse(p pair, message string) error {
	return &textfile.Error{File: r.path, Line: p.line, Message: message}
}
