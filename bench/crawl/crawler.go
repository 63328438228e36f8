package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/crawlgauge/crawlgauge/bench/peak"
)

const (
	crawlFile = "site.crawl"

	// wgetServerError is the exit code of both wgets when a link is broken, as some are on both sites.
	wgetServerError = 8
)

// bench is what every measurement shares.
type bench struct {
	binary, scratch string
	out, progress   io.Writer
}

// crawler is a command line that takes the start URL last.
type crawler struct {
	name, program string
	args          []string
	tolerated     int // an exit code, beside 0, after which the crawl is complete
}

func (b bench) crawlgauge() crawler {
	return crawler{"crawlgauge", b.binary, []string{"crawl", "-o", crawlFile, "--data-dir", "data"}, 0}
}

// wget2 extracts links and keeps nothing. Like GNU wget, it stays on the start URL's host unless told otherwise.
func wget2() (crawler, error) {
	program, err := findProgram("wget2", "wget2")
	const args = "-q --no-proxy --no-hsts --no-hpkp --no-ocsp --no-robots -r -l 0 --delete-after --max-threads=16"
	return crawler{"wget2", program, strings.Fields(args), wgetServerError}, err
}

// gnuWget follows only what crawlgauge counts as a click.
func gnuWget() (crawler, error) {
	program, err := findProgram("wget", "wget")
	const args = "--no-config -q --no-proxy --no-hsts -e robots=off -r -l inf --follow-tags=a,area --delete-after"
	return crawler{"GNU wget", program, strings.Fields(args), wgetServerError}, err
}

// usage is what a crawl cost.
type usage struct {
	wall, cpu time.Duration
	peakBytes int64
}

// outcome is one finished crawl. The caller removes dir, which holds what the crawler wrote.
type outcome struct {
	usage
	dir      string
	requests []request
	auditCPU time.Duration
}

// crawl runs c against a fresh server in a fresh directory.
func (b bench) crawl(ctx context.Context, c crawler, s site) (outcome, error) {
	dir, err := os.MkdirTemp(b.scratch, "run-")
	if err != nil {
		return outcome{}, err
	}
	o := outcome{dir: dir}
	o.requests, err = withNginx(ctx, dir, s, func(origin string) error {
		cmd, complaints := command(ctx, dir, c.program, c.args...)
		switch {
		case !s.secure():
		case c.program == b.binary:
			cmd.Env = append(cmd.Env, "SSL_CERT_FILE="+s.certificate)
		default:
			cmd.Args = append(cmd.Args, "--ca-certificate="+s.certificate)
		}
		cmd.Args = append(cmd.Args, origin+"/index.html")
		phases := &phaseWatch{cmd: cmd, text: complaints}
		cmd.Stderr = phases
		start := time.Now()
		err := cmd.Run()
		o.wall = time.Since(start)
		if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != c.tolerated) {
			return fmt.Errorf("%s: %w\n%s", c.name, err, complaints)
		}
		o.cpu = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
		if o.peakBytes, err = peak.Memory(cmd.ProcessState); err == nil && c.program == b.binary {
			o.auditCPU, err = phases.auditCPU()
		}
		return err
	})
	if err == nil && s.secure() {
		err = checkSecure(c.name, o.requests)
	}
	return o, err
}

// command runs in dir, with dir as its home and no other environment, so that no proxy or personal configuration can
// change what is measured or widen the crawl.
func command(ctx context.Context, dir, program string, args ...string) (cmd *exec.Cmd, stderr *bytes.Buffer) {
	cmd, stderr = exec.CommandContext(ctx, program, args...), new(bytes.Buffer)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, []string{"HOME=" + dir, "LANG=C.UTF-8"}, stderr
	return cmd, stderr
}
