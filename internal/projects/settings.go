package projects

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/setup"
)

const (
	// none removes a secret or a comparison.
	none = "none"
	// latest, as the previous crawl, is the newest of the same project.
	latest = "latest"
)

// Settings are crawl settings as they may be shown.
type Settings struct {
	// Values hold no secret.
	Values Texts `json:"values"`
	// Secrets names the settings for which a secret is stored.
	Secrets []string `json:"secrets"`
}

// IsSet reports whether a secret is stored for a setting.
func (s Settings) IsSet(name string) bool { return slices.Contains(s.Secrets, name) }

// Public returns the settings without their secrets.
func (s Settings) Public() setup.Values {
	var values setup.Values
	for name, texts := range s.Values {
		// They came out of a Values.
		_ = values.Set(name, texts...)
	}
	return values
}

// publicPart returns what may be shown of values.
func publicPart(values setup.Values) map[string][]string {
	stored, _ := setup.FromStored(values.Stored()) // It reads what was just written.
	public := map[string][]string{}
	for _, s := range setup.Settings() {
		if texts := stored.Get(s.Name); len(texts) > 0 {
			public[s.Name] = texts
		}
	}
	return public
}

// single returns the value of a setting that takes one, or "".
func single(values setup.Values, name string) string {
	if texts := values.Get(name); len(texts) > 0 {
		return texts[0]
	}
	return ""
}

// with returns values with a setting replaced, which must exist and take that many.
func with(values setup.Values, name string, texts ...string) setup.Values {
	_ = values.Set(name, texts...)
	return values
}

// withoutNones drops the single settings that are set to none in order to remove them.
func withoutNones(values setup.Values, names ...string) setup.Values {
	for _, name := range names {
		if single(values, name) == none {
			values = values.Without(name)
		}
	}
	return values
}

// build judges settings as a run would have them.
func (m *Manager) build(values setup.Values) (*setup.Setup, error) {
	return m.Workspace.Build(withoutNones(values, "user", "proxy", "previous").Over(m.options.Defaults), m.options.Proxies)
}

// vet is build for what a user has sent, who may name a previous crawl but no file.
func (m *Manager) vet(values setup.Values) (*setup.Setup, error) {
	s, err := m.build(values)
	if id := single(values, "previous"); id != "" && id != latest && id != none {
		if !m.HasCrawl(id) {
			problems := []error{unknownPrevious(id)}
			for _, problem := range setup.Problems(err) {
				problems = append(problems, problem)
			}
			return nil, errors.Join(problems...)
		}
	}
	return s, err
}

func unknownPrevious(id string) error {
	return &setup.Problem{Setting: "previous", Message: fmt.Sprintf("there is no crawl %q; give the id of a stored crawl, or latest", id)}
}

// Access returns a project's settings with their secrets, for requests to its site.
func (m *Manager) Access(ctx context.Context, project string) (setup.Values, error) {
	p, err := findProject(ctx, m.Catalog.Queries, project)
	if err != nil {
		return setup.Values{}, err
	}
	values, err := m.Unseal(Sealed(p.Settings))
	return values.Over(m.options.Defaults), err
}

// Proxies returns the named proxies of the config.
func (m *Manager) Proxies() map[string]string { return m.options.Proxies }
