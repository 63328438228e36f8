package projects

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/mapgen"
)

// Imported is what has been copied into a cluster.
type Imported struct {
	Projects  int `json:"projects"`
	Schedules int `json:"schedules"`
	Crawls    int `json:"crawls"`
	// Bytes counts the crawls with their logs.
	Bytes int64 `json:"bytes"`
	// Queued counts the runs that the workers go on with.
	Queued int `json:"queued"`
	// Secrets says that encrypted settings came along, which need the data folder's key on every machine.
	Secrets bool `json:"secrets"`
	// Problems holds an error for each crawl file that cannot be read, and so was left out.
	Problems []string `json:"problems"`
}

// parcel is a crawl whose files have been uploaded.
type parcel struct {
	saved
	others []catalog.File
	logs   string
}

// Import copies all of a data folder, which no server may be using, into this Manager's empty cluster. It is whole or
// not at all, and leaves the folder usable. tell is called before each crawl.
func (m *Manager) Import(ctx context.Context, from *Manager, tell func(crawl string, done, total int)) (*Imported, error) {
	if err := m.Catalog.CheckEmpty(ctx); err != nil {
		return nil, err
	}
	secrets, err := m.checkSecrets(ctx, from.Catalog.Queries)
	if err != nil {
		return nil, err
	}
	if err := from.holdStill(ctx); err != nil {
		return nil, err
	}
	listing, err := from.Workspace.List(ctx)
	if err != nil {
		return nil, err
	}
	scratch, remove, err := m.cluster.Scratch()
	if err != nil {
		return nil, err
	}
	defer remove()
	done, parcels := &Imported{Crawls: len(listing.Crawls), Secrets: secrets, Problems: listing.Problems}, map[string]*parcel{}
	for i, about := range listing.Crawls {
		tell(about.ID, i, len(listing.Crawls))
		p := new(parcel)
		parcels[about.ID], err = p, m.pack(ctx, from, about.ID, scratch, p)
		defer m.cluster.Release(ctx, append(p.others, p.file)...) // All are held until the end.
		if err != nil {
			return nil, fmt.Errorf("%s: %w", about.ID, err)
		}
		for _, f := range append(p.others, p.file) {
			done.Bytes += f.Bytes
		}
	}
	return done, from.Catalog.Tx(ctx, func(source *catalog.Tx) error {
		return m.Catalog.Tx(ctx, func(tx *catalog.Tx) error {
			if err := tx.CopyFrom(ctx, source); err != nil {
				return err
			}
			if err := m.unpack(ctx, tx, parcels); err != nil {
				return err
			}
			return m.adopt(ctx, tx, done)
		})
	})
}

// holdStill keeps servers out of the data folder until Close, and fails if another process is crawling in it.
func (m *Manager) holdStill(ctx context.Context) error {
	m.mu.Lock()
	err := m.take(theServer)
	m.mu.Unlock()
	if errors.Is(err, ErrConflict) {
		return failure(ErrConflict, "a server is using the data folder %s; stop it first. The workers go on with its crawls", m.Workspace.Dir)
	} else if err != nil {
		return err
	}
	crawls, err := m.allCrawls(ctx)
	for _, c := range crawls {
		if m.writtenHere(c.ID) {
			return inUse(c.ID)
		}
	}
	return err
}

// checkSecrets reports whether a catalog holds secrets. It fails if this key opens none of them, or is not the cluster's.
func (m *Manager) checkSecrets(ctx context.Context, q catalog.Queries) (found bool, err error) {
	projects, projectsErr := q.Projects(ctx)
	schedules, schedulesErr := q.Schedules(ctx, "")
	runs, err := q.Runs(ctx, RunFilter{Active: true})
	var opened bool
	try := func(settings string) {
		if sealed := Sealed(settings); len(sealed.envelope().Boxes) > 0 {
			_, err := m.Unseal(sealed)
			found, opened = true, opened || err == nil
		}
	}
	for _, p := range projects {
		try(p.Settings)
	}
	for _, r := range runs {
		try(r.Settings)
	}
	for _, s := range schedules {
		if try(s.Settings); s.Webhook != "" {
			_, err := m.webhookOf(s)
			found, opened = true, opened || err == nil
		}
	}
	if err = cmp.Or(projectsErr, schedulesErr, err); err != nil || !found {
		return false, err
	}
	if !opened {
		return true, failure(ErrRefused, "this key opens none of the data folder's stored passwords; set %s to the text of its secret.key, "+
			"on every machine. If that is lost, enter them again first", KeyVariable)
	}
	return true, m.checkKeyShared()
}

