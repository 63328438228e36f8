package tools

import (
	"regexp"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/advise"
	"github.com/crawlgauge/crawlgauge/internal/setup"
)

// forScreens replaces the next steps that are the shell's by those of the screens.
var forScreens = strings.NewReplacer(
	"; --agent '*' shows their side", "; choose “Any other crawler” to see their side",
	" Give it with --from.", " Add the new rules to that file instead of replacing it.",
	"; crawlgauge explain says which", "; each URL’s page says which",
	"crawlgauge explain says more about each URL", "each URL’s page says more",
	"; crawlgauge robots check shows which", "; the problems in the file say which",
	"; crawlgauge list shows when each began", "",
	"give the live robots.txt with --against, and crawl with", "crawl with the live robots.txt and",
	" --host names the one that the file is for.", "",
	"; --log-host picks one", "",
	"; --verify tells real from fake", ", and no address was looked up to tell real from fake",
	"define some with --group or --group-by", "define some under URL groups",
	"; without --agent, robots test has a table of the main ones", "",
	"hidden by --hide", "hidden by the output filter",
	"outside the group of --only", "outside the chosen URL group",
	"leave out this or --format", "untick this, or choose XML",
	"what --changefreq and --priority set", "what the rules set",
	"since --base-url", "since the public address",
	"--changefreq ", "changefreq rule ",
	"--priority ", "priority rule ",
	"with --log-format", "as the log format",
	"give --log-format", "delete the log and upload it with its log format",
	"fit --log-format", "fit the log format",
	", say so with --named-by", ", check that site by its address",
	"to check one, run: crawlgauge sitemap check ", "to check one, give its URL: ",
	" To get past a password or a firewall here, give --user or --user-agent.", "",
)

var namedBy = regexp.MustCompile(` --named-by \S+$`)

// reword turns a sentence that names flags into one that names what the screens have.
func reword(text string) string {
	if !strings.Contains(text, "--") && !strings.Contains(text, "crawlgauge ") {
		return text
	}
	return setup.ByLabel(namedBy.ReplaceAllString(forScreens.Replace(text), ""))
}

func rewordAll(texts []string) []string {
	return each(texts, reword)
}

func rewordNotes(notes []advise.SimulationNote) []string {
	return each(notes, func(n advise.SimulationNote) string { return reword(n.Message) })
}

// each leaves items as they are, since results are kept and shared.
func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
