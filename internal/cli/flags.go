package cli

import (
	"cmp"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/crawlgauge/crawlgauge/internal/setup"
)

// listLimit reads a --limit for which 0 is all. Unless it is given, only text is cut.
func listLimit(cmd *cobra.Command, text bool) (int, error) {
	if text && !cmd.Flags().Changed("limit") {
		return summaryListed, nil
	}
	limit, err := cmd.Flags().GetInt("limit")
	return limit, cmp.Or(err, checkLimit(limit))
}

func checkLimit(limit int) error {
	if limit < 0 {
		return exitWith(exitUsage, "--limit is a number from 1, or 0 for all")
	}
	return nil
}

// expandLists replaces each @FILE in a flag that repeats by the file's lines. Crawl settings do that themselves.
func (a *App) expandLists(cmd *cobra.Command) (err error) {
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if list, repeats := f.Value.(pflag.SliceValue); repeats && err == nil {
			placeholder, _ := pflag.UnquoteUsage(f)
			var values []string
			if values, err = setup.ExpandList(a.Stdin, f.Name, placeholder, list.GetSlice()); err == nil {
				err = list.Replace(values)
			}
		}
	})
	return err
}
