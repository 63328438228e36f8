package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// fetched is the result of cluster fetch.
type fetched struct {
	ID   string `json:"id"`
	File string `json:"file"`
}

func (a *App) clusterFetchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "fetch ID", Short: "Copy one of the cluster's crawls to this machine, for all other commands",
		Long: "Copy one of the cluster's crawls into the data folder, where report, export and all other commands find it.\n" +
			"ID is a crawl's id, or a project's for its newest analysed crawl.",
		Example: "  crawlgauge cluster fetch example.com\n  crawlgauge report latest -o report.html",
		Args:    arguments, ValidArgsFunction: a.completeProject,
	}
	output := cmd.Flags().StringP("output", "o", "", "Write the crawl to this new `FILE`, not to the data folder.")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := a.needsCluster(); err != nil {
			return err
		}
		return a.managing(cmd.Context(), func(m *projects.Manager) error {
			id, err := m.CrawlNamed(cmd.Context(), args[0])
			if errors.Is(err, projects.ErrNotFound) {
				return fmt.Errorf("%w; crawlgauge project list and project show have the ids", err)
			}
			result := fetched{id, *output}
			if err == nil && result.File == "" {
				dir := a.workspace().Dir
				result.File, err = filepath.Join(dir, id+workspace.Extension), os.MkdirAll(dir, 0o700)
			}
			if err = cmp.Or(err, checkFolderOf(result.File)); err == nil {
				err = m.CopyCrawl(cmd.Context(), id, result.File)
			}
			if errors.Is(err, store.ErrExists) {
				return fmt.Errorf("%s exists already; delete it to fetch the crawl again, or give -o another name", result.File)
			} else if err != nil {
				return err
			}
			return a.print(result, func(p *termtext.Printer) { p.Line(termtext.Text("Wrote " + result.File)) })
		})
	}
	return cmd
}
