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
	typed func() (setup.Values, error)
}

func bindView(cmd *cobra.Command) *viewFlags {
	return &viewFlags{typed: setup.BindFlags(cmd.Flags(), "hide")}
}

func (f *viewFlags) values() (setup.Values, error) {
	if f == nil {
		return setup.Values{}, nil
	}
	values, err := f.typed()
	return values, usage(err)
}

// reading opens a crawl through a command's view flags for the time of a call.
func (a *App) reading(ctx context.Context, ref string, f *viewFlags, read func(*workspace.Crawl) error) error {
	view, err := f.values()
	if err != nil {
		return err
	}
	c, err := a.workspace().Open(ctx, ref, view)
	if err != nil {
		return err
	}
	err = read(c)
	return cmp.Or(err, c.Close())
}
