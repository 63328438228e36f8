package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/setup"
)

const chromiumVariable = "CRAWLGAUGE_CHROMIUM"

// bindChromium adds --chromium. It names a program to run, so it is no setting: those also come from config
// files in other people's repositories, from crawl files, the web form and the API.
func (a *App) bindChromium(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&a.chromiumFlag, "chromium", "", "Render pages with this Chromium, Chrome or Edge `PROGRAM`. Otherwise "+chromiumVariable+" or an installed one applies.")
	if beside := flags.Lookup("render-tabs"); beside != nil {
		flags.Lookup("chromium").Annotations = map[string][]string{setup.TopicAnnotation: beside.Annotations[setup.TopicAnnotation]}
	}
}

func (a *App) chromium() string { return cmp.Or(a.chromiumFlag, a.Getenv(chromiumVariable)) }
