package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/search"
	tt "github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// takesWords annotates a command whose arguments may begin with a hyphen.
const takesWords = "takes-words"

func (a *App) searchQueryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "query CRAWL WORDS...", Short: "Search the text of a stored crawl",
		Long: "Search the indexable pages of a stored crawl, as the site's visitors would. A page must have all the words.\n" +
			"\"Quotes\" ask for a phrase, and -word leaves out the pages that have it. The first search builds the index.",
		Example: "  crawlgauge search query latest red shoes -kids\n  crawlgauge search query latest '\"free shipping\"' --json\n" +
			"  crawlgauge search query latest boots --group-by first-directory --only blog",
		Args: arguments, ValidArgsFunction: a.completeCrawl(), Annotations: map[string]string{takesWords: "true"},
	}
	var r search.Request
	view, flags := bindLens(cmd), cmd.Flags()
	flags.IntVar(&r.Limit, "limit", search.DefaultLimit, fmt.Sprintf("Show `N` results, at most %d.", search.MaxLimit))
	flags.IntVar(&r.Offset, "offset", 0, "Pass over the first `N` results.")
	flags.BoolVar(&r.Prefix, "prefix", false, "Take the last word for unfinished, as the search box does while a visitor types.")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		// The group filters the answer, so that all groups share one index.
		r.Text, r.Group, view.only = strings.Join(strings.Fields(strings.Join(args[1:], " ")), " "), view.only, ""
		switch {
		case r.Text == "":
			return exitWith(exitUsage, "WORDS is empty; give the words to search for")
		case r.Limit < 1 || r.Limit > search.MaxLimit:
			return exitWith(exitUsage, "--limit must be from 1 to %d; get further results with --offset", search.MaxLimit)
		case r.Offset < 0:
			return exitWith(exitUsage, "--offset must be 0 or more")
		}
		ctx := cmd.Context()
		return a.reading(ctx, args[0], view, func(c *workspace.Crawl) error {
			return a.indexing(ctx, c, func(x *search.Index) error {
				answer, err := workspace.Search(ctx, x, r)
				if err != nil {
					return err
				}
				if x.Info().Pages == 0 {
					a.notice("Note: %v.", workspace.ErrNothingToSearch)
				}
				return a.print(answer, func(p *tt.Printer) { printAnswer(p, r, answer, x.Info().Pages) })
			})
		})
	}
	return cmd
}

// shieldWords puts a space before each -word of a command that takes words, so that it is not read as flags. A
// flag's value, and a short flag that the command has, stay as they are.
func shieldWords(root *cobra.Command, args []string) []string {
	cmd, _, err := root.Find(args)
	if err != nil || cmd.Annotations[takesWords] == "" {
		return args
	}
	cmd.InitDefaultHelpFlag() // This also adds the inherited flags.
	args = slices.Clone(args)
	for i := 0; i < len(args); i++ {
		switch name, long := strings.CutPrefix(args[i], "--"); {
		case long:
			if f := cmd.Flags().Lookup(name); f != nil && f.NoOptDefVal == "" {
				i++
			}
		case strings.HasPrefix(name, "-") && (len(name) != 2 || cmd.Flags().ShorthandLookup(name[1:]) == nil):
			args[i] = " " + name
		}
	}
	return args
}
