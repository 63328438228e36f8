package store

import (
	"context"
	"database/sql"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

// CheckResult says how far a check could run.
type CheckResult struct {
	Check, Severity string
	// Judged counts the URLs it applied to. Skipped says why it could not run at all, or is empty.
	Judged  int
	Skipped string
}

// Finding is what a check found on a URL.
type Finding struct {
	Check string
	// ID is 0 for a URL that has no row.
	ID       page.ID
	URL      weburl.URL
	Evidence string
	// Cluster is the first of the pages that are duplicates of each other, or 0.
	Cluster page.ID
	// Unchecked makes it no finding: the check could not judge the URL, and Evidence says why.
	Unchecked bool
}

const severityRank = "CASE severity WHEN 'error' THEN 0 WHEN 'warning' THEN 1 ELSE 2 END"

// CheckResults returns the result of each check that has run.
func (f *File) CheckResults(ctx context.Context) ([]CheckResult, error) {
	var results []CheckResult
	err := f.each(ctx, "SELECT check_id, severity, judged, skipped FROM check_results", func(rows *sql.Rows) error {
		results = append(results, CheckResult{})
		r := &results[len(results)-1]
		return rows.Scan(&r.Check, &r.Severity, &r.Judged, &r.Skipped)
	})
	return results, err
}

const selectFindings = `SELECT check_id, f.id, coalesce(u.url, other_url), evidence, coalesce(cluster, 0), unchecked
	FROM finding_rows f LEFT JOIN urls u USING (id)`

// EachFinding calls visit with every finding and unchecked URL, muted and hidden ones too.
func (f *File) EachFinding(ctx context.Context, visit func(Finding) error) error {
	return f.eachFinding(ctx, selectFindings+" ORDER BY f.rowid", visit)
}

// EachBareFinding is a quicker EachFinding that leaves out the URL and evidence of findings that have an ID.
func (f *File) EachBareFinding(ctx context.Context, visit func(Finding) error) error {
	// The indexes find the few others.
	const others = " WHERE f.rowid IN (SELECT rowid FROM finding_rows WHERE id = 0 UNION ALL SELECT rowid FROM finding_rows WHERE unchecked) ORDER BY f.rowid"
	err := f.eachFinding(ctx, selectFindings+others, visit)
	if err != nil {
		return err
	}
	lastID, err := f.lastID(ctx)
	if err != nil {
		return err
	}
	return f.each(ctx, "SELECT check_id, found FROM check_results", func(rows *sql.Rows) (err error) {
		var check string
		var found unpacker
		for err = rows.Scan(&check, &found.blob); err == nil && found.at < len(found.blob); {
			id := found.number()
			if id == 0 || id > uint64(lastID) {
				return errPacking
			}
			err = visit(Finding{Check: check, ID: page.ID(id)})
		}
		return err
	})
}

// EachFindingOf is EachFinding for what one check found, without the URLs that it could not judge.
func (f *File) EachFindingOf(ctx context.Context, check string, visit func(Finding) error) error {
	const ofCheck = ` WHERE f.rowid BETWEEN (SELECT first_row FROM check_results WHERE check_id = ?1)
		AND (SELECT last_row FROM check_results WHERE check_id = ?1) AND NOT unchecked ORDER BY f.rowid`
	return f.eachFinding(ctx, selectFindings+ofCheck, visit, check)
}

// EachFindingOn is EachFinding for one URL.
func (f *File) EachFindingOn(ctx context.Context, id page.ID, visit func(Finding) error) error {
	return f.eachFinding(ctx, selectFindings+" WHERE f.id = ? ORDER BY f.rowid", visit, id)
}

func (f *File) eachFinding(ctx context.Context, query string, visit func(Finding) error, args ...any) error {
	return f.each(ctx, query, func(rows *sql.Rows) error {
		var found Finding
		if err := rows.Scan(&found.Check, whole(&found.ID), text(&found.URL), &found.Evidence, whole(&found.Cluster), &found.Unchecked); err != nil {
			return err
		}
		return visit(found)
	}, args...)
}

const findingURL = "coalesce(u.url, f.other_url)"

const findingShown = "lens_reports(f.check_id, f.id, " + findingURL + ")"

func findingsTable() Table {
	return Table{
		Name: "findings", Help: "What the audit found. `check` and `url` identify a finding across crawls.",
		Columns: []Column{
			{"check", Text, "The check's id.", "c.check_id"},
			{"severity", Text, "`error`, `warning` or `notice`.", "c.severity"},
			{"url", Text, "The URL at fault.", findingURL},
			{"evidence", Text, "What was seen, and where.", "f.evidence"},
			{"group_name", Text, "The URL's group.", "lens_group(f.id)"},
		},
		from:  "check_results c CROSS JOIN finding_rows f ON f.rowid BETWEEN c.first_row AND c.last_row LEFT JOIN urls u ON u.id = f.id",
		where: "NOT f.unchecked", shown: findingShown,
		order: severityRank + `, "check", url`,
	}
}

func duplicatesTable() Table {
	return Table{
		Name: "duplicates", Help: "The pages that share a title, description, heading or content with others.",
		Columns: []Column{
			{"check", Text, "The check that found them, such as `content-near-duplicate`.", "f.check_id"},
			{"first_url", Text, "The first page of the set, which names it.", urlOf("f.cluster")},
			{"url", Text, "A page of the set.", findingURL},
			{"evidence", Text, "What they share.", "f.evidence"},
		},
		from: "finding_rows f LEFT JOIN urls u ON u.id = f.id", where: "f.cluster IS NOT NULL", shown: findingShown, order: `"check", first_url, url`,
	}
}
