package audit

import (
	"context"
	"path/filepath"
	"slices"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/analyze"
	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/store"
)

// site is the crawl as all checks see it: whole, whatever its lens hides. For each URL it holds in memory only what
// is small and often read, and for a link nothing. The rest goes to spools.
type site struct {
	*analyze.Crawl
	// rows is indexed by ID; the first is nil. slots is a hash table of their IDs by URL.
	rows   []*urlRow
	slots  []page.ID
	traits map[traits]*traits
	probes []store.Probe
	traps  []store.Trap
	// now is when the crawl began, so that an audit finds the same on any day.
	now        time.Time
	thresholds map[string]float64

	scratch          *scratch
	texts, keptLinks *spool
	mainTexts        *mainTexts
	// firstLinks holds, by ID, the link that each row's Parent has to it. It and survey are complete in atEnd.
	firstLinks []spot
	survey     *survey
	// watched marks, by ID, the URLs that some check gathers referrals to.
	watched []bool
	returns []returnFamily
	// canonicalLoops and canonicalsToStart are worked out once for the checks that need them.
	canonicalLoops    map[page.ID]*urlRow
	canonicalsToStart map[*urlRow][]*urlRow

	sitemaps    sitemapIndex
	robotsFiles []*robotsFile
	// closingLine is the line of robots.txt that closes all of the entry page's origin to Google, or 0.
	closingLine int
}

// run is one check at work. Its logic judges rows at once, and asks for the rest by eachPage and atEnd.
type run struct {
	*site
	check    *Check
	result   store.CheckResult
	visitors []func(*document)
	enders   []func(context.Context) error

	findings      *spool
	recorded      int
	lastUnchecked *urlRow
	// postscript continues all evidence while it is set.
	postscript string
	// spared marks, by ID, the URLs whose findings are dropped. It may be nil.
	spared []bool
}

// Run judges a crawl whose file is open for writing, and replaces its findings. It calls analyse for the analysed
// crawl, and meanwhile reads what it can without.
func Run(ctx context.Context, file *store.File, analyse func() (*analyze.Crawl, error)) error {
	return runWithin(ctx, file, analyse, roomySpoolBytes)
}

func runWithin(ctx context.Context, file *store.File, analyse func() (*analyze.Crawl, error), spoolLimit int) error {
	urls, err := file.CountURLs(ctx)
	if err != nil {
		return err
	}
	if urls > fewURLs {
		spoolLimit = min(spoolLimit, spoolBytes)
	}
	own := &scratch{dir: filepath.Dir(file.Path()), limit: spoolLimit}
	texts := &mainTexts{scratch: new(*own), done: make(chan struct{})}
	ctx, cancel := context.WithCancel(ctx)
	go texts.read(ctx, file, urls)
	defer func() {
		cancel()
		<-texts.done
		texts.scratch.close()
		own.close()
	}()
	c, err := analyse()
	if err != nil {
		return err
	}
	file.FoldLog(texts.done)
	s := &site{Crawl: c, now: c.Info.Started, thresholds: thresholdsOf(c.Setup), scratch: own, mainTexts: texts}
	return s.audit(ctx)
}

func (s *site) audit(ctx context.Context) error {
	if err := s.load(ctx); err != nil {
		return err
	}
	var runs []*run
	for _, check := range Checks() {
		r := &run{site: s, check: &check, result: store.CheckResult{Check: check.ID, Severity: string(check.Severity)}, findings: s.scratch.spool()}
		check.logic(r)
		if runs = append(runs, r); ctx.Err() != nil {
			return ctx.Err()
		}
	}
	if err := s.readPages(ctx, runs); err != nil {
		return err
	}
	s.survey.finish()
	return s.save(ctx, runs)
}

func (s *site) load(ctx context.Context) (err error) {
	s.texts, s.keptLinks = s.scratch.spool(), s.scratch.spool()
	if err := s.loadRows(ctx); err != nil {
		return err
	}
	s.findReturnFamilies()
	s.firstLinks, s.watched, s.survey = make([]spot, len(s.rows)), make([]bool, len(s.rows)), newSurvey(s)
	s.canonicalLoops, s.canonicalsToStart = s.findCanonicalLoops(), s.findCanonicalsToStart()
	if s.probes, err = s.File.Probes(ctx); err != nil {
		return err
	}
	if s.traps, err = s.File.Traps(ctx); err != nil {
		return err
	}
	if slices.ContainsFunc(s.traps, func(t store.Trap) bool { return min(t.Began, t.Example) == 0 || !s.knows(t.Began, t.Example) }) {
		return s.damaged()
	}
	if err := s.loadRobots(ctx); err != nil {
		return err
	}
	return s.loadSitemaps(ctx)
}

// eachPage has visit called with every response, in no fixed order. The document is valid during the call.
func (r *run) eachPage(visit func(*document)) { r.visitors = append(r.visitors, visit) }

// atEnd has finish called after the last page.
func (r *run) atEnd(finish func()) {
	r.readAtEnd(func(context.Context) error { finish(); return nil })
}

// readAtEnd is atEnd for what reads the crawl file again.
func (r *run) readAtEnd(finish func(context.Context) error) { r.enders = append(r.enders, finish) }

// threshold is ThresholdOf for the crawl's setup, worked out once.
func (s *site) threshold(name string) float64 { return s.thresholds[name] }

// judge counts a URL that the check applies to. A check that judges none is not applicable.
func (r *run) judge() { r.result.Judged++ }
