package crawl

import "github.com/crawlgauge/crawlgauge/internal/page"

// spareJobs is how many jobs a host gets beyond its parallel requests, so that a free permit is taken at
// once while earlier answers are being read.
const spareJobs = 2

// queue holds the URLs whose turn has come, in a line for each host. Hosts take turns, so a slow one
// holds up no other.
type queue struct {
	hosts map[string]*line
	// ready lists the lines that may have a URL to start.
	ready  []*line
	queued int
}

type line struct {
	// again goes before ids.
	again, ids     []page.ID
	running, limit int
	paused, listed bool
}

func (l *line) open() bool { return len(l.again)+len(l.ids) > 0 && l.running < l.limit && !l.paused }

func (q *queue) line(host string) *line {
	l := q.hosts[host]
	if l == nil {
		l = &line{limit: 1 + spareJobs}
		q.hosts[host] = l
	}
	return l
}

func (q *queue) push(host string, id page.ID) {
	l := q.line(host)
	l.ids = append(l.ids, id)
	q.queued++
	q.list(l)
}

// pushFront is for a URL that has had its turn once, and that a wave is waiting for.
func (q *queue) pushFront(host string, id page.ID) {
	l := q.line(host)
	l.again = append(l.again, id)
	q.queued++
	q.list(l)
}

func (q *queue) list(l *line) {
	if l.open() && !l.listed {
		l.listed = true
		q.ready = append(q.ready, l)
	}
}

// pop returns a URL whose host has room for it, and counts it as running.
func (q *queue) pop() (page.ID, bool) {
	for len(q.ready) > 0 {
		l := q.ready[0]
		q.ready, l.listed = q.ready[1:], false
		if l.open() {
			from := &l.ids
			if len(l.again) > 0 {
				from = &l.again
			}
			id := (*from)[0]
			*from = (*from)[1:]
			l.running++
			q.queued--
			q.list(l)
			return id, true
		}
	}
	return 0, false
}

// finish frees a running job's place, and adapts the host's room to its pace.
func (q *queue) finish(host string, parallel int) {
	l := q.line(host)
	l.running--
	l.limit = max(parallel, 1) + spareJobs
	q.list(l)
}

func (q *queue) pause(host string, paused bool) {
	l := q.line(host)
	l.paused = paused
	q.list(l)
}
