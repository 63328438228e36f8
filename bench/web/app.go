package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/crawlgauge/crawlgauge/bench/docsite"
)

// app is the binary with its data folder.
type app struct{ binary, data, scratch string }

// command has none of the user's settings.
func (p *app) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, p.binary, append(args, "--data-dir", p.data)...)
	cmd.Env, cmd.Stderr = []string{"HOME=" + p.scratch, "TMPDIR=" + p.scratch}, os.Stderr
	return cmd
}

// crawlJavaDocs requests no other host, as no crawl does unless it is told to.
func (p *app) crawlJavaDocs(ctx context.Context) error {
	if _, err := os.Stat(docsite.JavaRoot); err != nil {
		return fmt.Errorf("%w; install Debian's %s, or pass -data-dir", err, docsite.JavaPackage)
	}
	site := docsite.Serve(docsite.JavaRoot)
	defer site.Close()
	for _, flags := range [][]string{nil, {"--previous", "latest"}} {
		fmt.Fprintln(os.Stderr, "Crawling the Java docs")
		if err := p.command(ctx, append([]string{"crawl", site.URL + "/index.html", "--quiet"}, flags...)...).Run(); err != nil {
			return fmt.Errorf("crawling: %w", err)
		}
	}
	return nil
}

// serving runs the server while visit does.
func (p *app) serving(ctx context.Context, visit func(origin string) error) error {
	cmd := p.command(ctx, "serve", "--listen", "127.0.0.1:0", "--json", "--quiet")
	out, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	began := time.Now()
	if err := cmd.Start(); err != nil {
		return err
	}
	var ready struct {
		URL string `json:"url"`
	}
	if err := json.NewDecoder(out).Decode(&ready); err != nil {
		return errors.Join(fmt.Errorf("the server did not start: %w", err), cmd.Process.Kill(), cmd.Wait())
	}
	fmt.Printf("\nThe server was ready after %v.\n", time.Since(began).Round(time.Millisecond))
	err = visit(strings.TrimSuffix(ready.URL, "/"))
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid)) // Only Linux tells.
	if _, peak, found := strings.Cut(string(status), "VmHWM:"); found {
		kB, _ := strconv.Atoi(strings.Fields(peak)[0]) // The kernel wrote it.
		fmt.Printf("The server's peak memory: %d MiB.\n", kB>>10)
	}
	err = errors.Join(err, cmd.Process.Signal(syscall.SIGTERM))
	_ = cmd.Wait() // Its exit code says that a signal stopped it.
	return err
}
