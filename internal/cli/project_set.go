package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/setup"
)

func (a *App) projectSetCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "set PROJECT [URL]", Short: "Change a project's name, site or settings",
		Long: "Change a project's name, site or settings. Values add to a list, and none empties it first.\n" +
			"Stored secrets are dropped when the hosts that they would be sent to change.",
		Example: "  crawlgauge project set example.com --name 'Our shop' --exclude /cart\n  crawlgauge project set example.com --unset max-pages",
		Args:    arguments, ValidArgsFunction: a.completeProject,
	}
	flags, name := bindNamed(cmd, projectNameHelp)
	unset := cmd.Flags().StringArray("unset", nil, "Return this `SETTING` to its default. It may repeat.")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		changes, err := a.givenSettings(ctx, flags)
		if err == nil && len(args) > 1 {
			err = changes.Set(setup.URLSetting, args[1])
		}
		if err != nil {
			return err
		}
		return a.withProjects(ctx, func(m *projects.Manager) error {
			was, err := m.Project(ctx, args[0])
			if err != nil {
				return err
			}
			values, err := unsetting(was.Settings.Public(), *unset)
			if err != nil {
				return err
			}
			project, err := m.SaveSettings(ctx, was.ID, changes.Over(values))
			if err == nil && cmd.Flags().Changed("name") {
				project, err = m.RenameProject(ctx, was.ID, *name)
			}
			for _, secret := range was.Settings.Secrets {
				if err == nil && !project.Settings.IsSet(secret) {
					a.notice("The stored secret of --%s is dropped.", secret)
				}
			}
			return a.showProject(project, err)
		})
	}
	return cmd
}

// unsetting returns values without the named settings. A secret is kept unless it is set to none.
func unsetting(values setup.Values, names []string) (setup.Values, error) {
	for _, name := range names {
		var texts []string
		if slices.ContainsFunc(setup.Settings(), func(s setup.Setting) bool { return s.Name == name && s.Secret }) {
			texts = []string{"none"}
		}
		if err := values.Set(name, texts...); err != nil {
			return values, err
		}
	}
	return values, nil
}
