// Package servertest runs real web servers, proxies and databases on loopback, for tests and benchmarks only.
//
// Each program gets a free port and a temporary folder, and stops when its test ends. A test skips where
// the program is missing, or fails when CI is "true".
package servertest

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

const (
	// patience bounds every wait for a program, generously, for a machine under load.
	patience = 20 * time.Second
	poll     = 5 * time.Millisecond
	// maxStarts allows for another process taking the port between its choice and its use.
	maxStarts = 3
)

// Login is a name and password. The zero value means that none is asked for.
type Login struct{ User, Password string }

// process is a program that listens on loopback.
type process struct {
	t    testing.TB
	dir  string
	port int
	// stop is the signal that ends the program with its workers.
	stop       syscall.Signal
	attributes *syscall.SysProcAttr
}

// find returns the path of the first of the named programs that is installed.
func find(t testing.TB, debianPackage string, names ...string) string {
	t.Helper()
	for _, name := range names {
		// A normal user's PATH lacks /usr/sbin.
		for _, candidate := range []string{name, "/usr/sbin/" + name} {
			if path, err := exec.LookPath(candidate); err == nil {
				return path
			}
		}
	}
	missing(t, names[0], debianPackage)
	return ""
}

func missing(t testing.TB, what, debianPackage string) {
	t.Helper()
	report := t.Skipf
	if os.Getenv("CI") == "true" {
		report = t.Fatalf
	}
	report("%s is not installed; on Debian it is in the package %s", what, debianPackage)
}

// launch runs program until the test ends. configure writes its files and returns its arguments.
func launch(t testing.TB, program string, configure func(*process) []string) *process {
	t.Helper()
	p := &process{t: t, dir: openDir(t), stop: syscall.SIGTERM, attributes: isolated()}
	p.launch(program, configure)
	return p
}

func (p *process) launch(program string, configure func(*process) []string) {
	p.t.Helper()
	for range maxStarts {
		p.port = freePort(p.t)
		if p.run(program, configure(p)) {
			return
		}
	}
	p.t.Fatalf("%s did not start:\n%s", program, strings.Join(p.lines("output"), "\n"))
}

// run reports whether the program came to listen.
func (p *process) run(program string, args []string) bool {
	output, err := os.OpenFile(p.path("output"), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o644)
	p.check(err)
	ctx, stop := context.WithCancel(context.Background())
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = p.dir, output, output, p.attributes
	// After WaitDelay it is killed.
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(p.stop) }, patience
	exited := make(chan struct{})
	p.t.Cleanup(stop)
	started := make(chan error)
	go func() {
		// Linux sends the signal for a parent's death when the thread that started the program ends.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		started <- cmd.Start()
		_ = cmd.Wait() // It ends by a signal, and an early end shows below.
		close(exited)
	}()
	p.check(<-started)
	p.check(output.Close())
	p.t.Cleanup(func() {
		stop()
		<-exited
	})
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		select {
		case <-exited:
			return false
		case <-time.After(poll):
		}
		if listens(ctx, p.addr()) {
			// If something else took the port, the program is about to give up.
			select {
			case <-exited:
				return false
			case <-time.After(10 * poll):
				return true
			}
		}
	}
	return false
}

func listens(ctx context.Context, addr string) bool {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
	return err == nil && conn.Close() == nil
}

func (p *process) addr() string { return fmt.Sprintf("127.0.0.1:%d", p.port) }

func (p *process) path(name string) string { return filepath.Join(p.dir, name) }

// write saves a file in the program's folder and returns its path.
func (p *process) write(name, content string) string {
	writeOpen(p.t, p.path(name), content)
	return p.path(name)
}

// lines returns the complete lines of a file in the program's folder.
func (p *process) lines(name string) []string {
	data, err := os.ReadFile(p.path(name))
	if !os.IsNotExist(err) {
		p.check(err)
	}
	lines := strings.Split(string(data), "\n")
	return lines[:len(lines)-1]
}

func (p *process) check(err error) { check(p.t, err) }

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func freePort(t testing.TB) int {
	for {
		listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
		check(t, err)
		check(t, listener.Close())
		// A program that another test is starting holds a copy of the socket until its exec.
		if !listens(t.Context(), listener.Addr().String()) {
			return listener.Addr().(*net.TCPAddr).Port
		}
	}
}
