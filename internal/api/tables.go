package api

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/api/ask"
	"github.com/crawlgauge/crawlgauge/internal/export"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

const browseTimeout = time.Minute

// TableView chooses rows of a table.
type TableView struct {
	View
	Table   string   `path:"table" doc:"The table's name."`
	Filter  []string `query:"filter,explode" doc:"A condition, as column:operator:value, such as status:ge:400. The operators are eq, ne, lt, le, gt, ge, has, lacks, starts, empty and set."`
	Search  string   `query:"search" doc:"A text to look for in the table's main columns."`
	Sort    string   `query:"sort" doc:"The column to sort by, after a minus for downwards."`
	Columns []string `query:"columns" doc:"Only these columns, in this order."`
}

func (v TableView) selection() ask.Selection {
	return ask.Selection{Table: v.Table, Search: v.Search, Sort: v.Sort, Filters: v.Filter, Columns: v.Columns}
}

func (v TableView) checkTable() error {
	if _, err := store.TableNamed(v.Table); err != nil {
		return newProblem(http.StatusNotFound, err.Error())
	}
	return nil
}

type rowsQuery struct {
	TableView
	Limit  int `query:"limit" default:"100" minimum:"1" maximum:"1000" doc:"The most rows to return."`
	Offset int `query:"offset" minimum:"0" doc:"How many rows to pass over."`
}

type exportQuery struct {
	TableView
	Format       string `query:"format" default:"csv" doc:"csv, jsonl, xlsx, parquet or screaming-frog."`
	SpecialCodes bool   `query:"special_codes" doc:"Put the reason, noindex or canonicalized in the status column where one applies."`
}

type tableList struct {
	Tables []ask.Table `json:"tables"`
}

func exportType(format string) string {
	switch format {
	case "jsonl":
		return "application/x-ndjson"
	case "xlsx":
		return "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
	case "parquet":
		return "application/vnd.apache.parquet"
	default:
		return "text/csv; charset=utf-8"
	}
}

func (s *server) tableRoutes() {
	var types []string
	for _, name := range export.FormatNames() {
		types = append(types, exportType(name))
	}
	handle(s, "GET /crawls/{crawl}/tables", "listTables", 0, "List a crawl's tables and their columns.",
		func(ctx context.Context, in *CrawlPath) (*tableList, error) {
			return read(ctx, s, View{CrawlPath: *in}, func(c *workspace.Crawl) (*tableList, error) {
				list := &tableList{}
				for _, t := range store.Tables(c.Lens.Extracted...) {
					list.Tables = append(list.Tables, ask.Describe(t))
				}
				return list, nil
			})
		})
	handle(s, "GET /crawls/{crawl}/tables/{table}", "getRows", 0, "Get a page of a table, filtered and sorted.", s.rows)
	handleFile(s, "GET /crawls/{crawl}/tables/{table}/export", "exportTable", "Download all matching rows of a table.", types, s.export)
	handle(s, "POST /crawls/{crawl}/sql", "queryCrawl", 0, "Query a crawl with SQL. It can change nothing, and reads only this crawl.", s.sql)
}

func (s *server) rows(ctx context.Context, in *rowsQuery) (rows *ask.Rows, err error) {
	if err := in.checkTable(); err != nil {
		return nil, err
	}
	browse := func(c *workspace.Crawl) (*ask.Rows, error) {
		return ask.Browse(ctx, c, in.selection(), in.Offset, in.Limit, browseTimeout)
	}
	if in.changesSettings() {
		return read(ctx, s, in.View, browse)
	}
	// The shelf keeps the index of the links from one page to the next.
	err = s.m.Shelf.Read(ctx, in.Crawl, in.Only, func(held *workspace.Held) (err error) {
		rows, err = browse(held.Crawl)
		return err
	})
	return rows, located("query", err)
}

func (s *server) export(ctx context.Context, in *exportQuery, begin beginFile) error {
	if err := in.checkTable(); err != nil {
		return err
	}
	format, err := export.Choose(in.Format, "")
	if err != nil {
		return invalid("query.format", err)
	}
	extension := slices.Concat(format.Extensions, []string{".csv"})[0]
	_, err = read(ctx, s, in.View, func(c *workspace.Crawl) (int, error) {
		q, err := in.selection().Query(c)
		if err != nil {
			return 0, err
		}
		q.SpecialCodes = in.SpecialCodes
		if err := format.Check(q); err != nil {
			return 0, invalid("query.format", err)
		}
		return format.Table(ctx, begin(c.ID+"-"+in.Table+extension, exportType(format.Name)), c.Crawl, q)
	})
	return err
}
