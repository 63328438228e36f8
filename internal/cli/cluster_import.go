package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	tt "github.com/crawlgauge/crawlgauge/internal/termtext"
)

func (a *App) clusterImportCommand() *cobra.Command {
	return &cobra.Command{
		Use: "import", Short: "Copy the data folder into a new cluster",
		Long: "Copy the data folder into a cluster that is still empty: projects, crawls with their logs, schedules and credits.\n" +
			"Stop its server first. The import is whole or not at all, and the folder stays usable.",
		Args: arguments, ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := a.needsCluster(); err != nil {
				return err
			}
			w := a.workspace()
			ids, err := w.IDs()
			if _, missing := os.Stat(filepath.Join(w.Dir, catalog.FileName)); missing != nil && len(ids) == 0 {
				return cmp.Or(err, fmt.Errorf("there is no project or crawl in %s; name the data folder with --data-dir", w.Dir))
			}
			return a.managing(cmd.Context(), func(m *projects.Manager) error { return a.importFolder(cmd.Context(), m) })
		},
	}
}

func (a *App) importFolder(ctx context.Context, into *projects.Manager) error {
	a.cluster.ignored = true
	return a.managing(ctx, func(folder *projects.Manager) error {
		done, err := into.Import(ctx, folder, func(crawl string, done, total int) { a.notice("Uploading %s (%d of %d)…", crawl, done+1, total) })
		if err != nil {
			return err
		}
		return a.print(done, func(p *tt.Printer) {
			p.Paragraph(0, tt.Plain, fmt.Sprintf("Imported %s, %s and %s (%s), with the credits.",
				tt.Count(done.Projects, "project"), tt.Count(done.Schedules, "schedule"), tt.Count(done.Crawls, "crawl"), tt.Bytes(done.Bytes)))
			if done.Queued > 0 {
				p.Paragraph(0, tt.Plain, "The workers go on with "+tt.Count(done.Queued, "run")+".")
			}
			for _, problem := range done.Problems {
				p.Paragraph(0, tt.Plain, "Left out: "+problem)
			}
			if done.Secrets && a.Getenv(projects.KeyVariable) == "" {
				p.Paragraph(0, tt.Plain, fmt.Sprintf("Stored passwords need their key: on every machine, set %s to the text in %s.", projects.KeyVariable, a.keyFile()))
			} else if done.Secrets {
				p.Paragraph(0, tt.Plain, "Stored passwords need their key: give every machine the same "+projects.KeyVariable+".")
			}
			p.Paragraph(0, tt.Plain, "Now start crawlgauge serve and crawlgauge worker with the same database and storage. "+
				"The data folder is as it was: a server without --database would run its schedules a second time.")
		})
	})
}
