package e2e

import (
	"strings"
	"testing"
	"time"
)

func TestSchedulesFromTheShell(t *testing.T) {
	w := newWorld(t, nil)
	w.env["TZ"], w.env["CRAWLGAUGE_WEBHOOK"] = "Europe/Berlin", "https://chat.test/s3cret"
	w.exits(0, "project", "add", "https://shop.test/", "--user", "me:s3cret")
	added := w.exits(0, "schedule", "add", "shop.test", "--repeat", "monthly", "--first-run", "2096-01-31 02:00", "--max-pages", "50")
	w.wantText(added.stdout, "Schedule 1: Monthly crawl", "Tue 31 Jan 2096, 02:00 CET", "Wed 29 Feb 2096, 02:00 CET", "chat.test")
	shown := w.exits(0, "schedule", "show", "1", "--json").stdout
	w.wantText(shown, `"first_run"`, `"max_pages": 50`, `"2096-03-31T02:00:00+02:00"`)
	want(w, "a secret is shown", strings.Contains(added.stdout+shown, "s3cret"), false)

	w.wantText(w.exits(2, "schedule", "show", "1", "--limit", "-1").stderr, "0 for all")
	w.exits(0, "schedule", "pause", "1")
	w.wantText(w.exits(0, "schedule", "list").stdout, "Monthly crawl paused")
	w.wantText(w.exits(0, "schedule", "resume", "1").stdout, "31 Jan 2096")
	w.exits(0, "schedule", "delete", "1")
	w.wantText(w.exits(1, "schedule", "show", "1").stderr, "there is no schedule 1")
	w.wantText(w.exits(2, "schedule", "add", "shop.test", "--repeat", "hourly", "--zone", "Mars", "--previous", "x").stderr, "--repeat:", "--zone:", "--previous:")
	w.wantText(w.exits(0, "schedule", "add", "shop.test").stdout, "Schedule 2: Weekly crawl", "at 03:00 (Europe/Berlin)")
	w.wantText(w.exits(0, "schedule", "add", "shop.test", "--name", "Month end").stdout, "Schedule 3: Month end")
	w.wantText(w.exits(2, "schedule", "add", "shop.test", "--name", strings.Repeat("x", 999)).stderr, "--name: the name has over")
	w.wantText(w.exits(1, "schedule", "add", "shoes").stderr, "project list")
}

func TestAScheduleIsRunFromTheShellAndConcludedByTheServer(t *testing.T) {
	w := newWorld(t, home("/a"))
	w.exits(0, "project", "add", shop)
	w.exits(0, "schedule", "add", "shop.test", "--publish-sitemap")
	w.wantText(w.exits(0, "schedule", "run", "1").stderr, "The server does what follows")
	w.wantText(w.exits(1, "schedule", "run", "1").stderr, "last run has not ended")
	w.startApp("serve", "--publish-dir", t.TempDir())
	for !strings.Contains(w.exits(0, "schedule", "show", "1").stdout, "published 2 URLs") {
		time.Sleep(50 * time.Millisecond)
	}
	w.exits(0, "credits", "on")
	w.wantText(w.exits(1, "schedule", "run", "1").stderr, "needs a page limit")
}
