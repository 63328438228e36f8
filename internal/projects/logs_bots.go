package projects

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"github.com/crawlgauge/crawlgauge/internal/accesslog"
	"github.com/crawlgauge/crawlgauge/internal/advise"
	"github.com/crawlgauge/crawlgauge/internal/botload"
	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// botsListed is the length of the lists that are kept.
const botsListed = 1000

// Bots is what bots cost a crawled site, and what to do about it.
type Bots struct {
	Logs *Logs `json:"logs"`
	// Load is null without logs. Advice then comes from the crawl alone.
	Load   *botload.Result `json:"load"`
	Advice *advise.Written `json:"advice"`
}

// Bots sets a crawl's stored logs against it. It looks up no address. The result is kept, so do not change it.
func (m *Manager) Bots(ctx context.Context, id string) (*Bots, error) {
	logs, err := m.Logs(id)
	if err != nil {
		return nil, err
	}
	return m.tools.bots.get(ctx, m.Workspace, id, fmt.Sprint(logs.LogFormat, logs.Files), func() (*Bots, error) {
		b := &Bots{Logs: logs}
		return b, m.readApart(ctx, id, "", func(c *workspace.Crawl) (err error) {
			if len(logs.Files) > 0 {
				if b.Load, err = m.readLogs(ctx, logs, c, botload.Options{Listed: botsListed, Spool: true}); err != nil {
					return err
				}
				defer func() { err, b.Load.Spool = cmp.Or(err, b.Load.Spool.Close()), nil }()
			}
			advice, err := advise.Advise(ctx, c.Crawl, advise.Request{Logs: b.Load, Limit: botsListed})
			if err == nil {
				b.Advice = advise.Write(advice)
			}
			return err
		})
	})
}

// WholeBotLoad reads a crawl's logs anew, for lists of any length. Without logs it gives ErrNoLog.
func (m *Manager) WholeBotLoad(ctx context.Context, id string) (load *botload.Result, err error) {
	logs, err := m.Logs(id)
	if err != nil {
		return nil, err
	} else if len(logs.Files) == 0 {
		return nil, ErrNoLog
	}
	err = m.readApart(ctx, id, "", func(c *workspace.Crawl) (err error) {
		load, err = m.readLogs(ctx, logs, c, botload.Options{})
		return err
	})
	return load, err
}

func (m *Manager) readLogs(ctx context.Context, l *Logs, c *workspace.Crawl, o botload.Options) (_ *botload.Result, err error) {
	if err := m.fetchFiles(ctx, c.ID, catalog.LogFiles, l.dir); err != nil {
		return nil, err
	}
	if o.Format, err = accesslog.ParseFormat(l.LogFormat); err != nil {
		return nil, err
	}
	if o.Site, err = botload.NewSite(ctx, c.Crawl, nil); err != nil {
		return nil, err
	}
	o.Groups = c.Setup
	inputs := make([]accesslog.Input, len(l.Files))
	for i, f := range l.Files {
		inputs[i] = logInput(f, filepath.Join(l.dir, f.ID))
	}
	return botload.Read(ctx, inputs, o)
}
