package cli

import (
	"cmp"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/calendar"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

func (a *App) scheduleAddCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "add PROJECT",
		Short: "Add a schedule to a project",
		Long: "Add a schedule to a project. It gets a copy of the project's settings, with any crawl settings given here\n" +
			"laid over them. Without --first-run it begins tomorrow at 03:00, and without --zone in this machine's zone.",
		Example: "  crawlgauge schedule add example.com --repeat weekly --keep-last 8 --email seo@example.com\n" +
			"  crawlgauge schedule add example.com --repeat monthly --first-run 2030-01-31T02:00 --zone Europe/Berlin",
		Args: arguments, ValidArgsFunction: a.completeProject,
	}
	r, f, help := projects.ScheduleRequest{}, cmd.Flags(), projects.ScheduleHelp
	f.StringVar(&r.Repeat, "repeat", "weekly", help("repeat")+" The `RHYTHM` is one of "+strings.Join(calendar.RhythmNames(), ", ")+".")
	f.StringVar(&r.FirstRun, "first-run", "", help("first-run")+" Write the `TIME` like 2030-01-31T03:00.")
	f.StringVar(&r.Zone, "zone", "", strings.Replace(help("zone"), "time zone", "time `ZONE`", 1))
	f.IntVar(&r.KeepLast, "keep-last", 0, strings.Replace(help("keep-last"), "this many", "`N`", 1))
	f.BoolVar(&r.PublishSitemap, "publish-sitemap", false, help("publish-sitemap"))
	r.Webhook = f.String("webhook", "", strings.Replace(help("webhook"), "URL", "`URL`", 1)+" Otherwise CRAWLGAUGE_WEBHOOK applies.")
	f.StringArrayVar(&r.Emails, "email", nil, strings.Replace(help("email"), "addresses", "`ADDRESSES`", 1))
	completeFlag(cmd, "repeat", calendar.RhythmNames())
	settings, name := bindNamed(cmd, strings.Replace(help(projects.ScheduleNameField), "name", "`NAME`", 1))
	_ = f.MarkHidden("previous") // It is bound, so that it can be refused with the reason.
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		l, err := a.readLayers(settings)
		if err != nil {
			return err
		}
		return a.withProjects(ctx, func(m *projects.Manager) error {
			project, err := m.Project(ctx, args[0])
			if err != nil {
				return err
			}
			r.Project, r.Name, r.Values = args[0], *name, l.typed.Over(l.config.Over(project.Settings.Public()))
			// The project's own user has a stored password.
			if _, named := l.typed.Over(l.config).NeedsPassword(); named {
				if err := a.supplyPassword(ctx, &r.Values); err != nil {
					return err
				}
			}
			*r.Webhook, r.Zone = cmp.Or(*r.Webhook, a.Getenv("CRAWLGAUGE_WEBHOOK")), cmp.Or(r.Zone, a.machineZone())
			now := m.Now()
			if zone, err := calendar.LoadZone(r.Zone); err == nil {
				now = now.In(zone)
			}
			r.FirstRun = cmp.Or(r.FirstRun, calendar.Tonight(now))
			s, err := m.CreateSchedule(ctx, r)
			if err != nil {
				return blameName(err, projects.ScheduleNameField)
			}
			return a.print(s, func(p *termtext.Printer) {
				printSchedule(p, s)
				p.Line()
				p.Line(termtext.Styled(termtext.Dim, "It runs only while crawlgauge serve does."))
			})
		})
	}
	return cmd
}

// machineZone returns the name of this machine's time zone where it can be told, and otherwise UTC.
func (a *App) machineZone() string {
	link, _ := os.Readlink("/etc/localtime") // Without it there is no name.
	_, linked, _ := strings.Cut(link, "zoneinfo/")
	if zone, err := calendar.LoadZone(cmp.Or(strings.TrimPrefix(a.Getenv("TZ"), ":"), linked)); err == nil {
		return zone.String()
	}
	return "UTC"
}
