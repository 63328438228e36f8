package projects

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/calendar"
	"github.com/crawlgauge/crawlgauge/internal/catalog"
)

// RunsAhead is how many of a schedule's coming runs are shown.
const RunsAhead = 5

// Schedules returns the schedules of a project, or all for "".
func (m *Manager) Schedules(ctx context.Context, project string) (ScheduleList, error) {
	rows, err := m.Catalog.Schedules(ctx, project)
	list := ScheduleList{Total: len(rows), Items: make([]Schedule, len(rows))}
	for i := 0; i < len(rows) && err == nil; i++ {
		list.Items[i], err = m.describeSchedule(ctx, rows[i])
	}
	return list, err
}

// Schedule returns one schedule.
func (m *Manager) Schedule(ctx context.Context, id int64) (Schedule, error) {
	row, err := m.Catalog.Schedule(ctx, id)
	if err != nil {
		return Schedule{}, noSchedule(id, err)
	}
	return m.describeSchedule(ctx, row)
}

// ScheduleHistory returns a schedule with up to limit runs, or all for 0.
func (m *Manager) ScheduleHistory(ctx context.Context, id int64, limit int) (ScheduleHistory, error) {
	s, err := m.Schedule(ctx, id)
	if err != nil {
		return ScheduleHistory{}, err
	}
	zone, err := calendar.LoadZone(s.Zone)
	if err != nil {
		return ScheduleHistory{}, err
	}
	turns, err := m.turns(ctx, id, limit)
	runs := ScheduleRunList{Items: []ScheduleRun{}}
	for _, t := range turns {
		runs.Total, runs.Items = max(runs.Total, int(t.Number)), append(runs.Items, t.in(zone))
	}
	return ScheduleHistory{s, runs}, err
}

func noSchedule(id int64, err error) error {
	if errors.Is(err, catalog.ErrNoRow) {
		return failure(ErrNotFound, "there is no schedule %d; see the list of schedules", id)
	}
	return err
}

func (m *Manager) describeSchedule(ctx context.Context, row catalog.Schedule) (Schedule, error) {
	s := Schedule{
		ID: row.ID, Project: row.Project, ProjectName: row.ProjectName, Paused: row.Paused, NextRuns: []time.Time{},
		WebhookHost: row.WebhookHost, Settings: Sealed(row.Settings).Settings(),
	}
	plan, c, err := readPlan(row)
	if err != nil {
		return s, err
	}
	s.SchedulePlan, s.Description = plan, c.String()
	if !row.Due.IsZero() {
		s.NextRuns = append(s.NextRuns, row.Due.In(c.Zone()))
		after := m.Now()
		if s.Overdue = !row.Due.After(after); !s.Overdue {
			after = row.Due
		}
		s.NextRuns = append(s.NextRuns, c.Next(after, RunsAhead-1)...)
	}
	if s.PublishSitemap {
		s.SitemapDir = fmt.Sprintf("%s-%d", s.Project, s.ID)
	}
	last, err := m.turns(ctx, row.ID, 1)
	if len(last) > 0 {
		s.LastRun = new(last[0].in(c.Zone()))
	}
	return s, err
}

// turn is a ScheduleRun as it is stored.
type turn struct {
	ScheduleRun
	// Setup is a hash of the settings that it ran with.
	Setup uint64 `json:"setup"`
	open  bool
}

func (t turn) record() string {
	data, _ := json.Marshal(t) // It holds nothing that can fail.
	return string(data)
}

// in returns the run with its times in a zone.
func (t turn) in(zone *time.Location) ScheduleRun {
	t.Due, t.Started = t.Due.In(zone), t.Started.In(zone)
	return t.ScheduleRun
}

// usable reports whether the turn has a crawl that another can be compared with.
func (t turn) usable() bool {
	return (t.Outcome == ScheduleDone || t.Outcome == ScheduleStopped) && t.Crawl != "" && !t.CrawlDeleted
}

// turns returns a schedule's newest turns, or all for 0, the last one first.
func (m *Manager) turns(ctx context.Context, schedule int64, limit int) ([]turn, error) {
	rows, err := m.Catalog.Turns(ctx, schedule, cmp.Or(max(limit, 0), math.MaxInt32))
	turns := make([]turn, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		turns[i], err = m.readTurn(ctx, rows[i])
	}
	return turns, err
}

func (m *Manager) readTurn(ctx context.Context, row catalog.Turn) (turn, error) {
	var t turn
	if err := json.Unmarshal([]byte(row.Record), &t); err != nil {
		return t, fmt.Errorf("run %d of schedule %d is damaged: %w", row.Number, row.Schedule, err)
	}
	t.Number, t.open = row.Number, row.Open
	if t.Run == 0 {
		return t, nil
	}
	run, err := m.Run(ctx, t.Run)
	if err != nil {
		return t, err
	}
	// The run knows, where the id alone would not: that of a deleted crawl may be given again.
	if t.CrawlDeleted = t.Crawl != "" && run.Crawl == ""; t.open && run.State == Paused {
		t.Outcome = SchedulePaused
	}
	return t, nil
}
