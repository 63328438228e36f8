package store

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// indexedLinkBounds sort fewer links than the default, as each may be on a page of its own.
func indexedLinkBounds() linkBounds {
	bounds := defaultLinkBounds()
	bounds.sorted, bounds.counting = 5000, 30*time.Millisecond
	return bounds
}

// readLink is a link that matches, with its source's ID.
type readLink struct {
	page.Link
	source page.ID
	class  linkClass
}

func (r *Reader) browseIndexedLinks(ctx context.Context, p plan, offset, limit int, bounds linkBounds) (*Slice, error) {
	q, err := r.linkQuery(ctx, p)
	if err != nil {
		return nil, err
	}
	blobs, err := openCursor(ctx, r.file.db, "SELECT links FROM outlinks WHERE id = ?")
	if err != nil {
		return nil, r.file.explain(err)
	}
	defer blobs.close()
	pager := linkPager{linkQuery: q, blobs: blobs, slice: &Slice{Columns: p.columns}, offset: offset, limit: limit, bounds: bounds}
	for _, l := range pager.page(ctx) {
		row := make([]any, len(p.columns))
		for i, c := range p.columns {
			row[i] = q.value(ctx, c.Name, &l)
		}
		pager.slice.Rows = append(pager.slice.Rows, row)
	}
	return pager.slice, q.err
}

func (q *linkQuery) value(ctx context.Context, column string, l *readLink) any {
	switch {
	case column == "source":
		return q.end(ctx, l.source).url
	case column == "target":
		return q.end(ctx, l.Target).url
	case isLinkText(column):
		return linkText(column, &l.Link)
	default:
		return q.classValue(ctx, column, l.class)
	}
}

// linkPager finds one page of a query's links, and fills in the slice's count.
type linkPager struct {
	*linkQuery
	blobs         *cursor
	slice         *Slice
	offset, limit int
	bounds        linkBounds
	unpacked      []page.Link
}

func (p *linkPager) page(ctx context.Context) []readLink {
	sorts := p.sort.Name != "" && p.sort.Name != "source"
	if p.others != nil {
		return p.seek(ctx, sorts)
	}
	shown := p.count(ctx, sorts && inClass(p.sort.Name))
	switch {
	case !sorts || inClass(p.sort.Name):
	case p.slice.Total <= p.bounds.sorted:
		p.slice.Total = 0
		return p.seek(ctx, true)
	default:
		p.slice.Note = p.bounds.unsorted()
	}
	return shown
}

// read visits the links of a source that match.
func (p *linkPager) read(ctx context.Context, source uint32, visit func(readLink)) {
	id := page.ID(p.urls.ids[source])
	if p.blobs.restart(int64(id)); p.err != nil || !p.blobs.next(ctx) {
		p.err = cmp.Or(p.err, p.links.file.explain(cmp.Or(p.blobs.err, errPacking)))
		return
	}
	var err error
	if p.unpacked, err = unpackLinks(p.unpacked[:0], p.blobs.bytes(0), p.urls.lastID, p.links.phrases); err != nil {
		p.err = p.links.file.explain(err)
		return
	}
	for i := range p.unpacked {
		l := &p.unpacked[i]
		if slices.ContainsFunc(p.others, func(test func(uint32, *page.Link) bool) bool { return !test(source, l) }) {
			continue
		}
		if class := classOf(id, l, p.alike); p.takes(ctx, class) {
			visit(readLink{*l, id, class})
		}
	}
}

