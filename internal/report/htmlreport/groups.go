package htmlreport

import "github.com/crawlgauge/crawlgauge/internal/report"

func (b *builder) groups() part {
	p := part{ID: "groups", Title: "URL groups", Lead: "The same figures for each group of pages. Findings count for the group of the URL at fault."}
	groups, name, rest := b.analyses.Groups, "Group", export("groups")
	if groups.Total == 0 {
		if groups = b.analyses.Directories; groups.Total < 2 {
			return part{}
		}
		name, rest = "Directory", rest+" --group-by first-directory"
		p.Title, p.Lead = "Sections of the site", "Pages by their first directory. Findings count for the section of the URL at fault."
	}
	p.Tables = []*table{
		fill(b, table{
			Title: "Pages and findings", Total: groups.Total, Rest: rest,
			Columns: heads(name, "Pages", "Indexable", "2xx", "3xx", "4xx", "5xx", "Failed", "Errors", "Warnings", "Notices"),
		}, groups.Items, func(g report.GroupBreakdown) row {
			s, f, cells := g.Statuses, g.Findings, row{text(clip(g.Name, nameLength))}
			for _, n := range []int{g.Pages, g.Indexable, s.Success, s.Redirect, s.ClientError, s.ServerError, s.Failed, f.Errors, f.Warnings, f.Notices} {
				cells = append(cells, number(n))
			}
			return cells
		}),
		fill(b, table{
			Title: "Depth, links and speed", Total: groups.Total, Rest: rest,
			Columns: heads(name, "Mean level", "Deepest", "Mean link score", "Internal links", "External links", "Median load", "90% within"),
		}, groups.Items, func(g report.GroupBreakdown) row {
			deepest, median, most := unknown(), unknown(), unknown()
			if len(g.Levels) > 0 {
				deepest = number(g.Levels[len(g.Levels)-1].Level)
			}
			if g.Load != nil {
				median, most = duration(g.Load.P50), duration(g.Load.P90)
			}
			return row{
				text(clip(g.Name, nameLength)), decimal(g.MeanLevel), deepest, decimal(g.MeanLinkScore),
				number(g.InternalLinks), number(g.ExternalLinks), median, most,
			}
		}),
	}
	return p
}
