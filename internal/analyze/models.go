package analyze

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"

	json "github.com/go-json-experiment/json/v1"

	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// ModelKey stands for all that a model is made from: what was crawled, its analysis and the lens. It has no path in it.
func (c *Crawl) ModelKey() string {
	key := LensKey(c.Setup)
	if c.Lens.Only != 0 {
		key += fmt.Sprintf("only %q", c.Lens.GroupNames[c.Lens.Only])
	}
	return modelKey(c.Info, key)
}

func modelKey(info store.Info, lens string) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q %q %d %d %d %q %s",
		info.Analysis, info.Entry, info.Started.UnixMilli(), info.Duration, info.Pages, info.Ending, lens)))
}

// LensKey is the same for setups with the same output filter, groups and mutes.
func LensKey(s *setup.Setup) string {
	var key strings.Builder
	fmt.Fprintf(&key, "%q %t %t %q %q", s.Hide.Patterns, s.Hide.Noindex, s.Hide.Robots, s.Groups, s.GroupBy)
	for _, m := range s.Mutes {
		if fmt.Fprintf(&key, "mute %q", m.Check); m.Pattern != nil {
			fmt.Fprintf(&key, " on %q", m.Pattern)
		}
	}
	return key.String()
}

// HasModels reports whether a file holds models for the lens of a setup.
func HasModels(ctx context.Context, file *store.File, info store.Info, s *setup.Setup) (bool, error) {
	_, found, err := file.Model(ctx, lensModel, modelKey(info, LensKey(s)))
	return found, err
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
