package robots

// Join is a place where two groups run together, most likely against the author's intent: a group holding
// only Crawl-delay, Sitemap or an unknown key has no rule to end it, so it takes the next group's rules.
type Join struct {
	// Line is the number of the User-agent line that names the crawler.
	Line int
	// NextLine is the number of the User-agent line that was meant to start another group.
	NextLine int
}

// Joined returns the first place where the crawler gets rules that were written for another. Check obeys
// them, as Google does; this is for warning the file's author.
func (r *Rules) Joined() (join Join, found bool) { return r.join, r.join != Join{} }

func (f *File) firstJoin(agent string) Join {
	var join Join
	// apart: what looks like a group's body follows the last User-agent line. closed: a rule does.
	apart, closed := false, false
	for _, line := range f.Lines {
		switch line.Kind {
		case UserAgentLine:
			if closed {
				join = Join{}
			}
			if names(line.Value, agent) {
				join = Join{Line: line.Number}
			} else if apart && join.Line != 0 && join.NextLine == 0 {
				join.NextLine = line.Number
			}
			apart, closed = false, false
		case CrawlDelayLine, SitemapLine, UnknownLine:
			apart = true
		case AllowLine, DisallowLine:
			if join.NextLine != 0 && line.Value != "" {
				return join
			}
			closed = true
		}
	}
	return Join{}
}
