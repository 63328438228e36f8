//go:build unix

package main

import (
	"fmt"
	"net/http"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/crawlgauge/crawlgauge/internal/projects"
)

// halfway is a paid crawl whose first five pages are saved, and whose worker waits for the sixth.
type halfway struct {
	*fleet
	site        *ladder
	gate        *gate
	web, first  *machine
	run         projects.Run
	undisturbed []string
}

func (f *fleet) halfway(web, first *machine) *halfway {
	h := &halfway{fleet: f, site: f.ladder(), web: web, first: first}
	h.undisturbed, h.gate = h.site.undisturbed(), h.site.hold(5)
	web.chargeCredits()
	h.run = web.crawl(h.site.URL)
	f.until("the worker is at the gate", h.gate.reached.Load)
	web.awaitSaved(h.run, 5)
	return h
}

// finish waits for the crawl, of which only the page that was in flight may have been requested again.
func (h *halfway) finish() {
	h.Helper()
	h.run = h.web.awaitDone(h.run)
	h.site.wantTwice(5)
	h.web.wantResult(h.run, h.undisturbed)
}

func (h *halfway) scratch() []string {
	names, err := filepath.Glob(filepath.Join(h.first.data(), "cluster-*", "work", "*"))
	must(h, err)
	return names
}

func killedWorkerIsTakenOver(f *fleet) {
	h := f.halfway(f.server("web"), f.worker("first", shortLease))
	h.first.kill()
	left := h.scratch()
	if len(left) == 0 {
		f.Fatal("the killed worker had no folder")
	}
	f.worker("second", "--data-dir", h.first.data())
	h.finish()
	f.until("the workers' folders are cleared", func() bool { return len(h.scratch()) == 0 })
}

// comeBack lets the second worker finish and leave. The first then gets other answers from the site, once wake has been called.
func (h *halfway) comeBack(second *machine, wake func()) {
	h.Helper()
	h.run = h.web.awaitDone(h.run)
	h.site.wantTwice(5)
	second.kill()
	h.site.edition.Add(1)
	h.gate.open()
	wake()
	h.until("the first worker has left the run", func() bool { return strings.Count(h.first.log(), "Run 1 of ") == 2 })
	if !strings.Contains(h.first.log(), "given up, and left to another worker") {
		h.Error("the first worker does not say that it has given up")
	}
}

// wantRejoined requires the first worker to do later work, and to have left the result of the second alone.
func (h *halfway) wantRejoined() {
	h.Helper()
	h.first.awaitHealth(http.StatusOK)
	h.web.awaitDone(h.web.crawl(h.ladder().URL))
	h.web.wantResult(h.run, h.undisturbed)
}

func cutOffWorkerLeavesTheSiteAndRejoins(f *fleet) {
	network := f.relay()
	h := f.halfway(f.server("web"), f.worker("first", shortLease, network.flag))
	second := f.worker("second")
	h.site.forbidCompany(h.gate)
	network.stalled.Lock()
	h.comeBack(second, network.stalled.Unlock)
	h.wantRejoined()
}

func frozenWorkerChangesNothingAndRejoins(f *fleet) {
	h := f.halfway(f.server("web"), f.worker("first", shortLease))
	must(f, h.first.Process.Signal(syscall.SIGSTOP))
	h.comeBack(f.worker("second"), func() { must(f, h.first.Process.Signal(syscall.SIGCONT)) })
	h.wantRejoined()
}

// The clock of a suspended machine stands still, so it wakes in the belief that its lease holds. Only the database can refuse it.
func workerThatMissedItsLossChangesNothing(f *fleet) {
	h := f.halfway(f.server("web"), f.worker("first"))
	must(f, h.first.Process.Signal(syscall.SIGSTOP))
	f.sql("UPDATE machines SET expires = now() WHERE name = 'first'")
	h.comeBack(f.worker("second"), func() { must(f, h.first.Process.Signal(syscall.SIGCONT)) })
	h.web.wantResult(h.run, h.undisturbed)
}

// With its long lease and one early snapshot, only a handover gets this crawl on without loss.
func terminatedWorkerHandsOver(f *fleet) {
	h := &halfway{fleet: f, site: f.ladder(), web: f.server("web"), first: f.worker("first", "--save-every=1h")}
	h.undisturbed, h.gate = h.site.undisturbed(), h.site.hold(5)
	h.web.chargeCredits()
	h.run = h.web.crawl(h.site.URL)
	f.until("the worker is at the gate", h.gate.reached.Load)
	must(f, h.first.Process.Signal(syscall.SIGTERM))
	if code := h.first.wait(); code != 0 || len(h.scratch()) > 0 || slices.Contains(f.machines(), "first") {
		f.Errorf("it exited with %d, and left %q and the machines %q", code, h.scratch(), f.machines())
	}
	f.worker("second")
	h.finish()
}

func workerWithAFullDiskStepsAside(f *fleet) {
	prlimit, err := exec.LookPath("prlimit")
	if err != nil {
		f.Skip("prlimit is not installed")
	}
	h := f.halfway(f.server("web"), f.worker("first", shortLease))
	limit := func(bytes string) {
		must(f, exec.CommandContext(f.Context(), prlimit, "--pid", fmt.Sprint(h.first.Process.Pid), "--fsize="+bytes+":").Run())
	}
	limit("10000")
	h.gate.open()
	f.until("the first worker has left", func() bool { return strings.Contains(h.first.log(), "cannot write to the data folder") })
	h.first.awaitHealth(http.StatusServiceUnavailable)
	second := f.worker("second")
	h.run = h.web.awaitDone(h.run)
	second.kill()
	limit("unlimited")
	h.wantRejoined()
}

func allRecoversWhenTheDatabaseIsBack(f *fleet) {
	network := f.relay()
	h := f.halfway(f.server("web", shortLease, network.flag), f.worker("first", shortLease, network.flag))
	both := []*machine{h.web, h.first}
	for _, m := range both {
		m.awaitHealth(http.StatusOK)
	}
	network.down()
	for _, m := range both {
		m.awaitHealth(http.StatusServiceUnavailable)
	}
	if status, answer := h.web.request(http.MethodGet, "/api/v1/runs", ""); status != http.StatusServiceUnavailable {
		f.Errorf("without its database the API says %d %s", status, answer)
	}
	f.until("the worker has left the site", h.gate.left.Load)
	f.until("all leases have run out", func() bool { return len(f.machines()) == 0 })
	network.bringUp(f.Context())
	for _, m := range both {
		m.awaitHealth(http.StatusOK)
	}
	h.finish()
}
