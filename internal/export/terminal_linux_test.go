package export_test

import (
	"io"
	"os"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/crawlgauge/crawlgauge/internal/export"
)

// onTerminal runs a command whose short output goes to a new pseudo-terminal.
func (s *shop) onTerminal(args ...string) (code int, screen, stderr string) {
	control, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		s.Skip("no pseudo-terminal:", err)
	}
	defer func() { _ = control.Close() }()
	export.Must(s, unix.IoctlSetPointerInt(int(control.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetUint32(int(control.Fd()), unix.TIOCGPTN)
	export.Must(s, err)
	terminal, err := os.OpenFile("/dev/pts/"+strconv.Itoa(int(number)), os.O_RDWR|unix.O_NOCTTY, 0)
	export.Must(s, err)
	code, stderr = s.runOn(s.Context(), terminal, args...)
	export.Must(s, terminal.Close())
	shown, _ := io.ReadAll(control) // Its end is an error.
	return code, strings.ReplaceAll(string(shown), "\r\n", "\n"), stderr
}

func TestOnATerminal(t *testing.T) {
	s := crawlShop(t, shopPages())
	const query = "SELECT state, count(*) AS pages FROM pages GROUP BY state"
	_, screen, _ := s.onTerminal("sql", "latest", query)
	s.same("a table", screen, "\x1b[1mstate  \x1b[0m\x1b[1m  pages\x1b[0m\nfetched      8\nskipped      1\n")
	_, screen, _ = s.onTerminal("sql", "latest", query, "--format", "csv")
	s.same("--format", screen, "state,pages\nfetched,8\nskipped,1\n")

	for _, args := range [][]string{{"export", "latest", "pages", "--format", "xlsx"}, {"sql", "latest", query, "--format", "parquet", "-o", "-"}} {
		if code, screen, stderr := s.onTerminal(args...); code != 2 || screen != "" || !strings.Contains(stderr, "add -o FILE.") {
			t.Errorf("%q: exit code %d, %q, %q", args, code, screen, stderr)
		}
	}
	code, _, _ := s.onTerminal("export", "latest", "pages", "-o", s.path("pages.parquet"))
	s.same("a file", code, 0)
}
