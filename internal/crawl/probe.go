package crawl

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/crawlgauge/crawlgauge/internal/fetch"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// twinTimeout keeps a twin that drops packets from holding up the end of a crawl.
const twinTimeout = 5 * time.Second

type probeRequest struct {
	kind store.ProbeKind
	fetch.Request
}

// probe makes the few requests that no link leads to, once the walk is over.
func (r *run) probe(file *store.File) {
	if r.ctx.Err() != nil || len(r.setup.List) > 0 {
		return
	}
	r.commit()
	r.loop(func() {})
	// A file that cannot be read gets fewer probes; the analysis reports it.
	made, _ := file.Probes(r.ctx)
	probes := slices.Concat(r.missingProbes(), r.twinProbes(), r.conditionalProbe(file))
	probes = slices.DeleteFunc(probes, func(p probeRequest) bool {
		return slices.ContainsFunc(made, func(m store.Probe) bool { return m.Kind == p.kind && m.URL == p.URL && !suspect(m.Status, m.Failure) })
	})
	r.loop(func() {
		for ; len(probes) > 0 && r.hasRoom(); probes = probes[1:] {
			r.startProbe(probes[0])
		}
	})
}

// missingProbes ask each host for a URL that cannot exist, to learn what its error page looks like.
func (r *run) missingProbes() []probeRequest {
	var probes []probeRequest
	for host, w := range r.watched {
		near, directory := w.good[0], "/"
		if host == r.info.Entry.Host() {
			if near = r.info.Entry; r.setup.UnderStart {
				directory = r.scope.Directory()
			}
		} else if near == "" {
			continue
		}
		u := weburl.URL(fmt.Sprintf("%s%scrawlgauge-probe-%08x", near.Origin(), directory, uint32(xxh3.HashString(host))))
		if policy := r.robots.known(u); r.scope.Page(u).Reason == "" && policy != nil && policy.Verdict(u).Reason == "" {
			probes = append(probes, probeRequest{store.ProbeMissing, fetch.Request{URL: u, Own: r.scope.Own(u), Wants: page.IsHTML}})
		}
	}
	return probes
}

// twinProbes ask for the entry page with and without www and TLS. They carry no credentials.
func (r *run) twinProbes() []probeRequest {
	entry := r.info.Entry
	if _, isAddress := entry.Addr(); isAddress {
		return nil
	}
	var twins []weburl.URL
	if twin, ok := entry.Twin(); ok {
		twins = append(twins, twin)
	}
	if entry.Port() == "" && entry.Scheme() == "https" {
		twins = append(twins, entry.WithOrigin("http", entry.Host()))
	}
	var probes []probeRequest
	for _, u := range twins {
		requested := r.known[r.ids.find(u)] != page.Unused
		if !requested && r.sameServer(u) && r.scope.Rewrite(u) == u && r.scope.Page(u).Reason == "" {
			probes = append(probes, probeRequest{store.ProbeTwin, fetch.Request{URL: u, Wants: page.IsHTML}})
		}
	}
	return probes
}

// sameServer reports whether --resolve, if given, covers a twin. Otherwise it would be production's.
func (r *run) sameServer(u weburl.URL) bool {
	port := u.Port()
	if port == "" {
		port = map[string]string{"http": "80", "https": "443"}[u.Scheme()]
	}
	return len(r.setup.Resolve) == 0 || r.setup.Resolve[u.Hostname()+":"+port] != ""
}

// conditionalProbe asks whether the entry page has changed, if it says how to ask and was not asked so already.
func (r *run) conditionalProbe(file *store.File) []probeRequest {
	entry := r.info.Entry
	details, err := file.Details(r.ctx, r.ids.find(entry))
	if err != nil || r.Previous != nil {
		return nil
	}
	request := fetch.Request{
		URL: entry, Own: r.scope.Own(entry), Wants: func(string) bool { return false },
		ETag: details.Header.Get("ETag"), LastModified: details.Header.Get("Last-Modified"),
	}
	if request.ETag == "" && request.LastModified == "" {
		return nil
	}
	return []probeRequest{{store.ProbeConditional, request}}
}

func (r *run) startProbe(p probeRequest) {
	p.Probe, p.Once = true, true
	r.start(func() func() {
		ctx := r.ctx
		if p.kind == store.ProbeTwin {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, twinTimeout)
			defer cancel()
		}
		result, err := r.client.Do(ctx, p.Request)
		if err != nil {
			return func() {}
		}
		defer result.Release()
		var answer page.Response
		var digest store.Digest
		var flags page.Flags
		err = r.read(r.ctx, job{url: p.URL, use: page.AsPage, anonymous: !p.Own}, result, func(read reading) {
			answer, digest, flags = result.Response, store.NewDigest(nil, read.doc, read.html, nil), r.flags(p.URL, read.doc)
			if read.leavesFor != "" {
				flags, answer.Location = flags|page.ScriptRedirect, read.leavesFor
			}
		})
		if err != nil {
			return func() {}
		}
		return func() {
			r.batch.Probes = append(r.batch.Probes, store.Probe{
				Kind: p.kind, URL: p.URL, Status: answer.Status, Failure: answer.Failure, Location: answer.Location,
				Title: digest.Title(), TextHash: digest.TextHash, Flags: flags,
			})
			// The entry page may come from a cache, so only an answer for the missing URL shows that the site works.
			if p.kind == store.ProbeMissing && !suspect(answer.Status, answer.Failure) && !answer.Redirects() {
				r.vouch(r.watching(p.URL), answer.At, page.AsPage)
			}
		}
	})
}
