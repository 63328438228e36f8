// Package program builds what a benchmark runs.
package program

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
)

const module = "github.com/crawlgauge/crawlgauge/"

// Crawlgauge returns the absolute path of the binary that the user gave, or else of one that it builds in dir.
func Crawlgauge(ctx context.Context, given, dir string) (string, error) {
	if given == "" {
		return Build(ctx, "cmd/crawlgauge", dir)
	}
	found, err := exec.LookPath(given)
	if err != nil {
		return "", fmt.Errorf("%w; leave out -binary to have it built", err)
	}
	return filepath.Abs(found)
}

// Build builds a command of this module, such as bench/web, in dir, without cgo as a release is.
func Build(ctx context.Context, command, dir string) (string, error) {
	binary := filepath.Join(dir, path.Base(command))
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	build := exec.CommandContext(ctx, "go", "build", "-o", binary, module+command)
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building %s: %w; run from the repository\n%s", command, err, output)
	}
	return binary, nil
}
