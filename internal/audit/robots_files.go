package audit

import (
	"context"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/robots"
	"github.com/crawlgauge/crawlgauge/internal/walk"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// robotsFile is the robots.txt of one of the site's origins.
type robotsFile struct {
	url    weburl.URL
	policy *walk.Policy
	// parsed is nil when the origin has no file, or it could not be had.
	parsed   *robots.File
	problems []robots.Problem
}

// loadRobots takes the entry page's file first. One that several origins share is judged once.
func (s *site) loadRobots(ctx context.Context) error {
	if s.Setup.RobotsFile != nil {
		return nil
	}
	files, err := s.File.RobotsFiles(ctx)
	if err != nil {
		return err
	}
	home := s.Info.Entry.Origin()
	if at := slices.IndexFunc(files, func(f page.RobotsFile) bool { return f.Origin == home }); at >= 0 {
		s.addRobots(files[at])
		if parsed := s.robotsFiles[0].parsed; parsed != nil {
			s.closingLine, _ = parsed.For("googlebot").BlocksAll()
		}
	}
	if len(files) == len(s.robotsFiles) {
		return nil
	}
	serving := s.originsWith(func(row *urlRow) bool {
		return servesPage(row) || row.Kind == page.KindPage && row.Reason == page.ByRobots
	})
	type answer struct {
		status  int
		failure page.Reason
		body    uint64
	}
	answerOf := func(f page.RobotsFile) answer { return answer{f.Status, f.Failure, xxh3.Hash(f.Body)} }
	judged := map[answer]bool{}
	for _, f := range s.robotsFiles {
		judged[answerOf(f.policy.File)] = true
	}
	for _, file := range files {
		if serving[file.Origin] && !judged[answerOf(file)] {
			s.addRobots(file)
			judged[answerOf(file)] = true
		}
	}
	return nil
}

func (s *site) addRobots(file page.RobotsFile) {
	f := &robotsFile{url: weburl.URL(file.Origin + "/robots.txt")}
	if f.policy = s.Policies.For(f.url); f.policy.Rules != nil {
		f.parsed = robots.Parse(file.Body)
		f.problems = robots.Lint(f.parsed)
	}
	s.robotsFiles = append(s.robotsFiles, f)
}

// originsWith returns the origins of the URLs that pass a test.
func (s *site) originsWith(passes func(*urlRow) bool) map[string]bool {
	origins := map[string]bool{}
	for _, row := range s.rows[1:] {
		if passes(row) {
			origins[row.URL.Origin()] = true
		}
	}
	return origins
}

// closedOff reports whether robots-blocks-all has the cause of a URL being disallowed.
func (s *site) closedOff(u weburl.URL) bool {
	return s.closingLine != 0 && u.Origin() == s.Info.Entry.Origin()
}
