package reports_test

import (
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/apptest"
	"github.com/crawlgauge/crawlgauge/internal/browsertest"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func TestAnAppShellLeadsToARenderedCrawl(t *testing.T) {
	a := apptest.Start(t)
	a.Site("shop.test", sitetest.Pages{"/": {Title: "App", Body: `<main></main><nav><a href="/old"></a></nav><script>
		document.body.insertAdjacentHTML("beforeend", "<a href=/new></a>")
		document.title = "<img src=x> Tarn"; document.querySelector("main").append("Tents for hills"); basket.open()</script>`}})
	project := a.Project("shop.test")
	overview := get(t, a, "/crawls/"+a.Crawl(project))
	says(t, overview, ".report-partial", "This site needs rendering.", "crawlgauge crawl https://shop.test/ --max-rate 0 --render")
	if form := get(t, a, overview.Attr(".report-partial a", "href")); len(form.Find(`input[name="render"][checked]`)) != 1 {
		t.Errorf("%s does not have rendering switched on", form.Path)
	}

	browsertest.Need(t)
	rendered := "/crawls/" + a.Crawl(project, "render=true")
	if overview := get(t, a, rendered); len(overview.Find(".report-partial")) > 0 {
		t.Errorf("a rendered crawl says %q", overview.Text(".report-partial"))
	}
	entry := get(t, a, rendered+"/url?url=/")
	says(t, entry, ".tb-rendering", "Title App <img src=x> Tarn", "Words 0 3", "Canonical none the same")
	says(t, entry, ".tb-rendering + dl", "basket is not defined")
	links := get(t, a, rendered+"/tables/links?filter=rendered_only:eq:yes")
	if rows := links.Find("tbody tr"); len(rows) != 1 {
		t.Errorf("%d links are only rendered, want 1", len(rows))
	}
	says(t, links, "tbody", "/new")
}
