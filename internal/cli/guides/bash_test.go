package guides

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"time"
)

// carryOver makes a shell start with the folder and the exported variables that the last one ended with.
const carryOver = `set -o pipefail
state=$TMPDIR/state
[[ -e $state ]] && source "$state"
trap '{ export -p; printf "cd %q\n" "$PWD"; } >"$state"' EXIT
`

// onFreePort makes crawlgauge take the place of its shell, so that a signal reaches it. The last --listen wins.
const onFreePort = `crawlgauge() { exec crawlgauge "$@" --listen 127.0.0.1:0; }
`

// bash runs a command, and returns both of its streams and its exit code.
func (w *world) bash(command string, serving func(origin string)) (string, int) {
	w.Helper()
	ctx, cancel := context.WithTimeout(w.Context(), 2*time.Minute)
	defer cancel()
	if serving != nil {
		command = onFreePort + command
	}
	cmd := exec.CommandContext(ctx, "bash", "--norc", "-c", carryOver+command)
	cmd.Dir, cmd.Env = w.dir, w.env
	stream, sink, err := os.Pipe()
	w.must(err)
	defer func() { _ = stream.Close() }()
	context.AfterFunc(ctx, func() { _ = stream.SetReadDeadline(time.Now()) })
	cmd.Stdout, cmd.Stderr = sink, sink
	w.must(cmd.Start())
	w.must(sink.Close())

	var output strings.Builder
	lines, origin := bufio.NewReader(io.TeeReader(stream, &output)), ""
	for serving != nil && origin == "" {
		line, err := lines.ReadString('\n')
		if err != nil {
			w.Fatalf("the server named no address:\n%s", &output)
		}
		origin = regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(line)
	}
	ended := make(chan struct{})
	go func() {
		_, _ = io.Copy(io.Discard, lines)
		close(ended)
	}()
	if serving != nil {
		serving(origin)
		w.must(cmd.Process.Signal(os.Interrupt))
	}
	<-ended
	_ = cmd.Wait()
	code := cmd.ProcessState.ExitCode()
	if serving != nil && code == 130 {
		code = 0
	}
	return output.String(), code
}
