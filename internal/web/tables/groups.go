package tables

import (
	"context"
	"net/http"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/export"
	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/report/htmlreport"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// groupsListed is how many of the largest groups the screen shows. The groups table has all.
const groupsListed = 100

type groupsView struct {
	Editor editor
	Heads  []head
	Groups []group
	Total  int
	All    string
	// Uncompared says that there is an earlier crawl, but that trends would mislead.
	Uncompared bool
}

type group struct {
	Name, Reports string
	Figures       []groupFigure
}

type groupFigure struct {
	Value cell
	Trend htmlreport.Trend
}

// groupColumn is a column of the groups table, with the pages that it counts unless they are no one query.
type groupColumn struct {
	name  string
	up    report.Direction
	pages *store.Query
}

func groupColumns() []groupColumn {
	pages := store.From("pages")
	return []groupColumn{
		{"pages", report.UpIsNeutral, &pages},
		{"indexable", report.UpIsGood, new(pages.With("indexable", store.Eq, true))},
		{"redirects", report.UpIsNeutral, new(pages.With("redirect_to", store.Set, ""))},
		{"errors", report.UpIsBad, new(pages.With("error", store.Eq, true))},
		{"skipped", report.UpIsNeutral, new(pages.With("state", store.Eq, "skipped"))},
		{name: "mean_level"}, {name: "mean_inlinks"}, {name: "mean_words"}, {name: "mean_load_ms"},
	}
}

func (s screens) groups(w http.ResponseWriter, r *http.Request, c *ui.Crawl) error {
	return s.showGroups(w, r, c, editor{
		Rules: strings.Join(c.Values.Get("group"), "\n"), Hide: strings.Join(c.Values.Get("hide"), "\n"), Template: string(c.Setup.GroupBy),
	})
}

func (s screens) showGroups(w http.ResponseWriter, r *http.Request, c *ui.Crawl, e editor) error {
	v, err := workspace.Remember(c.Held, "tables/groups", func() (groupsView, error) { return loadGroups(r.Context(), c) })
	if err != nil {
		return err
	}
	e.Action, e.Running = ui.Paths{CrawlID: c.CrawlID}.To("/groups"), c.Running
	v.Editor = e
	p := c.Page("URL groups", "groups-screen", v)
	p.Lead = "Compare the parts of the site, such as products, categories and blog, or limit every report to one of them."
	if e.wrong() {
		p.Status = http.StatusUnprocessableEntity
	}
	return s.Show(w, r, p)
}

func loadGroups(ctx context.Context, c *ui.Crawl) (v groupsView, err error) {
	if c.Lens.Groups == nil {
		return v, nil
	}
	q, columns := store.From("groups").Showing("name"), groupColumns()
	for _, column := range columns {
		q.Columns = append(q.Columns, column.name)
	}
	now, err := c.Browse(ctx, q, 0, groupsListed)
	if err != nil {
		return v, err
	}
	v.Total, v.All = now.Total, address(c.Paths, store.From("groups"))
	v.Uncompared = c.Previous != nil && (!c.Complete() || !c.Previous.Complete())
	earlier, err := earlierGroups(ctx, c, q, !v.Uncompared)
	for _, column := range now.Columns[1:] {
		v.Heads = append(v.Heads, head{Text: label(column.Name), Help: help(column.Help)})
	}
	for _, row := range now.Rows {
		name := export.Plain(store.Text, row[0])
		g := group{Name: termtext.Fit(name, chipWidth), Reports: c.To("", "only", name)}
		for i, column := range columns {
			f := groupFigure{Value: cellOf(c, q.Table, now.Columns[i+1], row[i+1])}
			if column.pages != nil && row[i+1] != int64(0) {
				f.Value.Href = address(c.Paths, column.pages.With("group_name", store.Eq, name))
			}
			if then, known := earlier(name); known {
				f.Trend = trendOf(column, then[i+1], row[i+1])
			}
			g.Figures = append(g.Figures, f)
		}
		v.Groups = append(v.Groups, g)
	}
	return v, err
}

// earlierGroups finds a group's row in the compared crawl. One that it surely lacks counts as empty.
func earlierGroups(ctx context.Context, c *ui.Crawl, q store.Query, sound bool) (func(name string) ([]any, bool), error) {
	rows, whole := map[string][]any{}, false
	find := func(name string) ([]any, bool) {
		if row, found := rows[name]; found {
			return row, true
		}
		return make([]any, len(q.Columns)), whole
	}
	if c.Previous == nil || !sound {
		return find, nil
	}
	then, err := c.Previous.Browse(ctx, q, 0, store.MaxLimit)
	if err != nil {
		return find, err
	}
	for _, row := range then.Rows {
		rows[export.Plain(store.Text, row[0])] = row
	}
	whole = len(rows) == then.Total
	return find, nil
}

// trendOf follows the counts. The means move with them, and would only crowd the table.
func trendOf(column groupColumn, then, now any) htmlreport.Trend {
	before, _ := then.(int64)
	after, _ := now.(int64)
	return ui.CountTrend(column.up, after-before)
}
