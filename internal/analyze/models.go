package analyze

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"

	json "github.com/go-json-experiment/json/v1"

	"github.com/crawlgauge/crawlgauge/internal/store"
)

// modelVersion rises when a release makes another model from the same analysis.
const modelVersion = 1

// ModelKey stands for all that a model is made from: what was crawled, its analysis and the lens. It has no path in it.
func (c *Crawl) ModelKey() string {
	s, info := c.Setup, c.Info
	var key strings.Builder
	fmt.Fprintf(&key, "%d %q %q %d %d %d %q\n", modelVersion, info.Analysis, info.Entry, info.Started.UnixMilli(), info.Duration, info.Pages, info.Ending)
	fmt.Fprintf(&key, "%q %t %t %q %q\n", s.Hide.Patterns, s.Hide.Noindex, s.Hide.Robots, s.Groups, s.GroupBy)
	for _, m := range s.Mutes {
		if fmt.Fprintf(&key, "mute %q", m.Check); m.Pattern != nil {
			fmt.Fprintf(&key, " on %q", m.Pattern)
		}
	}
	if c.Lens != nil && c.Lens.Only != 0 {
		fmt.Fprintf(&key, "only %q", c.Lens.GroupNames[c.Lens.Only])
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(key.String())))
}

// NewModel prepares a value to be stored with the crawl. It must survive JSON, or be a []byte.
func (c *Crawl) NewModel(name string, value any) (m store.Model, err error) {
	m = store.Model{Name: name, Key: c.ModelKey()}
	var raw bool
	if m.Data, raw = value.([]byte); !raw {
		m.Data, err = json.Marshal(value)
	}
	return m, err
}

// Stored returns the value of a model, and whether the crawl has one of that name for its present lens.
func Stored[T any](ctx context.Context, c *Crawl, name string) (value T, found bool, err error) {
	data, found, err := c.File.Model(ctx, name, c.ModelKey())
	if !found {
		return value, false, err
	}
	if raw, ok := any(&value).(*[]byte); ok {
		*raw = data
	} else if json.Unmarshal(data, &value) != nil {
		// What cannot be read can still be worked out.
		var none T
		return none, false, nil //nolint:nilerr // As said.
	}
	return value, true, nil
}

// Model returns a stored model, or else computes it.
func Model[T any](ctx context.Context, c *Crawl, name string, compute func(context.Context, *Crawl) (T, error)) (T, error) {
	if value, found, err := Stored[T](ctx, c, name); found || err != nil {
		return value, err
	}
	return compute(ctx, c)
}

// Maker works out models to store. It hands each to keep, under a name.
type Maker func(ctx context.Context, c *Crawl, keep func(name string, value any)) error

// Keeping returns the maker of the one model that Model asks for.
func Keeping[T any](name string, compute func(context.Context, *Crawl) (T, error)) Maker {
	return func(ctx context.Context, c *Crawl, keep func(string, any)) error {
		value, err := compute(ctx, c)
		if err == nil {
			keep(name, value)
		}
		return err
	}
}

// MakeModels runs makers Together.
func (c *Crawl) MakeModels(ctx context.Context, makers ...Maker) (models []store.Model, err error) {
	var failed error
	keep := func(name string, value any) {
		m, err := c.NewModel(name, value)
		if models = append(models, m); err != nil {
			failed = err
		}
	}
	works := make([]func() error, len(makers))
	for i, maker := range makers {
		works[i] = func() error { return maker(ctx, c, keep) }
	}
	if err := c.Together(ctx, works...); err != nil {
		return nil, err
	}
	return models, failed
}
