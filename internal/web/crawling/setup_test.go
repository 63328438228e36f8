package crawling_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crawlgauge/crawlgauge/internal/apptest"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

const hostile = `</textarea>"'><script>alert(1)</script>`

// lab is the app with one project, whose site is a chain of ten pages.
type lab struct {
	*apptest.App
	t             *testing.T
	site          *sitetest.Site
	project, path string
}

func newLab(t *testing.T, settings ...string) *lab {
	t.Parallel()
	l := &lab{App: apptest.Start(t), t: t}
	pages := sitetest.Pages{"/": {Links: []string{"/1"}}, "/9": {}}
	for n := 1; n < 9; n++ {
		pages[fmt.Sprint("/", n)] = sitetest.Page{Title: strconv.Itoa(n), Links: []string{fmt.Sprint("/", n+1)}}
	}
	l.site, l.project = l.Site("shop.test", pages), l.Project("shop.test", settings...)
	l.path = "/projects/" + l.project + "/crawl"
	return l
}

// submit sends a page's form with some fields changed, given as names and values in turn.
func (l *lab) submit(page apptest.Answer, changes ...string) apptest.Answer {
	return l.Post(page.Path, changed(page, changes...))
}

func changed(page apptest.Answer, changes ...string) url.Values {
	fields := page.Fields("main form")
	for i := 0; i < len(changes); i += 2 {
		fields.Set(changes[i], changes[i+1])
	}
	return fields
}

