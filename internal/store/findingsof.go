package store

import "context"

// EachFindingOf is EachFinding for what one check found, without the URLs that it could not judge.
func (f *File) EachFindingOf(ctx context.Context, check string, visit func(Finding) error) error {
	return f.eachFinding(ctx, selectFindings+" WHERE check_id = ? AND unchecked = 0 ORDER BY f.rowid", visit, check)
}
