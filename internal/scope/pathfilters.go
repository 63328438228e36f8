package scope

import "strings"

const (
	// minProperties directories that name a property tell filters from a page like /brand/acme/boots.
	minProperties = 2
	// manyTags known tags make a combination whatever else is joined to them.
	manyTags = 3
)

// cutFilters takes /color-red/size-9/ or /filter/color/red/size/9 off a path. Any other directory among or
// after them may be a product, and is an identifier.
func cutFilters(path string) (listing string, filters []param) {
	start, properties, at := 0, 0, 0
	for segment := range strings.SplitSeq(path, "/") {
		if name, _ := cutName(segment); isProperty(name) {
			if properties++; properties == 1 {
				start = at
			}
		}
		at += len(segment) + 1
	}
	if properties < minProperties {
		return path, nil
	}
	pending := ""
	for segment := range strings.SplitSeq(path[start:], "/") {
		p := param{pending, segment, filter}
		if name, value := cutName(segment); isProperty(name) && (value == "" || pending == "") {
			p.name, p.value = name, value
		} else if pending == "" {
			p.kind = identifier
		}
		if pending = ""; p.value == "" && !strings.HasPrefix(p.name, "filter") {
			pending = p.name
		}
		for _, value := range tagsOf(p.value) {
			filters = append(filters, param{p.name, value, p.kind})
		}
	}
	return path[:start], filters
}

func cutName(segment string) (name, value string) {
	for at := range len(segment) {
		if c := segment[at]; c == '-' || c == '_' || c == ':' || c == '=' {
			return segment[:at], segment[at+1:]
		}
	}
	return segment, ""
}

func isProperty(name string) bool {
	var buf [maxWord]byte
	switch string(squeeze(&buf, name)) {
	case "filter", "filters", "color", "colour", "size", "brand", "manufacturer", "price", "material", "gender", "sort",
		"farbe", "groesse", "marke", "hersteller", "preis", "kleur", "maat", "merk", "prijs":
		return true
	}
	return false
}

// tagsOf splits a segment like red+wool or red,wool.
func tagsOf(segment string) []string {
	for _, escape := range [...]string{"%2B", "%2C", "%7C"} {
		segment = strings.ReplaceAll(segment, escape, "+")
	}
	return strings.FieldsFunc(strings.TrimSuffix(segment, ".html"), func(r rune) bool { return r == '+' || r == ',' || r == '|' })
}

func mayBeJoined(path string) bool {
	return strings.ContainsAny(path, "+,|") || strings.Contains(path, "%2B") || strings.Contains(path, "%2C") || strings.Contains(path, "%7C")
}

// joined counts the combinations of tags in one segment. Names and titles are written with + and commas too,
// so a word is a tag only if it is also a page by itself in the same directory.
func (t *Traps) joined(f *form) (Verdict, string) {
	if t.limits.Variants == 0 {
		return Verdict{}, ""
	}
	path := strings.TrimSuffix(strings.TrimSuffix(f.listing, "/"), ".html")
	last := strings.LastIndexByte(path, '/') + 1
	t.alone.put(f.site.with(path[:last]).with(path[last:]), struct{}{})
	if !mayBeJoined(path) {
		return Verdict{}, ""
	}
	at := 0
	for segment := range strings.SplitSeq(path, "/") {
		if mayBeJoined(segment) && !t.admitsTags(f.site.with(path[:at]), segment) {
			return trapped("variants", t.limits.Variants), path[:at] + "*"
		}
		at += len(segment) + 1
	}
	return Verdict{}, ""
}

// admitsTags counts a combination once, however many pages lie under it.
func (t *Traps) admitsTags(dir key, segment string) bool {
	tags, known := tagsOf(segment), 0
	for _, tag := range tags {
		if _, found := t.alone.get(dir.with(tag)); found {
			known++
		}
	}
	mix := dir.with("tags").with(segment)
	if len(tags) < 2 || known < min(len(tags), manyTags) || t.knows(mix) {
		return true
	}
	admitted := t.take(dir.with("tags"), t.limits.Variants)
	if admitted {
		t.seen.put(mix, struct{}{})
	}
	return admitted
}