// count finds the page from the profiles alone. The links come in runs, one for each value that they are sorted by.
func (p *linkPager) count(ctx context.Context, sorts bool) []readLink {
	runOf, runs := p.runs(ctx, sorts)
	// shares has how many links each profile adds to each run, and next the place of a run's next link.
	type share struct{ run, links int }
	shares, uses, next := make([][]share, len(p.matches)), make([]int, len(p.matches)), make([]int, runs+1)
	for _, source := range p.sources {
		uses[p.profiles.codes[source]]++
	}
	for code, classes := range p.matches {
		for _, c := range classes {
			next[runOf[c.class]+1] += uses[code] * int(c.links)
			if at := slices.IndexFunc(shares[code], func(s share) bool { return s.run == runOf[c.class] }); at >= 0 {
				shares[code][at].links += int(c.links)
			} else {
				shares[code] = append(shares[code], share{runOf[c.class], int(c.links)})
			}
		}
	}
	for run := range runs {
		next[run+1] += next[run]
	}
	p.slice.Total = next[runs]
	shown, found := make([]readLink, max(min(p.limit, p.slice.Total-p.offset), 0)), 0
	for i := 0; i < len(p.sources) && found < len(shown) && p.err == nil; i++ {
		own := shares[p.profiles.codes[p.sources[i]]]
		if !slices.ContainsFunc(own, func(s share) bool { return next[s.run] < p.offset+len(shown) && next[s.run]+s.links > p.offset }) {
			for _, s := range own {
				next[s.run] += s.links
			}
			continue
		}
		p.read(ctx, p.sources[i], func(l readLink) {
			if at := next[runOf[l.class]] - p.offset; at >= 0 && at < len(shown) {
				shown[at], found = l, found+1
			}
			next[runOf[l.class]]++
		})
	}
	if found != len(shown) {
		p.err = cmp.Or(p.err, p.links.file.explain(errPacking))
		return nil
	}
	return shown
}

// runs numbers the classes that match by the value that they are sorted by.
func (p *linkPager) runs(ctx context.Context, sorts bool) (runOf map[linkClass]int, runs int) {
	if !sorts {
		return nil, 1
	}
	var classes []linkClass
	values, runOf := map[linkClass]any{}, map[linkClass]int{}
	for class, taken := range p.verdicts {
		if taken {
			classes, values[class] = append(classes, class), p.classValue(ctx, p.sort.Name, class)
		}
	}
	slices.SortFunc(classes, func(a, b linkClass) int { return p.compare(values[a], values[b]) })
	for i, class := range classes {
		if i > 0 && values[class] != values[classes[i-1]] {
			runs++
		}
		runOf[class] = runs
	}
	return runOf, runs + 1
}

// seek reads links until it has all, or enough and no more time.
func (p *linkPager) seek(ctx context.Context, sorts bool) []readLink {
	var shown, all []readLink
	slice, began := p.slice, time.Now()
	for i, source := range p.sources {
		p.read(ctx, source, func(l readLink) {
			if slice.Total >= p.offset && len(shown) < p.limit {
				shown = append(shown, l)
			}
			if slice.Total++; sorts && slice.Total <= p.bounds.sorted {
				all = append(all, l)
			}
		})
		if p.err != nil || i+1 < len(p.sources) && p.bounds.giveUp(slice, time.Since(began), p.offset+p.limit, sorts) {
			break
		}
	}
	if sorts && slice.Total > p.bounds.sorted {
		slice.Note = p.bounds.unsorted()
	} else if sorts {
		return p.sorted(ctx, all)[min(p.offset, len(all)):][:len(shown)]
	}
	return shown
}

func (p *linkPager) sorted(ctx context.Context, links []readLink) []readLink {
	key := func(l *readLink) any { return p.value(ctx, p.sort.Name, l) }
	if p.sort.Name == "target" {
		rows := make([]uint32, len(p.alike))
		for row, id := range p.urls.ids {
			rows[id] = uint32(row)
		}
		key = func(l *readLink) any { return int64(rows[l.Target]) }
	}
	keys, order := make([]any, len(links)), allRows(len(links))
	for i := range links {
		keys[i] = key(&links[i])
	}
	slices.SortStableFunc(order, func(a, b uint32) int { return p.compare(keys[a], keys[b]) })
	sorted := make([]readLink, len(links))
	for i, at := range order {
		sorted[i] = links[at]
	}
	return sorted
}
