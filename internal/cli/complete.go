package cli

import (
	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/projects"
)

// completeCrawl completes a command's first argument with the stored crawls, and its second from a list.
func (a *App) completeCrawl(second ...string) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return second, cobra.ShellCompDirectiveNoFileComp
		}
		refs := []string{"latest"}
		if listing, err := a.workspace().List(cmd.Context()); err == nil {
			for _, c := range listing.Crawls {
				refs = append(refs, c.ID)
			}
		}
		return refs, cobra.ShellCompDirectiveDefault
	}
}

// completeFlag offers a flag's values. It fails only for a flag that does not exist.
func completeFlag(cmd *cobra.Command, name string, values []string) {
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

func (a *App) completeProject(cmd *cobra.Command, args []string, _ string) (ids []string, _ cobra.ShellCompDirective) {
	// Completion has no place for an error.
	_ = a.managing(cmd.Context(), func(m *projects.Manager) error {
		rows, err := m.Catalog.Projects(cmd.Context())
		for i := 0; i < len(rows) && len(args) == 0; i++ {
			ids = append(ids, rows[i].ID)
		}
		return err
	})
	return ids, cobra.ShellCompDirectiveNoFileComp
}

func completeCheck(*cobra.Command, []string, string) (ids []string, _ cobra.ShellCompDirective) {
	for _, c := range audit.Checks() {
		ids = append(ids, cobra.CompletionWithDesc(c.ID, c.Title))
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}
