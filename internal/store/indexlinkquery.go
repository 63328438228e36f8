package store

import (
	"context"
	"encoding/binary"
	"errors"
	"slices"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

// linkQuery is a query on the links of an indexed crawl. A source is a row of all_urls.
type linkQuery struct {
	plan
	urls     *sheet
	links    *Links
	profiles *vector
	alike    []uint32
	// ofClass are the conditions that a link's class decides, and others those that it must be read for.
	ofClass []condition
	others  []func(source uint32, l *page.Link) bool
	// sources may have links that match. matches has the classes of those, by the code of the source's profile.
	sources []uint32
	matches [][]classCount

	verdicts map[linkClass]bool
	ends     map[page.ID]linkEnd
	err      error
}

func (r *Reader) linkQuery(ctx context.Context, p plan) (q *linkQuery, err error) {
	q = &linkQuery{plan: p, verdicts: map[linkClass]bool{}, ends: map[page.ID]linkEnd{}}
	if q.urls, err = r.sheet(ctx, "all_urls"); err != nil {
		return nil, err
	}
	if q.profiles, err = r.file.vector(ctx, "links.profile", len(q.urls.ids)); err != nil {
		return nil, err
	}
	if q.alike, err = r.file.numbers(ctx, "links/alike", int(q.urls.lastID)+1, int(q.urls.lastID)); err != nil {
		return nil, err
	}
	if q.links, err = r.links(); err != nil {
		return nil, err
	}
	if q.sources, err = q.urls.shownRows(ctx); err != nil {
		return nil, err
	}
	if r.lens.Hidden != nil {
		q.others = append(q.others, func(_ uint32, l *page.Link) bool { return !r.lens.Hides(l.Target) })
	}
	for _, either := range p.clauses() {
		if err := q.require(ctx, either); err != nil {
			return nil, err
		}
	}
	q.matchProfiles(ctx)
	if q.sources = slices.DeleteFunc(q.sources, func(row uint32) bool { return q.matches[q.profiles.codes[row]] == nil }); p.descending && p.sort.Name == "source" {
		slices.Reverse(q.sources)
	}
	return q, errors.Join(q.err, q.profiles.err)
}

func inClass(column string) bool {
	return column != "source" && column != "target" && !isLinkText(column)
}

// narrows reports whether only a text that contains the condition's value can pass it.
func (c condition) narrows() bool {
	return (c.op == Has || c.op == Eq || c.op == Starts) && c.value != ""
}

// require adds conditions of which one must hold, and drops the sources that cannot meet any.
func (q *linkQuery) require(ctx context.Context, either []condition) (err error) {
	if c := either[0]; len(either) == 1 && isLinkText(c.column.Name) && c.narrows() {
		q.ofClass = append(q.ofClass, condition{c.column, Set, ""})
	} else if len(either) == 1 && (inClass(c.column.Name) || isLinkText(c.column.Name) && (c.op == Empty || c.op == Set)) {
		q.ofClass = append(q.ofClass, c)
		return nil
	}
	// A link that passes is from one of the sources, by row, or leads to one of the targets, by ID.
	sources, targets, known := make([]bool, len(q.urls.ids)), make([]bool, len(q.alike)), true
	var tests []func(uint32, *page.Link) bool
	var urls []bool
	for _, c := range either {
		name, matches := c.column.Name, c.matcher()
		if isLinkText(name) {
			tests = append(tests, func(_ uint32, l *page.Link) bool { return matches(linkText(name, l)) })
			known = known && q.markTargets(ctx, c, targets)
			continue
		}
		// A search asks the same of both ends.
		if c.column.Name = "url"; urls == nil {
			if urls, err = q.urls.passing(ctx, allRows(len(q.urls.ids)), c); err != nil {
				return err
			}
		}
		if name == "source" {
			sources, tests = urls, append(tests, func(source uint32, _ *page.Link) bool { return urls[source] })
			continue
		}
		passes := make([]bool, len(q.alike))
		for row, id := range q.urls.ids {
			passes[id], targets[id] = urls[row], targets[id] || urls[row]
		}
		tests = append(tests, func(_ uint32, l *page.Link) bool { return passes[l.Target] })
	}
	if len(either) > 1 || either[0].column.Name != "source" {
		q.others = append(q.others, func(source uint32, l *page.Link) bool {
			return slices.ContainsFunc(tests, func(test func(uint32, *page.Link) bool) bool { return test(source, l) })
		})
	}
	if known && q.addSources(ctx, targets) {
		q.sources = slices.DeleteFunc(q.sources, func(row uint32) bool { return !sources[row] && !targets[q.urls.ids[row]] })
	}
	return q.err
}

// markTargets marks the targets of all links whose text may pass a condition, and reports whether it could.
func (q *linkQuery) markTargets(ctx context.Context, c condition, targets []bool) bool {
	file, name := q.urls.reader.file, "links."+c.column.Name
	if parts, err := file.partsOf(ctx, name+"/whole"); err != nil || parts == nil || !c.narrows() {
		q.err = errors.Join(q.err, err)
		return false
	}
	word, _ := c.value.(string)
	// A text with the word may be in the blocks of several goroutines, but no two have the same block.
	parts, err := file.partsOf(ctx, name+"/pairs")
	found := make([][]uint32, len(parts)+1)
	lower := []byte(strings.ToLower(word))
	q.err = errors.Join(q.err, err, file.eachBlock(ctx, name+"/pairs", func(part int, b textBlock) {
		b.search(lower, func(i int) {
			if pair := b.at(i); len(pair) >= 4 && part > 0 && part < len(found) {
				found[part] = append(found[part], binary.LittleEndian.Uint32(pair[len(pair)-4:]))
			}
		})
	}))
	for _, id := range slices.Concat(found...) {
		targets[min(int(id), len(targets)-1)] = true
	}
	return true
}

// addSources also marks the URLs that refer to those marked. It gives up on so many that links to them are soon found anyway.
func (q *linkQuery) addSources(ctx context.Context, marks []bool) bool {
	const mostTargets, mostBytes = 8000, 4 << 20
	var targets []int64
	for id, marked := range marks {
		if !marked {
			continue
		}
		if targets = append(targets, int64(id)); len(targets) > mostTargets {
			return false
		}
	}
	file, read := q.urls.reader.file, 0
	c, err := openCursor(ctx, file.db, "SELECT sources FROM nodes WHERE id = ?")
	if err != nil {
		q.err = file.explain(err)
		return false
	}
	defer c.close()
	for _, target := range targets {
		if c.restart(target); !c.next(ctx) || read > mostBytes {
			q.err = errors.Join(q.err, file.explain(c.err))
			return false
		}
		u := unpacker{blob: c.bytes(0)}
		for id := uint64(0); u.at < len(u.blob) && !u.broken; {
			id += u.number()
			marks[min(id, uint64(len(marks)-1))] = true
		}
		read += len(u.blob)
	}
	return true
}

func (q *linkQuery) matchProfiles(ctx context.Context) {
	q.matches = make([][]classCount, q.profiles.size+1)
	for code := range q.matches {
		for entry := q.profiles.value(ctx, code); len(entry) >= classCountBytes; entry = entry[classCountBytes:] {
			if class := linkClass(binary.LittleEndian.Uint64(entry)); q.takes(ctx, class) {
				q.matches[code] = append(q.matches[code], classCount{class, binary.LittleEndian.Uint32(entry[8:])})
			}
		}
	}
}

func (q *linkQuery) takes(ctx context.Context, class linkClass) bool {
	verdict, known := q.verdicts[class]
	if !known {
		verdict = !slices.ContainsFunc(q.ofClass, func(c condition) bool { return !c.matcher()(q.classValue(ctx, c.column.Name, class)) })
		q.verdicts[class] = verdict
	}
	return verdict
}

// classValue returns a column of the links of a class. For a text, it only tells whether there is one.
func (q *linkQuery) classValue(ctx context.Context, column string, class linkClass) any {
	switch column {
	case "type":
		return page.LinkType(class >> classTypeShift).String()
	case "position":
		return page.Position(class >> classPositionShift).String()
	case "target_status":
		return orNull(q.end(ctx, page.ID(class)).status)
	case "target_kind":
		return q.end(ctx, page.ID(class)).kind
	case "target_answer":
		return q.end(ctx, page.ID(class)).answer
	case "anchor", "rel", "fragment":
		return nullUnless(class&map[string]linkClass{"anchor": classAnchor, "rel": classRel, "fragment": classFragment}[column] != 0, column)
	default:
		return oneIf(class&map[string]linkClass{"follow": classFollows, "rendered_only": classRenderedOnly, "to_itself": classToItself}[column] != 0)
	}
}

func (q *linkQuery) end(ctx context.Context, id page.ID) linkEnd {
	end, known := q.ends[id]
	if !known && q.err == nil {
		file := q.urls.reader.file
		q.err = file.explain(file.row(ctx, selectEnds()+" WHERE n.id = ?", id).Scan(new(int64), &end.url, &end.kind, &end.answer, &end.status))
		q.ends[id] = end
	}
	return end
}
