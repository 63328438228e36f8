package ui

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/projects"
)

// sections returns the main menu.
func (a *App) sections(r *http.Request) []Link {
	links := []Link{{Text: "Projects", Href: "/"}, {Text: "Schedules", Href: "/schedules"}, {Text: "Tools", Href: "/tools"}}
	if a.CreditsOn(r.Context()) || r.URL.Path == "/credits" {
		links = append(links, Link{Text: "Credits", Href: "/credits"})
	}
	current := slices.IndexFunc(links, func(l Link) bool { return l.Href != "/" && strings.HasPrefix(r.URL.Path, l.Href) })
	links[max(current, 0)].Current = true
	return links
}

// CreditsOn reports whether the team keeps page credits. If that cannot be read, their own screen says why.
func (a *App) CreditsOn(ctx context.Context) bool {
	credits, err := a.Credits(ctx, 1, 0)
	return err == nil && credits.On
}

// Trail leads to a project, or with nil to the list of them.
func Trail(p *projects.Project) []Link {
	links := []Link{{Text: "Projects", Href: "/"}}
	if p != nil {
		links = append(links, Link{Text: p.Name, Href: ProjectPath(p.ID)})
	}
	return links
}

// crawlMenus returns the menus of a crawl's screens, with addresses relative to the crawl's own.
func crawlMenus() []Menu {
	return []Menu{
		{"", []Link{{Text: "Overview"}, {Text: "Findings", Href: "/findings"}, {Text: "Changes", Href: "/changes"}, {Text: "Tables", Href: "/tables/pages"}}},
		{"Reports", []Link{
			{Text: "Levels", Href: "/levels"}, {Text: "Titles and descriptions", Href: "/titles"}, {Text: "Links", Href: "/links"},
			{Text: "Status codes", Href: "/status"}, {Text: "Indexability", Href: "/indexability"}, {Text: "Load times", Href: "/load-times"},
			{Text: "Duplicates", Href: "/duplicates"}, {Text: "URL groups", Href: "/groups"}, {Text: "Structure", Href: "/structure"},
		}},
		{"Tools", []Link{
			{Text: "Sitemap", Href: "/sitemap"}, {Text: "robots.txt", Href: "/robots"}, {Text: "Bot load", Href: "/bots"}, {Text: "Search", Href: "/search"},
		}},
	}
}
