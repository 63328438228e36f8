package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// viewFlags choose how a stored crawl is looked at. Nil looks at it as it was set up.
type viewFlags struct {
	settings *settingFlags
	only     string
	save     bool
}

func bindView(cmd *cobra.Command) *viewFlags { return bindViewOf(cmd, workspace.ViewSettings()) }

// bindLens is bindView without the settings of the audit, which a search does not look at.
func bindLens(cmd *cobra.Command) *viewFlags { return bindViewOf(cmd, workspace.LensSettings()) }

func bindViewOf(cmd *cobra.Command, settings []string) *viewFlags {
	f := &viewFlags{settings: bindSettings(cmd, settings...)}
	cmd.Flags().StringVar(&f.only, "only", "", "Limit everything to the URL group with this `NAME`.")
	cmd.Flags().Lookup("only").Annotations = cmd.Flags().Lookup("group").Annotations
	return f
}

func (a *App) view(f *viewFlags) (workspace.View, error) {
	if f == nil {
		// The user's thresholds still apply, or the crawl would be audited anew without them.
		f = &viewFlags{settings: &settingFlags{typed: &setup.Flags{}}}
	}
	l, err := a.readLayers(f.settings)
	l.config = l.config.Only(workspace.ViewSettings()...)
	return workspace.View{Values: l.typed.Over(l.config), Only: f.only, Save: f.save}, err
}

// reading opens a crawl through a command's view flags for the time of a call.
func (a *App) reading(ctx context.Context, ref string, f *viewFlags, read func(*workspace.Crawl) error) error {
	view, err := a.view(f)
	if err != nil {
		return err
	}
	return a.readingThrough(ctx, ref, view, read)
}

func (a *App) readingThrough(ctx context.Context, ref string, view workspace.View, read func(*workspace.Crawl) error) error {
	c, err := a.workspace().Open(ctx, ref, view)
	if err != nil {
		return err
	}
	err = read(c)
	return cmp.Or(err, c.Close())
}
