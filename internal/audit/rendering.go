package audit

import (
	"fmt"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

func renderingChecks() []Check {
	return []Check{
		{
			ID: "render-failed", Severity: Warning, Title: "Page could not be rendered",
			Why:   "The server answered, but the browser could not finish the page, so this audit cannot judge its content. Visitors and Google may fare no better.",
			Fix:   "Open the page in a browser, and look for a script that never ends, fills the memory or reloads the page. If it works there, the crawling machine may have been too busy: crawl it again.",
			logic: onRow(wentToBrowser, renderFailed),
		},
		{
			ID: "render-blocked", Severity: Warning, Title: "robots.txt blocks a script or data that the page loads",
			Why:   "Google obeys robots.txt for all that a page's scripts ask for. It then sees the page without whatever those files would have added.",
			Fix:   "If the file adds text or links, narrow the Disallow line named in the evidence, or add an Allow line for it. A request for a basket or a login can stay blocked.",
			logic: onRendered(reportMissed((*run).keptByRobots)),
		},
		{
			ID: "render-request-failed", Severity: Warning, Title: "Script or data that the page loads is broken",
			Why:   "A script asked the site for a file or for data and got an error, so a part of the page may be missing, for visitors and for search engines alike.",
			Fix:   "Open the page with the browser's network panel and find the request in the evidence. Put the file back, mend the service or remove the call.",
			logic: onRendered(reportMissed((*run).failedToLoad)),
		},
		{
			ID: "render-changes-title", Severity: Warning, Title: "JavaScript sets or changes the title",
			Why:   "Link previews, AI assistants and many search engines run no scripts, and show the title in the HTML. Google may show either.",
			Fix:   "Have the server write the final title into the HTML.",
			logic: onRenderedContent(func(r *run, d *document) { r.reportChanged(d, d.facts.Rendering.Raw.Title, d.Title) }),
		},
		{
			ID: "render-changes-canonical", Severity: Warning, Title: "JavaScript sets or changes the canonical",
			Why:   "Google reads the canonical before and after it runs the scripts, and may pick either if they differ. Robots that run no scripts see only the one in the HTML.",
			Fix:   "Have the server write the final canonical into the HTML, and let no script touch it. If only a script can know it, leave it out of the HTML.",
			logic: onRendered(canonicalChanged),
		},
		{
			ID: "render-changes-directives", Severity: Warning, Title: "JavaScript adds or removes a noindex or nofollow",
			Why:   "Google need not run the scripts of a page whose HTML says noindex, so removing it by script does not get the page listed. What a script adds counts only for the robots that run scripts.",
			Fix:   "Have the server send the final robots instructions. A noindex that a script adds to an app's “not found” page is right, and can stay.",
			logic: directivesChanged,
		},
		{
			ID: "js-redirect", Severity: Warning, Title: "Page redirects with JavaScript",
			Why: "Only a browser that loads the page and runs its script moves on. Google follows late, and robots that run no scripts stay on the old URL.",
			Fix: "Replace the script with a 301 redirect on the server, and link to the new URL directly.",
			logic: onRow(wentToBrowser, func(r *run, row *urlRow) {
				if row.Flags.Has(page.ScriptRedirect) && row.Redirect != 0 {
					r.reportLinked(row, "answers %d, then a script sends the browser to %s", row.Status, r.rows[row.Redirect].URL)
				}
			}),
		},
		{
			ID: "render-changes-description", Severity: Notice, Title: "JavaScript sets or changes the description",
			Why:   "Link previews and search engines that run no scripts show the description in the HTML, or none.",
			Fix:   "Have the server write the final description into the HTML.",
			logic: onRenderedContent(func(r *run, d *document) { r.reportChanged(d, d.facts.Rendering.Raw.Description, d.Description) }),
		},
		{
			ID: "render-only-links", Severity: Notice, Title: "Links exist only after JavaScript has run",
			Why:   "Google finds such links later, and robots that run no scripts never do. A page to which no other link leads is hidden from them.",
			Fix:   "Have the server write menus, lists and pagination into the HTML as <a href> links.",
			logic: onRenderedContent(linksAdded),
		},
		{
			ID: "render-only-content", Severity: Notice, Title: "Most of the text exists only after JavaScript has run",
			Why:        "Google reads such text later, and only if the scripts work for it. Many other search engines and AI assistants never read it.",
			Fix:        "Turn on server-side rendering or pre-rendering for the text by which the page should be found.",
			Thresholds: []Threshold{{"render-only-content", 50, "percent"}},
			logic:      onRenderedContent(textAdded),
		},
		{
			ID: "render-unsettled", Severity: Notice, Title: "Page was still loading when its time ran out",
			Why: "The page kept loading or changing, and was read as it stood, so this audit may lack some of its text and links. Search engines do not wait for ever either.",
			Fix: "Look in the browser's network panel for requests that are slow or never stop. If the page is only slow, crawl with a longer --render-timeout.",
			logic: onRendered(func(r *run, d *document) {
				if rendering := d.facts.Rendering; rendering.Unsettled {
					r.report(d.urlRow, "still busy after %s; read with %s of main text", termtext.Millis(float64(rendering.Millis)), termtext.Count(int(d.Words), "word"))
				}
			}),
		},
		{
			ID: "js-error", Severity: Notice, Title: "Script stops with an error",
			Why: "A script ends at its first uncaught error, so whatever it would have shown or done next is missing.",
			Fix: "Open the page with the browser's console, and mend the script named in the evidence. The crawl loads no trackers, so an error that names one may not happen to visitors.",
			logic: onRendered(func(r *run, d *document) {
				if errors := d.facts.Rendering.Errors; len(errors) > 0 {
					r.report(d.urlRow, "%s%s", ErrorText(errors[0]), andOthers(len(errors)-1))
				}
			}),
		},
	}
}

// onRendered is onPage for the pages that answered 200 and were read in a browser.
func onRendered(judge func(*run, *document)) func(*run) {
	return onPage(func(d *document) bool { return d.facts.Rendering != nil && servesPage(d.urlRow) }, judge)
}

// onRenderedContent is onRendered for the pages whose content counts.
func onRenderedContent(judge func(*run, *document)) func(*run) {
	return onPage(func(d *document) bool { return d.facts.Rendering != nil && d.content }, judge)
}

func wentToBrowser(row *urlRow) bool {
	return row.Flags.Has(page.Rendered|page.ScriptRedirect) || row.Reason == page.RenderFailed
}

func renderFailed(r *run, row *urlRow) {
	if row.Reason == page.RenderFailed {
		r.report(row, "answers %d, but could not be rendered: %s", row.Status, row.Detail)
	}
}

// ErrorText shows a script's error and where it arose, in a line.
func ErrorText(e page.ScriptError) string {
	message, _, _ := strings.Cut(e.Message, "\n")
	text := quote(message)
	if e.Source != "" {
		text += " in " + termtext.Fit(e.Source, 2*quoteWidth)
	}
	if e.Line > 0 {
		text += fmt.Sprint(" at line ", e.Line)
	}
	return text
}
