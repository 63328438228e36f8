package terminal

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/mapgen"
	tt "github.com/crawlgauge/crawlgauge/internal/termtext"
)

// SitemapGenerated prints what went into the sitemaps, what did not, and where the files belong.
func SitemapGenerated(p *tt.Printer, r *mapgen.Generated) {
	v := view{p, cmp.Or(r.Sitemaps[0].CrawledAs, r.Sitemaps[0].Base.Origin())}
	listed := tt.Count(r.URLs, "URL")
	if r.Images > 0 {
		listed += ", " + tt.Count(r.Images, "image")
	}
	if r.Alternates > 0 {
		listed += ", " + tt.Count(r.Alternates, "alternate")
	}
	if r.Written {
		p.Line(tt.Styled(tt.Green, "Listed "+listed+"."))
	} else {
		p.Line(tt.Styled(tt.Yellow, "Would list "+listed+". No sitemap was written."))
	}
	for _, warning := range r.Warnings {
		p.Paragraph(0, tt.Yellow, warning)
	}
	v.sitemapLeftOut(r.LeftOut)
	v.sitemapLastmods(r)
	kinds := make([]string, len(r.Kinds))
	for i, k := range r.Kinds {
		kinds[i] = tt.Number(k.Count) + " " + string(k.Kind)
	}
	if len(r.Pages.Items) == 0 {
		p.Heading("Kinds of page", "--explain lists each")
	} else {
		p.Heading("Kinds of page", "")
	}
	p.Paragraph(2, tt.Plain, strings.Join(kinds, ", "))
	view{p, r.Sitemaps[0].Base.Origin()}.sitemapPages(r.Pages)
	for _, s := range r.Sitemaps {
		v.hostSitemap(s)
	}
}

func (v view) sitemapLeftOut(leftOut []mapgen.LeftOut) {
	if len(leftOut) == 0 {
		return
	}
	v.Heading("Left out", "")
	var rows [][]tt.Cell
	for _, l := range leftOut {
		rows = append(rows, []tt.Cell{tt.Figure(l.Count), tt.Text(l.Meaning), tt.Styled(tt.Dim, v.url(l.Examples[0]))})
		for _, u := range l.Examples[1:] {
			rows = append(rows, []tt.Cell{{}, {}, tt.Styled(tt.Dim, v.url(u))})
		}
	}
	v.Table(2, rows)
}

func (v view) sitemapLastmods(r *mapgen.Generated) {
	remark := ""
	if r.Previous != "" {
		remark = "compared with " + r.Previous
	}
	v.Heading("lastmod", remark)
	var rows [][]tt.Cell
	for _, source := range []struct {
		count int
		text  string
	}{
		{r.Lastmod.Kept, "kept, as the main text is unchanged"},
		{r.Lastmod.Page, "from the page's own modified date"},
		{r.Lastmod.Header, "from Last-Modified"},
		{r.Lastmod.ChangedUndated, "none: the main text changed, and no date says when"},
		{r.Lastmod.DeployStamp, "none: nearly all pages state one date, which is a deployment's"},
		{r.Lastmod.NoDate, "none: the page states no credible date"},
	} {
		if source.count > 0 {
			rows = append(rows, []tt.Cell{tt.Figure(source.count), tt.Text(source.text)})
		}
	}
	v.Table(2, rows)
}

func (v view) sitemapPages(pages mapgen.SitemapPages) {
	if len(pages.Items) == 0 {
		return
	}
	remark := ""
	if len(pages.Items) < pages.Total {
		remark = fmt.Sprintf("the first %s of %s; --limit 0 lists all", tt.Number(len(pages.Items)), tt.Number(pages.Total))
	}
	v.Heading("Pages", remark)
	rows := [][]tt.Cell{nil}
	for _, title := range []string{"KIND", "WHY", "CHANGEFREQ", "PRIORITY", "LASTMOD", "URL"} {
		rows[0] = append(rows[0], tt.Styled(tt.Bold, title))
	}
	for _, p := range pages.Items {
		rows = append(rows, []tt.Cell{
			tt.Text(string(p.Kind)), tt.Styled(tt.Dim, tt.Fit(p.Evidence, textWidth)), tt.Text(cmp.Or(p.Changefreq, "-")),
			tt.Text(cmp.Or(p.Priority, "-")), tt.Text(cmp.Or(p.Lastmod, "-")), tt.Text(v.url(p.URL)),
		})
	}
	v.Table(2, rows)
}

func (v view) hostSitemap(s mapgen.HostSitemap) {
	remark := tt.Count(s.URLs, "URL")
	if s.URLsBefore > 0 {
		remark += fmt.Sprintf("; it had %s, of which %s dropped out", tt.Number(s.URLsBefore), tt.Number(s.URLsLost))
	}
	v.Heading(s.Base.Host(), remark)
	if s.CrawledAs != "" {
		v.Paragraph(2, tt.Plain, fmt.Sprintf("The pages of %s are listed under %s.", s.CrawledAs, s.Base.Origin()))
	}
	var rows [][]tt.Cell
	for _, f := range s.Files {
		rows = append(rows, []tt.Cell{tt.Text(f.Path), {Text: tt.Bytes(f.Bytes), Right: true}})
	}
	v.Table(2, rows)
	switch {
	case len(s.Files) == 0:
		v.Paragraph(2, tt.Plain, fmt.Sprintf("It would go in the folder %s, to be served at %s", s.Dir, s.Base))
	case len(s.RobotsLines) == 0:
		v.Paragraph(2, tt.Plain, "To be served at "+string(s.Base))
	default:
		v.Paragraph(2, tt.Plain, fmt.Sprintf("To be served at %s, with this in %s/robots.txt:", s.Base, s.Base.Origin()))
	}
	for _, line := range s.RobotsLines {
		v.Line(tt.Styled(tt.Bold, line))
	}
}
