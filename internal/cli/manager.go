package cli

import (
	"cmp"
	"context"
	"path/filepath"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/setup"
)

// openManager opens the projects of the data folder or the cluster under the user's config. The caller closes it.
func (a *App) openManager(ctx context.Context, adjust ...func(*projects.Options)) (*projects.Manager, error) {
	l, err := a.readLayers(&settingFlags{typed: &setup.Flags{}})
	if err != nil {
		return nil, err
	}
	o := projects.Options{
		Workspace: a.workspace(), Network: a.Network, Chromium: a.chromium(), Proxies: l.proxies, Defaults: l.user,
		Key: a.Getenv(projects.KeyVariable), KeyFile: a.keyFile(),
		Log: a.printError,
	}
	for _, change := range adjust {
		change(&o)
	}
	if o.Cluster, err = a.openCluster(ctx, o.Workspace.Dir); err != nil {
		return nil, err
	}
	return projects.Open(ctx, o)
}

func (a *App) keyFile() string { return filepath.Join(a.ConfigHome, "crawlgauge", "secret.key") }

// managing calls use with the projects.
func (a *App) managing(ctx context.Context, use func(*projects.Manager) error) error {
	m, err := a.openManager(ctx)
	if err != nil {
		return err
	}
	return cmp.Or(use(m), m.Close())
}
