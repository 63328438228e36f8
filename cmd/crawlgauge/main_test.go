package main

import (
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/crawlgauge/crawlgauge/internal/cli"
)

// TestMain puts the test binary on PATH as crawlgauge, so that tests run the program as a process.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"crawlgauge": main}) }

type process struct {
	*exec.Cmd
	t              testing.TB
	stdout, stderr bytes.Buffer
}

// start starts a command line with a home of its own and no proxy.
func start(t testing.TB, line ...string) *process {
	t.Helper()
	p := &process{Cmd: exec.CommandContext(t.Context(), line[0], line[1:]...), t: t}
	home := t.TempDir()
	// The race detector would sleep for a second before each exit.
	p.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TMPDIR=" + home, "GORACE=atexit_sleep_ms=0"}
	p.Stdout, p.Stderr = &p.stdout, &p.stderr
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	return p
}

// wait returns the exit code, or -1 after a fatal signal.
func (p *process) wait() int {
	p.t.Helper()
	if p.ProcessState != nil {
		return p.ProcessState.ExitCode()
	}
	err := p.Wait()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		p.t.Fatal(err)
	}
	return p.ProcessState.ExitCode()
}

// run runs crawlgauge to a successful end and returns its output.
func run(t testing.TB, args ...string) string {
	t.Helper()
	p := start(t, append([]string{"crawlgauge"}, args...)...)
	if code := p.wait(); code != 0 {
		t.Fatalf("crawlgauge %s: exit %d\n%s", strings.Join(args, " "), code, &p.stderr)
	}
	return p.stdout.String()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// inProcess is the program with a home of its own and no environment.
func inProcess(home string, stdout, stderr io.Writer) *cli.App {
	return &cli.App{Stdout: stdout, Stderr: stderr, Getenv: func(string) string { return "" }, DataHome: home, ConfigHome: home}
}

// call is a quicker run, inside this process.
func call(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if code := inProcess(t.TempDir(), &stdout, &stderr).Run(t.Context(), args); code != 0 {
		t.Fatalf("crawlgauge %s: exit %d\n%s", strings.Join(args, " "), code, &stderr)
	}
	return stdout.String()
}
