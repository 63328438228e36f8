package cli

import (
	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/demosite"
	"github.com/crawlgauge/crawlgauge/internal/fetch"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// earlierDemoName marks a crawl of the shop as it was, so that it is resumed against the same.
const earlierDemoName = "Sample shop, a month earlier"

func (a *App) demoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Crawl the built-in sample shop, with no network",
		Long: "Crawl the built-in sample shop. It is served on this machine as " + demosite.URL + " and has flaws to find.\n" +
			"All the flags of crawl apply, so it is a safe place to try them.",
		Example: "  crawlgauge demo\n  crawlgauge demo --max-level 2",
		Args:    arguments, ValidArgsFunction: cobra.NoFileCompletions,
	}
	flags, output, gate := bindSettings(cmd), bindCrawlOutput(cmd), bindGate(cmd)
	earlier := cmd.Flags().Bool("earlier", false, "Crawl the shop as it was a month earlier, to have something to compare with.")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		l, err := a.readLayers(flags)
		if err != nil {
			return err
		}
		// The user's defaults are for real sites.
		name := map[bool]string{false: "Sample shop", true: earlierDemoName}[*earlier]
		l.user = setup.Values{}
		if err := l.user.Set("name", name); err != nil {
			return err
		}
		values := l.merged()
		stop, err := a.startDemo(&values, *earlier)
		if err != nil {
			return err
		}
		defer stop()
		return a.crawl(cmd.Context(), workspace.Job{Values: values, Proxies: l.proxies, Output: *output}, gate)
	}
	return cmd
}

// startDemo serves the sample shop, and makes it the crawl's site and whole network.
func (a *App) startDemo(values *setup.Values, earlier bool) (stop func(), err error) {
	if err := values.Set(setup.URLSetting, demosite.URL); err != nil {
		return nil, err
	}
	handler := demosite.Handler()
	if earlier {
		handler = demosite.Earlier()
	}
	host, err := demosite.Serve(handler)
	if err != nil {
		return nil, err
	}
	a.Network = fetch.Network{LookupHost: host.LookupHost, Dial: host.Dial, RootCAs: host.Roots}
	return host.Close, nil
}
