package render

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// processes returns the live processes that have every part in their command line.
func processes(parts ...string) (pids []int) {
	files, _ := filepath.Glob("/proc/[0-9]*/cmdline")
next:
	for _, file := range files {
		line, _ := os.ReadFile(file)
		for _, part := range parts {
			if !strings.Contains(string(line), part) {
				continue next
			}
		}
		pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(file)))
		pids = append(pids, pid)
	}
	return pids
}

func awaitNone(t *testing.T, parts ...string) {
	t.Helper()
	for deadline := time.Now().Add(patience); len(processes(parts...)) > 0; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("still running with %q: %v", parts, processes(parts...))
		}
	}
}

// ownTemp gives the test a temporary folder, which then marks the browser's processes. It is short, as
// Chromium puts a socket there.
func ownTemp(t *testing.T) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "render")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	t.Setenv("TMPDIR", dir)
	return dir + "/"
}

func expectEmpty(t *testing.T, dir string) {
	t.Helper()
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

// calling is a page that has f called once its script runs, and then goes on as the script says.
func calling(f func(), script string) Page {
	s := &site{special: func(context.Context, Request) (*Response, error) { f(); return nil, nil }}
	return s.page(`<script>const x = new XMLHttpRequest(); x.open("GET", "now", false); x.send(); ` + script + `</script>`)
}

func TestFailuresCostOnePage(t *testing.T) {
	dir := ownTemp(t)
	b := start(t, Options{Tabs: 1})

	first := b.current
	crashed := mustRender(t, b, calling(func() {
		for _, pid := range processes(dir, "--type=renderer") {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}, ""))
	if crashed.Failure != Crashed || first.ended() {
		t.Errorf("a killed tab gave %+v", crashed)
	}

	// A tab that is given up in an endless loop does not spin on.
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := b.Render(ctx, calling(func() { time.AfterFunc(200*time.Millisecond, cancel) }, "while (true);")); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled page gave %v", err)
	}
	awaitNone(t, dir, "--type=renderer")

	expect(t, mustRender(t, b, calling(func() {
		if !first.ended() {
			for _, pid := range processes(dir, "--remote-debugging-pipe") {
				_ = syscall.Kill(pid, syscall.SIGKILL)
			}
			<-first.gone
		}
	}, `say("second try")`)), "[second try]")

	second := b.current
	second.pages = pagesPerProcess
	if _, err := b.Render(t.Context(), calling(func() { go b.Close() }, "while (true);")); !errors.Is(err, ErrClosed) || b.current == second {
		t.Errorf("closing gave %v; the worn process was replaced: %v", err, b.current != second)
	}
	b.Close()
	awaitNone(t, dir)
	expectEmpty(t, dir)
}

func TestNothingOutlivesAKilledParent(t *testing.T) {
	const role = "RENDER_TEST_PARENT"
	if os.Getenv(role) != "" {
		mustRender(t, start(t, Options{}), calling(func() { fmt.Println("running") }, "while (true);"))
		return
	}
	needBrowser(t)
	dir := ownTemp(t)
	parent := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	parent.Env = append(os.Environ(), role+"=1")
	out, err := parent.StdoutPipe()
	if err = errors.Join(err, parent.Start()); err != nil {
		t.Fatal(err)
	}
	if line, _ := bufio.NewReader(out).ReadString('\n'); line != "running\n" || len(processes(dir, "--type=renderer")) == 0 {
		t.Fatalf("the parent said %q", line)
	}
	sweepProfiles()
	if live, _ := filepath.Glob(dir + profilePrefix + "*"); len(live) != 1 {
		t.Errorf("profiles in use: %v", live)
	}
	_, _ = parent.Process.Kill(), parent.Wait()
	awaitNone(t, dir)
	sweepProfiles()
	expectEmpty(t, dir)
}

func TestAProgramThatIsNoBrowser(t *testing.T) {
	program := filepath.Join(t.TempDir(), "broken")
	if err := os.WriteFile(program, []byte("#!/bin/sh\necho no libnss3 >&2\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	dir := ownTemp(t)
	_, err := Start(t.Context(), Options{Path: program})
	if want := `did not start as a browser (it said "no libnss3"); check`; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v", err)
	}
	expectEmpty(t, dir)
}
