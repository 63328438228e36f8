package cli

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	tt "github.com/crawlgauge/crawlgauge/internal/termtext"
)

// heads returns a table's first row. A name that starts with a space stands over figures.
func heads(names ...string) [][]tt.Cell {
	row := make([]tt.Cell, len(names))
	for i, name := range names {
		row[i] = tt.Cell{Text: strings.TrimSpace(name), Style: tt.Bold, Right: strings.HasPrefix(name, " ")}
	}
	return [][]tt.Cell{row}
}

func minuteCell(t time.Time) tt.Cell { return tt.Text(t.Local().Format("2006-01-02 15:04")) }

// figureCells returns health, errors, warnings and pages.
func figureCells(f *projects.Figures) []tt.Cell {
	cells := slices.Repeat([]tt.Cell{{Text: "-", Right: true}}, 4)
	if f != nil {
		cells[1], cells[2], cells[3] = tt.Figure(f.Errors), tt.Figure(f.Warnings), tt.Figure(f.Pages)
	}
	if f != nil && f.Health != nil {
		cells[0] = tt.Figure(*f.Health)
	}
	return cells
}

func printProjects(p *tt.Printer, list []projects.Project) {
	rows := heads("ID", " CRAWLS", "LATEST", " HEALTH", " ERRORS", " WARNINGS", " PAGES", "NAME")
	for _, project := range list {
		latest, figures := tt.Text("-"), figureCells(nil)
		if c := project.Latest(); c != nil {
			latest, figures = minuteCell(c.Started), figureCells(c.Figures)
		}
		name := tt.Fit(project.Name, 40)
		if project.Run != nil {
			name += fmt.Sprintf(" (%s)", project.Run.State)
		}
		rows = append(rows, slices.Concat([]tt.Cell{tt.Text(project.ID), tt.Figure(len(project.Crawls)), latest}, figures, []tt.Cell{tt.Text(name)}))
	}
	p.Table(0, rows)
}

func printProject(p *tt.Printer, project *projects.Project) {
	p.Line(tt.Styled(tt.Bold, project.Name))
	rows := [][]tt.Cell{{tt.Text("id"), tt.Text(project.ID)}, {tt.Text("site"), tt.Text(project.Site.Display())}}
	for _, s := range setup.Settings() {
		values := project.Settings.Values[s.Name]
		text := tt.Fit(strings.Join(values, ", "), 60)
		switch {
		case s.Name == setup.URLSetting, len(values) == 0 && !project.Settings.IsSet(s.Name):
			continue
		case project.Settings.IsSet(s.Name):
			text = strings.TrimSpace(text + " (a secret is stored)")
		case s.File && s.Kind == setup.List:
			text = tt.Count(len(values), "URL")
		case s.File:
			text = tt.Bytes(int64(len(values[0])))
		}
		rows = append(rows, []tt.Cell{tt.Text(s.Name), tt.Text(text)})
	}
	p.Table(2, rows)
	p.Heading("Crawls", "")
	if run := project.Run; run != nil {
		p.Paragraph(2, tt.Plain, fmt.Sprintf("Run %d: %s", run.ID, runState(run)))
	}
	if len(project.Crawls) == 0 {
		p.Paragraph(2, tt.Plain, "None yet. Start one with: crawlgauge project crawl "+project.ID)
		return
	}
	rows = heads("ID", "STARTED", " HEALTH", " ERRORS", " WARNINGS", " PAGES", "ENDING")
	for _, c := range project.Crawls {
		rows = append(rows, slices.Concat([]tt.Cell{tt.Text(c.ID), minuteCell(c.Started)}, figureCells(c.Figures), []tt.Cell{tt.Text(c.Ending)}))
	}
	p.Table(2, rows)
}

func runState(r *projects.Run) string {
	switch {
	case r.Message != "":
		return fmt.Sprint(r.State, ": ", r.Message)
	case r.Worker != "":
		return fmt.Sprint(r.State, " on ", r.Worker)
	case r.WaitsFor != "":
		return fmt.Sprint(r.State, ": it waits for ", r.WaitsFor)
	}
	return string(r.State)
}
