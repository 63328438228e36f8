package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/crawlgauge/crawlgauge/internal/demosite"
	"github.com/crawlgauge/crawlgauge/internal/fetch"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// demoShop serves the sample shop from when a server first needs it, so that its project works like any other.
type demoShop struct {
	once sync.Once
	host *demosite.Host
}

func (s *demoShop) networkFor(site weburl.URL) (fetch.Network, bool) {
	if site.Host() != demosite.Hostname {
		return fetch.Network{}, false
	}
	// Without it the crawl reports that there is no such host.
	s.once.Do(func() { s.host, _ = demosite.Serve(demosite.Handler()) })
	if s.host == nil {
		return fetch.Network{}, false
	}
	return demoNetwork(s.host), true
}

func (s *demoShop) close() {
	if s.once.Do(func() {}); s.host != nil {
		s.host.Close()
	}
}

// withDemoServe gives demo its --serve, which takes the place of its crawl.
func (a *App) withDemoServe(cmd *cobra.Command) *cobra.Command {
	all, crawl := &cobra.Command{}, cmd.RunE
	flags := a.bindServe(all)
	cmd.Flags().AddFlag(all.Flags().Lookup("listen"))
	serve := cmd.Flags().Bool("serve", false, "Serve the web app, with two compared crawls of the shop and its log.")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		a.cluster.ignored = true
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
			if f.Changed && f.Name != "serve" && *serve != (f.Name == "listen") {
				err = exitWith(exitUsage, "--%s %s --serve", f.Name, map[bool]string{false: "needs", true: "does not go with"}[*serve])
			}
		})
		switch {
		case err != nil:
			return err
		case *serve:
			return a.serve(cmd.Context(), flags, a.stockDemo)
		default:
			return crawl(cmd, args)
		}
	}
	return cmd
}

// stockDemo adds what the data folder lacks of the shop's project, its two crawls and its log.
func (a *App) stockDemo(ctx context.Context, m *projects.Manager) (path string, err error) {
	p, err := demoProject(ctx, m)
	if err != nil {
		return "", err
	}
	path = "/projects/" + p.ID
	whole := slices.DeleteFunc(p.Crawls, func(c projects.Crawl) bool { return !c.Complete })
	var earlier, latest string
	if at := slices.IndexFunc(whole, func(c projects.Crawl) bool { return c.Name == earlierDemoName }); at >= 0 {
		earlier = whole[at].ID
		for _, c := range whole[:at] {
			if latest = c.ID; c.Previous == earlier {
				break
			}
		}
	}
	if latest == "" {
		a.notice("Crawling the sample shop, as it was a month ago and as it is now…")
		if earlier == "" {
			if earlier, err = crawlDemo(ctx, m, demosite.Earlier(), earlierDemoName, ""); err != nil {
				return "", err
			}
		}
		if latest, err = crawlDemo(ctx, m, demosite.Handler(), demoName, earlier); err != nil {
			return "", err
		}
	}
	return path, storeDemoLog(ctx, m, latest)
}

func demoProject(ctx context.Context, m *projects.Manager) (*projects.Project, error) {
	list, err := m.Projects(ctx)
	if err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(list.Items, func(p projects.Project) bool { return p.Site.Host() == demosite.Hostname }); at >= 0 {
		return &list.Items[at], nil
	}
	var values setup.Values
	if err := values.Set(setup.URLSetting, demosite.URL); err != nil {
		return nil, err
	}
	return m.AddProject(ctx, demoName, values)
}

// crawlDemo returns the id of a whole crawl of a shop, and keeps no other.
func crawlDemo(ctx context.Context, m *projects.Manager, shop http.Handler, name, previous string) (string, error) {
	host, err := demosite.Serve(shop)
	if err != nil {
		return "", err
	}
	defer host.Close()
	var job workspace.Job
	if name == earlierDemoName {
		job.Date = time.Now().AddDate(0, -1, 0)
	}
	job.Network, job.Hosts = demoNetwork(host), m.Hosts()
	err = errors.Join(job.Values.Set(setup.URLSetting, demosite.URL), job.Values.Set("name", name), job.Values.Set("previous", previous))
	if err != nil {
		return "", err
	}
	result, err := m.Workspace.Crawl(ctx, job)
	if err == nil && result.Ending == store.Complete {
		return strings.TrimSuffix(filepath.Base(result.Path), workspace.Extension), nil
	}
	if result.Path != "" {
		_, _ = m.Workspace.Delete(context.WithoutCancel(ctx), result.Path) // The crawl's own failure says more.
	}
	return "", cmp.Or(ctx.Err(), err, fmt.Errorf("the crawl of the sample shop ended early (%s); run the command again", result.Ending))
}

func storeDemoLog(ctx context.Context, m *projects.Manager, id string) error {
	logs, err := m.Logs(id)
	if err != nil || len(logs.Files) > 0 {
		return err
	}
	c, err := m.Crawl(ctx, id)
	if err == nil {
		_, err = m.StoreLog(ctx, id, demoLogName, "", bytes.NewReader(demosite.Log(c.Started)))
	}
	return err
}
