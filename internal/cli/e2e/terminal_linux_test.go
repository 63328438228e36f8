package e2e

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// console is a pseudo-terminal. A command has its device for input and errors, and the test has the keyboard.
type console struct {
	*world
	device, keyboard *os.File
	mu               sync.Mutex
	received         []byte
	hungUp           chan struct{} // closed once nothing has the device open
}

func (w *world) openTerminal(columns uint16) *console {
	fd, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	w.must(err)
	t := &console{world: w, keyboard: os.NewFile(uintptr(fd), "ptmx"), hungUp: make(chan struct{})}
	w.must(unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0))
	w.must(unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: columns}))
	number, err := unix.IoctlGetInt(fd, unix.TIOCGPTN)
	w.must(err)
	t.device, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	w.must(err)
	w.Cleanup(func() { _, _ = t.keyboard.Close(), t.device.Close() })
	go func() {
		defer close(t.hungUp)
		for buffer := make([]byte, 4096); ; {
			n, err := t.keyboard.Read(buffer)
			if err != nil {
				return
			}
			t.mu.Lock()
			t.received = append(t.received, buffer[:n]...)
			t.mu.Unlock()
		}
	}()
	return t
}

func (t *console) text() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return string(t.received)
}

// screen returns the lines that have not been erased.
func (t *console) screen() (lines []string) {
	erase := regexp.MustCompile(`^\r\x1b\[(\d)A\x1b\[J`)
	for line := range strings.SplitSeq(t.text(), "\r\n") {
		for m := erase.FindStringSubmatch(line); m != nil; m = erase.FindStringSubmatch(line) {
			lines, line = lines[:len(lines)-int(m[1][0]-'0')], line[len(m[0]):]
		}
		lines = append(lines, line)
	}
	return lines
}

func (t *console) await(what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("no %s after %q", what, t.text())
		}
	}
}

func (t *console) awaitText(text string) {
	t.Helper()
	t.await(text, func() bool { return strings.Contains(t.text(), text) })
}

func (t *console) echoes() bool {
	state, err := unix.IoctlGetTermios(int(t.device.Fd()), unix.TCGETS)
	t.must(err)
	return state.Lflag&unix.ECHO != 0
}

// start begins a command. wait returns its exit code, once all its output has come and a prompt stands after it.
func (t *console) start(ctx context.Context, args ...string) (wait func() int) {
	app := t.app(io.Discard, t.device)
	app.Stdin = t.device
	ended := make(chan int, 1)
	go func() { ended <- app.Run(ctx, args) }()
	return func() int {
		code := <-ended
		_, err := t.device.WriteString("$ ")
		t.must(err)
		t.awaitText("$ ")
		return code
	}
}

func TestLiveProgressFitsTheWindowAndLeavesOnlyTheNotices(t *testing.T) {
	for columns, wantsBar := range map[uint16]bool{100: true, 30: false} {
		t.Run(fmt.Sprint(columns), func(t *testing.T) {
			held, release := context.WithCancel(t.Context())
			w := newWorld(t, pages{"/": linking("/slow"), "/slow": {Handler: func(http.ResponseWriter, *http.Request) { <-held.Done() }}})
			term := w.openTerminal(columns)
			wait := term.start(t.Context(), "crawl", shop)
			term.await("progress", func() bool {
				lines := term.screen()
				return len(lines) == 5 && strings.Contains(lines[2], "1 page done") && strings.Contains(lines[3], "parallel")
			})
			want(w, "a bar", strings.Contains(term.text(), "░"), wantsBar)
			release()
			want(w, "exit code", wait(), 0)
			// A line that wraps would not be erased.
			for line := range strings.SplitSeq(regexp.MustCompile(`\r\x1b\[\dA\x1b\[J`).ReplaceAllString(term.text(), ""), "\r\n") {
				if !strings.HasPrefix(line, "Crawling") && !strings.HasPrefix(line, "Saving") && termtext.Width(line) >= int(columns) {
					t.Errorf("too wide: %q", line)
				}
			}
			if left := strings.Join(term.screen(), "\n"); !regexp.MustCompile(`^Crawling shop.test.*\nSaving to .*\n\$ $`).MatchString(left) {
				t.Errorf("left on the screen:\n%s", left)
			}
		})
	}
}

func TestADumbTerminalGetsNoEscapes(t *testing.T) {
	w := newWorld(t, home())
	w.env["TERM"] = "dumb"
	term := w.openTerminal(100)
	want(w, "exit code", term.start(t.Context(), "crawl", shop, "--fail-on", "notice")(), 3)
	w.wantText(term.text(), "Analysing and auditing", "The gate failed")
	want(w, "escapes", strings.Contains(term.text(), "\x1b"), false)
}

// reachPrompt starts a crawl, and returns once that waits for a password with the echo off.
func (t *console) reachPrompt(ctx context.Context) (wait func() int) {
	t.Helper()
	wait = t.start(ctx, "crawl", shop, "--user", "preview")
	t.awaitText("Password for preview: ")
	t.await("silence", func() bool { return !t.echoes() })
	return wait
}

// interruptPrompt ends a crawl at its password prompt, as Ctrl-C does.
func (t *console) interruptPrompt() {
	t.Helper()
	ctx, interrupt := context.WithCancel(t.Context())
	wait := t.reachPrompt(ctx)
	interrupt()
	want(t.world, "exit code", wait(), 130)
}

func TestThePasswordIsAskedForWithoutEcho(t *testing.T) {
	w := newWorld(t, pages{"/": guarded(password)})
	term := w.openTerminal(100)
	wait := term.reachPrompt(t.Context())
	_, err := term.keyboard.WriteString(password + "\n")
	w.must(err)
	want(w, "exit code", wait(), 0)
	w.wantRows("pages", "url,status", "/ 200")
	want(w, "the password is shown", strings.Contains(term.text(), password), false)
	want(w, "echo afterwards", term.echoes(), true)
}

func TestCtrlCAtThePasswordPromptTurnsTheEchoBackOn(t *testing.T) {
	w := newWorld(t, home())
	term := w.openTerminal(100)
	term.interruptPrompt()
	want(w, "echo afterwards", term.echoes(), true)
	w.wantRequested()
}

// The read that Ctrl-C leaves behind restores its terminal when it ends, by which time others may have been opened.
func TestAnAbandonedPromptTouchesNoOtherTerminal(t *testing.T) {
	w := newLoneWorld(t, home())
	first := w.openTerminal(100)
	first.interruptPrompt()
	w.must(first.device.Close())

	second := w.openTerminal(100)
	wait := second.reachPrompt(t.Context())
	_, err := first.keyboard.WriteString("\n")
	w.must(err)
	<-first.hungUp
	_, err = second.keyboard.WriteString(password + "\n")
	w.must(err)
	want(w, "exit code", wait(), 0)
	want(w, "the password is shown", strings.Contains(second.text(), password), false)
}

func TestNoPasswordIsAskedForAfterCtrlC(t *testing.T) {
	w := newWorld(t, home())
	term := w.openTerminal(100)
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	want(w, "exit code", term.start(ctx, "crawl", shop, "--user", "preview")(), 130)
	want(w, "a prompt", strings.Contains(term.text(), "Password"), false)
	want(w, "echo afterwards", term.echoes(), true)
}