// settle waits until the latest run, which an answer has started, has ended or is paused.
func (l *lab) settle(answer apptest.Answer) *projects.Run {
	l.t.Helper()
	if answer.Status != http.StatusOK {
		l.t.Fatalf("status %d: %s", answer.Status, answer.Text(".problem, .callout"))
	}
	runs, err := l.Manager.Runs(l.t.Context(), projects.RunFilter{Limit: 1})
	must(l.t, err)
	run, err := l.Manager.Wait(l.t.Context(), runs.Items[0].ID)
	must(l.t, err)
	return run
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func contains(t *testing.T, text, want string) {
	t.Helper()
	if !strings.Contains(text, want) {
		t.Errorf("%q lacks %q", text, want)
	}
}

func TestEverySettingHasAFieldWithItsHelpAsTooltip(t *testing.T) {
	l := newLab(t)
	page := l.Get(l.path)
	for _, s := range setup.Settings() {
		field := fmt.Sprintf(".field:has([name=%q]) ", s.Name)
		equal(t, s.Name, page.Text(field+"[role=tooltip]"), s.Help)
		equal(t, s.Name, page.Text(field+"> label[id]"), s.Label)
	}
	equal(t, "the first fields", page.Attr(".setup-first [name]", "name"), "url\nmax-pages")
	equal(t, "the open topics", page.Text("details[open] .name"), "Pace")
}

func TestMistakesStandBesideTheirFieldsAndAllIsKept(t *testing.T) {
	l := newLab(t)
	sent := changed(l.Get(l.path), "max-pages", "many", "start", "https://other.test/", "name", hostile, "exclude", "/cart\n/*.pdf$",
		"robots-file", "\nUser-agent: *\n"+hostile, "subdomains", "true", "ignore", "robots", "group-by", "host")
	sent["hide"], sent["user-agent"] = []string{"/tag/", "noindex"}, []string{"", "mine/1.0"}
	page := l.Post(l.path, sent)
	equal(t, "status", page.Status, http.StatusUnprocessableEntity)
	equal(t, "the fields", page.Fields("main form"), sent)
	equal(t, "wrong fields", page.Attr("[aria-invalid]", "name"), "max-pages\nstart")
	equal(t, "the focus", page.Attr("[autofocus]", "name"), "max-pages")
	contains(t, page.Text("details[open] .field:has([name=start]) .problem"), "add “Sister domains” other.test")
	equal(t, "scripts", len(page.Find("main script")), 0)
	equal(t, "requests", len(l.site.Requests()), 0)
}

func TestTheNextCrawlStartsFromTheLastSetupWithoutItsComparison(t *testing.T) {
	l := newLab(t)
	first := l.settle(l.submit(l.Get(l.path), "max-pages", "3", "exclude", " /a\r\n\r\n/b\r\n", "name", "First"))
	equal(t, "pages", first.Pages, 3)
	second := l.settle(l.submit(l.Get(l.path + "?previous=" + first.Crawl)))
	crawl, err := l.Manager.Crawl(t.Context(), second.Crawl)
	must(t, err)
	equal(t, "compared with", crawl.Previous, first.Crawl)
	fields := l.Get(l.path).Fields("main form")
	equal(t, "prefilled", []string{fields.Get("max-pages"), fields.Get("exclude"), fields.Get("previous"), fields.Get("name")}, []string{"3", "/a\n/b", "", ""})
}

func TestNoFieldTakesAPathOnTheServer(t *testing.T) {
	l := newLab(t)
	path, err := l.Manager.Workspace.PathOf(l.Crawl(l.project))
	must(t, err)
	page := l.submit(l.Get(l.path), "previous", path, "timeout", "soon")
	equal(t, "wrong fields", page.Attr("[aria-invalid]", "name"), "timeout\nprevious")
	contains(t, page.Text("#set-previous-problem"), "not one of this project's crawls")
	contains(t, l.submit(l.Get(l.path), "group", "@"+path).Text("#set-group-problem"), "has no name")
}

func TestAListAndRobotsTxtCanBeUploaded(t *testing.T) {
	l := newLab(t)
	fields := changed(l.Get(l.path))
	upload := func(list, robots string) apptest.Answer {
		return l.Post(l.path, fields, apptest.File{Field: "upload-list", Name: "urls.csv", Contents: list},
			apptest.File{Field: "upload-robots-file", Name: "robots.txt", Contents: robots})
	}
	const list = "\ufeffTitle,URL\r\nTwo,https://shop.test/2\r\nFive,https://shop.test/5\r\nSix,https://shop.test/6\r\n"
	page := upload(list, strings.Repeat("# long\n", 200_000))
	contains(t, page.Text("#set-robots-file-problem"), "robots.txt")
	contains(t, page.Fields("main form").Get("list"), "Five,https://shop.test/5")
	contains(t, upload("", "#").Text("#set-list-problem"), "urls.csv is empty")

	var utf16 strings.Builder
	for _, r := range "User-agent: *\r\nDisallow: /6\r\n" {
		utf16.WriteString(string(r) + "\x00")
	}
	page = upload(list, "\xff\xfe"+utf16.String())
	contains(t, page.Text("#set-robots-file-problem"), "The file robots.txt is not saved as UTF-8")
	equal(t, "pages once it is sent again", l.settle(l.submit(page)).Pages, 2)
	contains(t, upload(list, "Dear Ann,\nhere it is.").Text("#set-robots-file-problem"), "is no robots.txt")
	equal(t, "pages with a sound file", l.settle(upload(list, "\ufeffUser-agent: *\r\nDisallow: /6\r\n")).Pages, 2)
}

func TestSecretsAreKeptButNeverSentBack(t *testing.T) {
	l := newLab(t)
	hidden := func(page apptest.Answer) apptest.Answer {
		t.Helper()
		if strings.Contains(page.Body, "s3cret") {
			t.Error("the page holds a secret")
		}
		return page
	}
	saved := func(want ...string) {
		t.Helper()
		values, err := l.Manager.Access(t.Context(), l.project)
		must(t, err)
		var got []string
		for _, name := range []string{"user", "header", "cookie"} {
			got = append(got, strings.Join(values.Get(name), "|"))
		}
		equal(t, "saved", got, want)
	}
	page := hidden(l.submit(l.Get(l.path), "user", "ann", "password-user", "s3cret", "header", "X-Key: s3cret\nDNT: 1", "cookie", "id=s3cret", "max-pages", "x"))
	page = hidden(l.submit(page, "max-pages", "y"))
	l.settle(l.submit(page, "max-pages", "1"))
	saved("ann:s3cret", "DNT: 1|X-Key: s3cret", "id=s3cret")

	page = hidden(l.Get(l.path))
	contains(t, page.Text(".field:has([name=user]) small"), "stored")
	l.settle(l.submit(page, "header", ""))
	saved("ann:s3cret", "X-Key: s3cret", "id=s3cret")

	contains(t, l.submit(page, "user", "bob").Text("#set-user-problem"), "has no password")
	contains(t, l.submit(page, "url", "https://other.test/").Text("#set-user-problem, #set-url-problem"), "site")
	page = hidden(l.submit(page, "remove-user", "on", "remove-header", "on", "max-pages", "x"))
	l.settle(l.submit(page, "max-pages", "1"))
	saved("", "DNT: 1", "id=s3cret")

	page = hidden(l.submit(l.Get(l.path), "url", "https://eve:s3cret@shop.test/", "max-pages", "x"))
	l.settle(l.submit(page, "max-pages", "1"))
	saved("eve:s3cret", "DNT: 1", "id=s3cret")
}

func TestAMistypedSecretCanBeTypedAnew(t *testing.T) {
	l := newLab(t)
	page := l.submit(l.Get(l.path), "header", "X-Key: s3cret\nBearer s3cret", "max-pages", "1")
	contains(t, page.Text("#set-header-problem"), "Type it anew")
	if strings.Contains(page.Body, "s3cret") {
		t.Error("the page holds a secret")
	}
	l.settle(l.submit(page, "header", "Authorization: Bearer s3cret"))
	values, err := l.Manager.Access(t.Context(), l.project)
	must(t, err)
	equal(t, "headers", values.Get("header"), []string{"X-Key: s3cret", "Authorization: Bearer s3cret"})
}

func TestTheFormListsTheThresholds(t *testing.T) {
	l := newLab(t)
	contains(t, l.Get(l.path).Text(".field:has([name=threshold]) li"), "title-long-px=561")
}

func TestTooFewCreditsAreRefusedAtThePageLimit(t *testing.T) {
	l := newLab(t)
	equal(t, "credits while they are off", l.Get(l.path).Text("#credits"), "")
	must(t, l.Manager.SetCredits(t.Context(), true))
	must(t, l.Manager.Grant(t.Context(), 1200, ""))
	page := l.submit(l.Get(l.path), "max-pages", "5000")
	contains(t, page.Text("#credits"), "1,200 page credits")
	contains(t, page.Text("#set-max-pages-problem"), "Too few page credits")
	equal(t, "pages", l.settle(l.submit(page, "max-pages", "1200")).Pages, 10)
}
