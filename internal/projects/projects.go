package projects

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/excerpt"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/textfile"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// NameField is the Setting of a problem with a project's name.
const NameField = "project-name"

// maxLabel bounds names and notes, in characters.
const maxLabel = 200

func findProject(ctx context.Context, q catalog.Queries, id string) (catalog.Project, error) {
	p, err := q.Project(ctx, id)
	if errors.Is(err, catalog.ErrNoRow) {
		err = failure(ErrNotFound, "there is no project %q; the list of projects has their ids", id)
	}
	return p, err
}

// Projects lists the projects by name.
func (m *Manager) Projects(ctx context.Context) (*excerpt.List[Project], error) {
	crawls, err := m.crawls(ctx)
	if err != nil {
		return nil, err
	}
	rows, err := m.Catalog.Projects(ctx)
	if err != nil {
		return nil, err
	}
	items, err := m.describeProjects(ctx, rows, crawls)
	return &excerpt.List[Project]{Total: len(rows), Items: items}, err
}

// Project returns the project with an id.
func (m *Manager) Project(ctx context.Context, id string) (*Project, error) {
	crawls, err := m.crawls(ctx)
	if err != nil {
		return nil, err
	}
	row, err := findProject(ctx, m.Catalog.Queries, id)
	if err != nil {
		return nil, err
	}
	described, err := m.describeProjects(ctx, []catalog.Project{row}, crawls)
	return &described[0], err
}

func (m *Manager) describeProjects(ctx context.Context, rows []catalog.Project, crawls map[string][]Crawl) ([]Project, error) {
	runs, err := m.Catalog.NotableRuns(ctx)
	shown := map[string]catalog.Run{}
	for _, r := range slices.Backward(runs) {
		shown[r.Project] = r
	}
	described := make([]Project, len(rows))
	for i, row := range rows {
		described[i] = Project{
			ID: row.ID, Name: row.Name, Site: weburl.URL(row.Site), Created: instant(row.Created),
			Settings: Sealed(row.Settings).Settings(), Crawls: append([]Crawl{}, crawls[row.ID]...),
		}
		if r, has := shown[row.ID]; has {
			described[i].Run = new(m.describeRun(r))
		}
	}
	return described, err
}

// label tidies a name or a note.
func label(field, text string) (string, error) {
	if text = textfile.Trim(text); utf8.RuneCountInString(text) > maxLabel || !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
		return "", &setup.Problem{Setting: field, Message: fmt.Sprintf("give one line of at most %d characters", maxLabel)}
	}
	return text, nil
}

func bareHost(site weburl.URL) string { return strings.TrimPrefix(site.Host(), "www.") }

// AddProject makes a project for the site that the settings name. Without a name it is named by its host.
func (m *Manager) AddProject(ctx context.Context, name string, values setup.Values) (*Project, error) {
	var p catalog.Project
	var nameErr error
	p.Name, nameErr = label(NameField, name)
	if err := errors.Join(nameErr, m.configure(&p, values)); err != nil {
		return nil, err
	}
	if err := m.Catalog.Tx(ctx, func(tx *catalog.Tx) error { return m.insertProject(ctx, tx, &p) }); err != nil {
		return nil, err
	}
	return m.Project(ctx, p.ID)
}

// insertProject gives a new project an id that is free, and adds it.
func (m *Manager) insertProject(ctx context.Context, tx *catalog.Tx, p *catalog.Project) error {
	base := workspace.FileStem(p.Host)
	p.ID, p.Name, p.Created = base, cmp.Or(p.Name, p.Host), m.Now().UnixMilli()
	for n := 2; ; n++ {
		// The web app has /projects/new.
		if _, err := tx.Project(ctx, p.ID); errors.Is(err, catalog.ErrNoRow) && p.ID != "new" {
			return tx.PutProject(ctx, *p)
		} else if err != nil && !errors.Is(err, catalog.ErrNoRow) {
			return err
		}
		p.ID = fmt.Sprintf("%s-%d", base, n)
	}
}

// configure gives a project new settings, and the site that they name.
func (m *Manager) configure(p *catalog.Project, values setup.Values) error {
	values = onSite(values, *p)
	s, err := m.vet(values)
	if err != nil {
		return err
	}
	sealed, err := m.Seal(values, Sealed(p.Settings))
	p.Site, p.Host, p.Settings = string(s.Site), bareHost(s.Site), string(sealed)
	return err
}

// onSite completes settings that name no site with a project's.
func onSite(values setup.Values, p catalog.Project) setup.Values {
	if single(values, setup.URLSetting) == "" {
		return with(values, setup.URLSetting, p.Site)
	}
	return values
}

// RenameProject changes a project's name. A blank one is its host.
func (m *Manager) RenameProject(ctx context.Context, id, name string) (*Project, error) {
	return m.changeProject(ctx, id, func(p *catalog.Project) error {
		name, err := label(NameField, name)
		p.Name = cmp.Or(name, p.Host)
		return err
	})
}

// SaveSettings replaces a project's settings. Its secrets are kept as by Seal.
func (m *Manager) SaveSettings(ctx context.Context, id string, values setup.Values) (*Project, error) {
	return m.changeProject(ctx, id, func(p *catalog.Project) error { return m.configure(p, values) })
}

func (m *Manager) changeProject(ctx context.Context, id string, change func(*catalog.Project) error) (*Project, error) {
	if err := m.Catalog.Tx(ctx, func(tx *catalog.Tx) error { return updateProject(ctx, tx, id, change) }); err != nil {
		return nil, err
	}
	return m.Project(ctx, id)
}

func updateProject(ctx context.Context, tx *catalog.Tx, id string, change func(*catalog.Project) error) error {
	p, err := findProject(ctx, tx.Queries, id)
	if err != nil {
		return err
	}
	if err := change(&p); err != nil {
		return err
	}
	return tx.PutProject(ctx, p)
}
