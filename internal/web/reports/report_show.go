package reports

import (
	"net/http"

	"github.com/crawlgauge/crawlgauge/internal/report"
	"github.com/crawlgauge/crawlgauge/internal/report/htmlreport"
	"github.com/crawlgauge/crawlgauge/internal/web/ui"
)

// view is a report's screen with what stands above it. Each of those may be nil.
type view struct {
	htmlreport.Screen
	Partial, Uncompared *remark
	Chooser             *chooser
	Unrendered          *unrendered
}

// unrendered says that the site needs rendering. Form is where to crawl it so.
type unrendered struct {
	*report.NeedsRendering
	Form string
}

// remark is a sentence and what to do about it.
type remark struct {
	Text string
	Next ui.Link
}

// draft is one request's view in the making.
type draft struct {
	view
	htmlreport.Screens
	crawl *ui.Crawl
}

func open(r *http.Request, c *ui.Crawl) (*draft, error) {
	read, err := reading(r.Context(), c.Held)
	if err != nil {
		return nil, err
	}
	o := &draft{Screens: read.Screens(addresses{c.Paths}), crawl: c}
	if c.PreviousError != nil {
		o.Uncompared = &remark{c.PreviousError.Error() + ", so there are no trends.", ui.Link{Text: "Choose another", Href: c.To("/changes")}}
	} else if read.Trends().Withheld() {
		o.Uncompared = &remark{"The two crawls did not cover the same ground, so no trends stand beside the figures.", ui.Link{Text: "See why", Href: c.To("/changes")}}
	}
	return o, nil
}

func (o *draft) page(s htmlreport.Screen) ui.Page {
	o.Screen = s
	p := o.crawl.Page(s.Title, "report", o.view)
	p.Lead = s.Lead
	return p
}

func (s screens) showReport(screen func(htmlreport.Screens) htmlreport.Screen) ui.CrawlHandler {
	return func(w http.ResponseWriter, r *http.Request, c *ui.Crawl) error {
		o, err := open(r, c)
		if err != nil {
			return err
		}
		return s.Show(w, r, o.page(screen(o.Screens)))
	}
}

func (s screens) showOverview(w http.ResponseWriter, r *http.Request, c *ui.Crawl) error {
	o, err := open(r, c)
	if err != nil {
		return err
	}
	if why := o.WhyPartial(); c.Running {
		o.Partial = &remark{"The crawl is still running. The figures are from up to half a minute ago.", ui.Link{Text: "To the project", Href: c.To("/project")}}
	} else if why != "" {
		o.Partial = &remark{why, ui.Link{Text: "Resume the crawl", Href: c.To("/resume")}}
	}
	if needs := o.NeedsRendering(); needs != nil {
		own, err := s.app.Crawl(r.Context(), c.CrawlID)
		if err != nil {
			return err
		}
		o.Unrendered = &unrendered{needs, ui.ProjectPath(own.Project) + "/crawl?render=true"}
	}
	p := o.page(o.Overview())
	p.Report = c.To("/report.html")
	p.Actions = []ui.Link{{Text: "Download the report", Href: p.Report}}
	return s.Show(w, r, p)
}

func (s screens) showCheck(w http.ResponseWriter, r *http.Request, c *ui.Crawl) error {
	o, err := open(r, c)
	if err != nil {
		return err
	}
	screen, known := o.Check(r.PathValue("check"))
	if !known {
		return ui.Refuse(http.StatusNotFound, "there is no check %q; a crawl’s findings list them all", r.PathValue("check"))
	}
	p := o.page(screen)
	if screen.Rows != "" {
		p.Actions = []ui.Link{{Text: "Filter and export", Href: screen.Rows}}
	}
	p.Trail = append(p.Trail, ui.Link{Text: "Findings", Href: c.To("/findings")})
	return s.Show(w, r, p)
}
