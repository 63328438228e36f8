package projects

import (
	"cmp"
	"context"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/setup"
)

func previousID(values setup.Values) string { return idOf(single(values, "previous")) }

// CrawlSettings returns the settings that a crawl was made with. Its Secrets are those that it used.
func (m *Manager) CrawlSettings(ctx context.Context, id string) (Settings, error) {
	path, err := m.pathOf(id)
	if err != nil {
		return Settings{}, err
	}
	values, _, err := m.Workspace.Stored(ctx, path)
	if err != nil {
		return Settings{}, err
	}
	values = with(values, "previous", m.existing(previousID(values)))
	return Settings{Values: publicPart(values), Secrets: append([]string{}, values.MissingSecrets()...)}, nil
}

// SetPrevious chooses the crawl that another is compared with, or none for "". With "latest" it is the one
// before it in its project.
func (m *Manager) SetPrevious(ctx context.Context, id, previous string) error {
	path, err := m.pathOf(id)
	if err != nil {
		return err
	}
	if previous == latest {
		if previous, err = m.before(ctx, id); err != nil {
			return err
		}
	}
	switch {
	case previous == none:
		previous = ""
	case previous == id:
		return &setup.Problem{Setting: "previous", Message: "a crawl cannot be compared with itself; choose another"}
	case m.existing(previous) != previous:
		return unknownPrevious(previous)
	}
	return m.changeCrawl(ctx, id, func() error { return m.Workspace.SetPrevious(ctx, path, previous) })
}

// changeCrawl changes a crawl's settings, and the catalog's facts with them: other servers have no file to notice it by.
func (m *Manager) changeCrawl(ctx context.Context, id string, change func() error) error {
	if err := m.writing(ctx, id, change); err != nil || m.cluster == nil {
		return err
	}
	_, err := m.Crawl(ctx, id)
	return err
}

func (m *Manager) before(ctx context.Context, id string) (string, error) {
	crawls, err := m.crawls(ctx)
	for _, ofProject := range crawls {
		if i := slices.IndexFunc(ofProject, func(c Crawl) bool { return c.ID == id }); i >= 0 && i+1 < len(ofProject) {
			return ofProject[i+1].ID, nil
		}
	}
	return "", cmp.Or[error](err, &setup.Problem{Setting: "previous", Message: "the project has no earlier crawl; choose another crawl by its id"})
}
