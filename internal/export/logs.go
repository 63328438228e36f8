package export

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/botload"
)

// LogTable is one list of what bots cost a server. Its columns are the fields that JSON has.
type LogTable struct {
	Name string
	// One of these returns a slice of structs, and so says what the table needs.
	rows    func(*botload.Result) any
	conduct func(*botload.Conduct) any
	crawl   func(*botload.CrawlJoin) any
}

func logTables() []LogTable {
	return []LogTable{
		{Name: "bots", rows: func(r *botload.Result) any { return r.Bots }},
		{Name: "other_bots", rows: func(r *botload.Result) any { return r.OtherBots.Items }},
		{Name: "purposes", rows: func(r *botload.Result) any { return r.Purposes }},
		{Name: "hours", rows: func(r *botload.Result) any { return r.Hours }},
		{Name: "days", rows: func(r *botload.Result) any { return r.Days }},
		{Name: "hours_of_day", rows: func(r *botload.Result) any { return r.HoursOfDay }},
		{Name: "groups", rows: func(r *botload.Result) any { return r.Groups.Items }},
		{Name: "parameters", rows: func(r *botload.Result) any { return r.Parameters.Items }},
		{Name: "statuses", rows: func(r *botload.Result) any { return r.Statuses }},
		{Name: "hosts", rows: func(r *botload.Result) any { return r.Hosts.Items }},
		{Name: "urls", rows: func(r *botload.Result) any { return r.URLs.Items }},
		{Name: "files", rows: func(r *botload.Result) any { return r.Files }},
		{Name: "rule_breakers", conduct: brokenRules},
		{Name: "delay_breakers", conduct: func(c *botload.Conduct) any { return c.Delay }},
		{Name: "non_indexable", crawl: func(c *botload.CrawlJoin) any { return c.Reasons }},
		{Name: "unknown_kinds", crawl: func(c *botload.CrawlJoin) any { return c.UnknownKinds }},
		{Name: "bot_only_urls", crawl: func(c *botload.CrawlJoin) any { return c.OnlyBots.Items }},
		{Name: "unvisited", crawl: func(c *botload.CrawlJoin) any { return c.Unvisited.Items }},
		{Name: "unvisited_by_googlebot", crawl: func(c *botload.CrawlJoin) any { return c.UnvisitedByGoogle.Items }},
		{Name: "levels", crawl: func(c *botload.CrawlJoin) any { return c.Levels }},
	}
}

// brokenRules has a row for each bot and each rule that it went against.
func brokenRules(c *botload.Conduct) any {
	type row struct {
		Name     string           `json:"name"`
		Identity botload.Identity `json:"identity"`
		Fake     bool             `json:"fake"`
		Standing botload.Standing `json:"standing"`
		Group    string           `json:"group"`
		botload.BrokenRule
		Of int64 `json:"of_requests"`
	}
	var rows []row
	for _, d := range c.Disallow {
		for _, rule := range d.Rules {
			rows = append(rows, row{d.Name, d.Identity, d.Fake, d.Standing, d.Group, rule, d.Of})
		}
	}
	return rows
}

// LogTableNames lists the tables of logs.
func LogTableNames() (names []string) {
	for _, t := range logTables() {
		names = append(names, t.Name)
	}
	return names
}

// FindLogTable returns the table with a name.
func FindLogTable(name string) (LogTable, error) {
	for _, t := range logTables() {
		if strings.EqualFold(t.Name, strings.ReplaceAll(name, "-", "_")) {
			return t, nil
		}
	}
	return LogTable{}, fmt.Errorf("logs have no table %q; choose one of %s", name, strings.Join(LogTableNames(), ", "))
}

// Check reports why the table cannot be written from logs with or without a crawl and a robots.txt.
func (t LogTable) Check(crawl, robots bool) error {
	switch {
	case t.crawl != nil && !crawl:
		return fmt.Errorf("the table %s needs a crawl of the site; add --crawl CRAWL", t.Name)
	case t.conduct != nil && !crawl && !robots:
		return fmt.Errorf("the table %s needs a robots.txt; add --robots-file FILE, or --crawl with a crawl that found one", t.Name)
	default:
		return nil
	}
}

// Omitted counts the rows that the result knows of and does not hold, which happens past its bounds on memory.
func (t LogTable) Omitted(r *botload.Result) int {
	omitted := map[string]int{
		"other_bots": r.OtherBots.Total - len(r.OtherBots.Items), "groups": r.Groups.Total - len(r.Groups.Items),
		"parameters": r.Parameters.Total - len(r.Parameters.Items), "hosts": r.Hosts.Total - len(r.Hosts.Items),
		"urls": r.URLs.Total - len(r.URLs.Items),
	}
	if r.Crawl != nil {
		omitted["bot_only_urls"] = r.Crawl.OnlyBots.Total - len(r.Crawl.OnlyBots.Items)
	}
	return omitted[t.Name]
}

// LogTable writes a table of logs and returns the number of rows.
func (f Format) LogTable(ctx context.Context, w io.Writer, r *botload.Result, t LogTable) (int, error) {
	switch {
	case t.rows != nil:
		return f.Records(ctx, w, t.Name, t.rows(r))
	case t.conduct != nil && r.Conduct != nil:
		return f.Records(ctx, w, t.Name, t.conduct(r.Conduct))
	case t.crawl != nil && r.Crawl != nil:
		return f.Records(ctx, w, t.Name, t.crawl(r.Crawl))
	default:
		return 0, t.Check(false, false)
	}
}
