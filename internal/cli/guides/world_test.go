package guides

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/servertest"
)

// world is the machine of one reader of a guide, and the hosts that it can reach.
type world struct {
	testing.TB
	// dir is the reader's home and first working folder. machine holds what the reader does not see.
	dir, machine string
	env          []string
	blocks       []*block
	routes       routes
	hooks        []*hook
	followed     bool
}

// hook is what a test does around the first command that holds a text.
type hook struct {
	part           string
	before         func()
	serving, after func(string)
	used           bool
}

// newWorld makes the test a parallel one. It sets up hosts, files and hooks, and then calls follow.
func newWorld(t *testing.T, guide string) *world {
	t.Parallel()
	return openWorld(t, filepath.Join(guidesDir, guide))
}

func openWorld(t testing.TB, path string) *world {
	w := &world{TB: t, dir: servertest.Folder(t, nil), machine: t.TempDir()}
	guide, err := os.ReadFile(path)
	w.must(err)
	w.blocks = blocksOf(string(guide))
	// The race detector would sleep for a second before each exit.
	w.env = []string{"HOME=" + w.dir, "TMPDIR=" + w.machine, "PATH=" + w.machine, "GORACE=atexit_sleep_ms=0", "TZ=UTC"}
	w.setenv(routesVariable, filepath.Join(w.machine, "routes.json"))
	w.saveRoutes()
	w.link(servertest.Program(t, "bash", "bash"))
	for _, name := range strings.Fields("crawlgauge cat cp cut diff grep gzip head ls mkdir mv rm sed sort tail tee wc") {
		program, err := exec.LookPath(name)
		w.must(err)
		w.link(program)
	}
	t.Cleanup(func() {
		if !w.followed && !t.Failed() && !t.Skipped() {
			t.Errorf("the test never calls follow")
		}
	})
	return w
}

// install lets the guide use one more program, which must be one that opens no connection.
func (w *world) install(debianPackage, name string) {
	w.link(servertest.Program(w.TB, debianPackage, name))
}

func (w *world) link(program string) {
	w.must(os.Symlink(program, filepath.Join(w.machine, filepath.Base(program))))
}

func (w *world) setenv(name, value string) { w.env = append(w.env, name+"="+value) }

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

// write saves a file in the reader's folder.
func (w *world) write(name, contents string) {
	w.Helper()
	path := filepath.Join(w.dir, name)
	w.must(os.MkdirAll(filepath.Dir(path), 0o755))
	w.must(os.WriteFile(path, []byte(contents), 0o644))
}

func (w *world) read(name string) string {
	w.Helper()
	contents, err := os.ReadFile(filepath.Join(w.dir, name))
	w.must(err)
	return string(contents)
}

// relocate puts a folder of the system, wherever the guide names it, below the reader's own.
func (w *world) relocate(folder string) {
	for _, b := range w.blocks {
		b.text = strings.ReplaceAll(b.text, folder, w.dir+folder)
	}
}

// block takes the guide's next block in a language, for the test to put to use. Call it before follow.
func (w *world) block(language string) string {
	w.Helper()
	i := slices.IndexFunc(w.blocks, func(b *block) bool { return b.language == language && !b.taken })
	if i < 0 {
		w.Fatalf("the guide has no further %s block", language)
	}
	w.blocks[i].taken = true
	return w.blocks[i].text
}

// before does what the guide asks for in words, ahead of the first command that holds part.
func (w *world) before(part string, do func()) {
	w.hooks = append(w.hooks, &hook{part: part, before: do})
}

// after is given all that the first command that holds part has printed.
func (w *world) after(part string, check func(output string)) {
	w.hooks = append(w.hooks, &hook{part: part, after: check})
}

// serving marks the first command that holds part as a server. It gets a free port, use gets its origin, and then
// it is stopped as by Ctrl-C.
func (w *world) serving(part string, use func(origin string)) {
	w.hooks = append(w.hooks, &hook{part: part, serving: use})
}

// follow goes through the guide, and stops at the first command that ends otherwise than promised.
func (w *world) follow() {
	w.Helper()
	w.followed = true
	var output string
	for _, b := range w.blocks {
		switch {
		case b.file != "":
			w.write(b.file, b.text)
		case b.language == "sh":
			output = ""
			for _, command := range w.commandsOf(b.text) {
				printed, ok := w.step(command)
				if !ok {
					return
				}
				output += printed
			}
		case b.taken:
		case b.language == "text":
			if line := missingLine(output, b.text); line != "" {
				w.Errorf("the commands did not print %q, but:\n%s", line, output)
			}
		default:
			w.Errorf("nothing tests this %q block:\n%s", b.language, b.text)
		}
	}
	for _, h := range w.hooks {
		if !h.used {
			w.Errorf("no command holds %q", h.part)
		}
	}
}

func (w *world) step(command string) (output string, ok bool) {
	w.Helper()
	var serving func(string)
	var checks []func(string)
	for _, h := range w.hooks {
		if h.used || !strings.Contains(command, h.part) {
			continue
		}
		switch h.used = true; {
		case h.before != nil:
			h.before()
		case h.serving != nil:
			serving = h.serving
		default:
			checks = append(checks, h.after)
		}
	}
	output, code := w.bash(command, serving)
	w.Logf("$ %s\n%s", command, output)
	if want := promisedCode(command); code != want {
		w.Errorf("exit code %d, want %d", code, want)
		return output, false
	}
	for _, check := range checks {
		check(output)
	}
	return output, true
}

// run is for the test's own commands, which must succeed. It returns what they print.
func (w *world) run(command string) string {
	w.Helper()
	output, code := w.bash(command, nil)
	if code != 0 {
		w.Fatalf("%s: exit code %d\n%s", command, code, output)
	}
	return output
}

// wantText looks for phrases, wherever the text's lines were wrapped.
func (w *world) wantText(text string, phrases ...string) {
	w.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), phrase) {
			w.Errorf("no %q in:\n%s", phrase, text)
		}
	}
}
