package api

import (
	"context"

	"github.com/crawlgauge/crawlgauge/internal/advise"
	"github.com/crawlgauge/crawlgauge/internal/projects"
)

type robotsInput struct {
	URL     string   `json:"url,omitempty" doc:"A site whose robots.txt is fetched. Without one, text is the file."`
	Text    string   `json:"text,omitempty"`
	Agent   string   `json:"agent,omitempty" doc:"A crawler's name, or * for any without a group. The default is Googlebot."`
	Targets []string `json:"targets,omitempty" doc:"URLs or paths to test."`
}

type simulateInput struct {
	Text  string `json:"text" doc:"The robots.txt to try."`
	Agent string `json:"agent,omitempty" doc:"A crawler's name, or * for any without a group."`
	Limit int    `json:"limit,omitempty" minimum:"0" doc:"The length of each list; 0 is all."`
}

type robotsFile struct {
	Text string `json:"text" doc:"Empty if the site had none."`
}

func (s *server) robotsRoutes() {
	handle(s, "POST /robots/check", "checkRobots", 0, "Check a robots.txt, and test URLs against it.",
		func(ctx context.Context, in *struct{ Body robotsInput }) (*projects.RobotsJudged, error) {
			judged, err := s.m.JudgeRobots(ctx, projects.RobotsRequest(in.Body))
			return judged, located("body", err, "url")
		})
	handle(s, "GET /crawls/{crawl}/robots", "getRobots", 0, "Get the robots.txt that the crawl obeyed.",
		func(ctx context.Context, in *CrawlPath) (*robotsFile, error) {
			text, err := s.m.CrawlRobots(ctx, in.Crawl)
			return &robotsFile{text}, err
		})
	handle(s, "POST /crawls/{crawl}/robots/simulate", "simulateRobots", 0, "Show what another robots.txt would do to the crawl.",
		func(ctx context.Context, in *struct {
			CrawlPath
			Body simulateInput
		}) (*advise.Simulation, error) {
			return s.m.SimulateRobots(ctx, in.Crawl, in.Body.Text, in.Body.Agent, in.Body.Limit)
		})
	handle(s, "GET /crawls/{crawl}/robots/advice", "adviseRobots", 0, "Get robots.txt advice from the crawl and any stored logs.",
		func(ctx context.Context, in *CrawlPath) (*advise.Written, error) {
			bots, err := s.m.Bots(ctx, in.Crawl)
			if err != nil {
				return nil, err
			}
			return bots.Advice, nil
		})
}