// pack uploads all files of one crawl.
func (m *Manager) pack(ctx context.Context, from *Manager, id, scratch string, p *parcel) error {
	c, err := from.Crawl(ctx, id)
	if err != nil {
		return err
	}
	path, err := from.pathOf(id)
	if err != nil {
		return err
	}
	// A shell command may begin to write it meanwhile.
	draft := filepath.Join(scratch, filepath.Base(path))
	defer func() { _ = os.Remove(draft) }()
	if err := from.CopyCrawl(ctx, id, draft); err != nil {
		return err
	}
	if p.saved, err = upload(ctx, m.cluster, from.Workspace, draft, scratch); err != nil {
		return err
	}
	p.figures = c.Figures
	logs, err := from.Logs(id)
	if err != nil {
		return err
	}
	list, err := json.Marshal(logs)
	if p.logs = string(list); err == nil {
		p.others, err = m.uploadFiles(ctx, id, catalog.LogFiles, logs.dir, logIDs(logs.Files))
	}
	if err != nil {
		return err
	}
	return m.packHistory(ctx, id, from.Workspace.HistoryDir(), p)
}

func (m *Manager) packHistory(ctx context.Context, id, dir string, p *parcel) error {
	name := mapgen.HistoryFile(p.info)
	if _, err := os.Stat(filepath.Join(dir, name)); err != nil {
		return nil //nolint:nilerr // Most crawls have none.
	}
	files, err := m.uploadFiles(ctx, id, catalog.HistoryFiles, dir, []string{name})
	p.others = append(p.others, files...)
	return err
}

// unpack gives the copied rows of crawls their files, and forgets those that have none.
func (m *Manager) unpack(ctx context.Context, tx *catalog.Tx, parcels map[string]*parcel) error {
	rows, err := tx.Crawls(ctx)
	for i := 0; i < len(rows) && err == nil; i++ {
		row := rows[i]
		p := parcels[row.ID]
		if p == nil {
			err = tx.ForgetCrawl(ctx, row.ID, m.Now().UnixMilli())
		} else if err = m.publish(ctx, tx, row, p.saved); err == nil {
			err = cmp.Or(attach(ctx, tx, row.ID, p.others), tx.PutLogs(ctx, row.ID, p.logs))
		}
	}
	return err
}

// adopt offers the runs that were under way to the workers, and counts what has come.
func (m *Manager) adopt(ctx context.Context, tx *catalog.Tx, done *Imported) error {
	runs, err := tx.Runs(ctx, RunFilter{Active: true})
	if err != nil {
		return err
	}
	for _, r := range slices.Backward(runs) {
		if r.Owner != theServer {
			return failure(ErrConflict, "a command is crawling the project %s; wait for it to end, or stop it", r.Project)
		}
		r.State, r.Owner = string(Queued), nobody
		offer, err := m.offerOf(ctx, r)
		if err == nil && r.Asked != "" {
			err = m.release(ctx, tx, &r, outcome{})
		} else if err == nil {
			done.Queued++
			err = offer(tx, r.ID)
		}
		if err = cmp.Or(err, tx.PutRun(ctx, &r)); err != nil {
			return fmt.Errorf("run %d: %w", r.ID, err)
		}
	}
	projects, projectsErr := tx.Projects(ctx)
	schedules, schedulesErr := tx.Schedules(ctx, "")
	done.Projects, done.Schedules = len(projects), len(schedules)
	return cmp.Or(projectsErr, schedulesErr)
}
