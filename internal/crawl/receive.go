package crawl

import (
	"errors"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

func (r *run) startJob(id page.ID) {
	j := job{url: r.walk.URL(id), use: r.walk.Use(id)}
	if handed, ok := r.handed[id]; ok {
		delete(r.handed, id)
		// Only a chain of one use stays within one stage of the walk, which a second request relies on.
		if j.jar = handed.jar; handed.use == j.use {
			j = handed
		}
	}
	r.prepareTry(&j)
	r.jobs++
	r.start(func() func() {
		o, err := r.do(r.ctx, j)
		parallel := r.client.Pace(j.url).Parallel + r.renderer.tabs()
		return func() {
			r.jobs--
			r.queue.finish(j.url.Host(), parallel)
			if err == nil {
				r.receive(id, o)
				return
			}
			r.requeue(id, j)
			if _, lost := errors.AsType[*browserError](err); lost {
				r.cancel(err)
			}
		}
	})
}

func (r *run) requeue(id page.ID, j job) {
	r.handed[id] = j
	r.queue.pushFront(j.url.Host(), id)
}

// receive takes a job's outcome into the crawl.
func (r *run) receive(id page.ID, o *outcome) {
	if o.record == nil {
		r.walk.Drop(id)
		return
	}
	o.record.ID = id
	w := r.watching(o.url)
	r.observe(w, o)
	if o.retryIn > 0 {
		r.retryLater(id, o)
		return
	}
	r.count(o)
	if !r.detours(w, o) {
		r.accept(w, o)
	}
}

// accept lets the walk go on from a URL's last outcome.
func (r *run) accept(w *watched, o *outcome) {
	r.learn(o)
	if !r.holds(w, o) {
		r.save(o.record)
	}
	if o.redirect == "" {
		return
	}
	switch next, loops, worthIt := o.next(); {
	case loops && worthIt:
		r.walk.Reopen(o.record.Redirect)
		r.requeue(o.record.Redirect, next)
	case !loops && r.known[o.record.Redirect] == page.Unused:
		if _, retrying := r.handed[o.record.Redirect]; !retrying {
			r.handed[o.record.Redirect] = next
		}
	}
}

// learn numbers an outcome's links and tells the walk.
func (r *run) learn(o *outcome) {
	r.writer.Pack(o.record)
	ids, edges := r.ids.findAll(r.targets[:0], o.targets), o.record.Edges
	for i := range edges {
		e := &edges[i]
		if ids[e.Target] == 0 {
			ids[e.Target] = r.number(o.targets[e.Target])
		}
		e.Target = ids[e.Target]
	}
	r.targets = ids
	if o.redirect != "" {
		o.record.Redirect = r.number(o.redirect)
	}
	r.walk.Learn(o.record.ID, o.use, edges)
}

// number returns a URL's ID, giving it one if it is new.
func (r *run) number(u weburl.URL) page.ID {
	id := r.ids.find(u)
	if id == 0 {
		u = r.ids.keep(u)
		id = r.walk.Add(u)
		r.ids.add(id)
		r.known = append(r.known, page.Unused)
		r.batch.URLs = append(r.batch.URLs, u)
	}
	return id
}
