package assistant

import (
	"context"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/api/ask"
	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/excerpt"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// listed is the length of the lists in a summary.
const listed = 5

type listInput struct {
	Site  string `json:"site,omitempty" jsonschema:"Only crawls whose URL contains this text, such as a host."`
	Limit int    `json:"limit,omitempty" jsonschema:"The most crawls to list: 20, or up to 100."`
}

type crawlInput struct {
	Crawl string `json:"crawl" jsonschema:"The crawl's id."`
}

type findingsInput struct {
	Crawl  string `json:"crawl" jsonschema:"The crawl's id."`
	Check  string `json:"check" jsonschema:"A check's id from get_summary, such as title-missing."`
	Limit  int    `json:"limit,omitempty" jsonschema:"The most findings to list: 25, or up to 100."`
	Offset int    `json:"offset,omitempty" jsonschema:"How many findings to pass over."`
}

type findings struct {
	Check audit.Check `json:"check"`
	// Status tells a check that passed from one that could not run, and Note says why not.
	Status audit.Status `json:"status"`
	Note   string       `json:"note"`
	excerpt.List[audit.Finding]
}

type explainInput struct {
	Crawl string `json:"crawl" jsonschema:"The crawl's id."`
	URL   string `json:"url" jsonschema:"A URL or a path, also one that the crawl never saw."`
}

type compareInput struct {
	Old   string `json:"old" jsonschema:"The earlier crawl's id."`
	New   string `json:"new" jsonschema:"The later crawl's id."`
	Limit int    `json:"limit,omitempty" jsonschema:"The length of each list of URLs or findings: 5, or up to 50."`
}

type migrationInput struct {
	Crawl string `json:"crawl" jsonschema:"The id of a crawl that was made from a list."`
	Limit int    `json:"limit,omitempty" jsonschema:"The most URLs of each outcome: 5, or up to 50."`
}

func (s *server) reportTools() {
	add(s, reading("list_crawls", "List crawls", "List the stored crawls, newest first, with the ids that the other tools take."), s.list)
	add(s, reading("get_summary", "Summarise a crawl", "Get a crawl's health score from 0 to 100, the checks that found something by priority, and its "+
		"figures: levels, status codes, indexability, links, load times, titles and broken links. Read its hints first: they say where the crawl saw too little."), s.summary)
	add(s, reading("get_findings", "List a check's findings", "List the URLs on which one check found something, with the evidence, why it matters and how to fix it."), s.findings)
	add(s, reading("explain_url", "Explain a URL", "Say why a URL is in a crawl or missing from it, with its status, indexability, click path, "+
		"the pages that link to it, its redirects and its findings."),
		func(ctx context.Context, in explainInput) (*report.Explanation, error) {
			return read(ctx, s, in.Crawl, func(c *workspace.Crawl) (*report.Explanation, error) { return ask.Explain(ctx, c, in.URL, 2*listed) })
		})
	add(s, reading("compare_crawls", "Compare two crawls", "Show the figures, URLs and findings that changed between two crawls. Read its warnings first."), s.compare)
	add(s, reading("get_migration", "Check a migration", "Say what became of each old URL of a crawl that was made from a list: which are lost, "+
		"sent to the home page or kept out of search, and which take a temporary redirect or several."),
		func(ctx context.Context, in migrationInput) (*report.Migration, error) {
			return read(ctx, s, in.Crawl, func(c *workspace.Crawl) (*report.Migration, error) {
				return ask.Migration(ctx, c, within(in.Limit, listed, 50), "")
			})
		})
}

func (s *server) list(ctx context.Context, in listInput) (*excerpt.List[report.About], error) {
	listing, err := s.crawls.List(ctx)
	if err != nil {
		return nil, err
	}
	crawls := slices.DeleteFunc(listing.Crawls, func(c report.About) bool { return !strings.Contains(string(c.URL), strings.ToLower(in.Site)) })
	return &excerpt.List[report.About]{Total: len(crawls), Items: crawls[:min(len(crawls), within(in.Limit, 20, 100))]}, nil
}

func (s *server) summary(ctx context.Context, in crawlInput) (*report.Summary, error) {
	summary, err := read(ctx, s, in.Crawl, func(c *workspace.Crawl) (*report.Summary, error) { return report.Summarize(ctx, c.Crawl, listed) })
	if err != nil || summary.Audit == nil {
		return summary, err
	}
	summary.Audit.Checks = summary.Audit.Found()
	for i := range summary.Audit.Checks {
		summary.Audit.Checks[i].Examples = []audit.Finding{}
	}
	return summary, nil
}

func (s *server) findings(ctx context.Context, in findingsInput) (*findings, error) {
	check, err := audit.FindCheck(in.Check)
	if err != nil {
		return nil, err
	}
	audited, err := read(ctx, s, in.Crawl, func(c *workspace.Crawl) (*report.Audited, error) {
		return report.Audit(ctx, c.Crawl, report.AuditOptions{Check: check.ID})
	})
	if err != nil {
		return nil, err
	}
	found := &findings{Check: check, Status: audited.Checks[0].Status, Note: audited.Checks[0].Note}
	found.Total, found.Items = len(audited.Findings), []audit.Finding{}
	rest := audited.Findings[min(max(in.Offset, 0), found.Total):]
	for _, f := range rest[:min(len(rest), within(in.Limit, 25, 100))] {
		found.Items = append(found.Items, f.Finding)
	}
	return found, nil
}

func (s *server) compare(ctx context.Context, in compareInput) (*report.Comparison, error) {
	c, err := read(ctx, s, in.New, func(c *workspace.Crawl) (*report.Comparison, error) {
		return s.crawls.Compare(ctx, c, in.Old, report.CompareOptions{Listed: within(in.Limit, listed, 50)})
	})
	if err != nil {
		return nil, err
	}
	same := func(t report.Trend) bool { return t.Change == nil || *t.Change == 0 }
	c.Trends = slices.DeleteFunc(c.Trends, same)
	c.Checks = slices.DeleteFunc(c.Checks, func(t report.CheckTrend) bool { return same(t.Trend) && t.NewFindings+t.Fixed == 0 })
	return c, nil
}
