package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/store"
)

func bindOutput(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVarP(path, "output", "o", "", "Write to this `FILE` instead of standard output.")
}

// namesFile reports whether an -o is other than standard output.
func namesFile(output string) bool { return output != "" && output != "-" }

// checkFolderOf refuses an -o in a folder that is not there, before long work is done for it.
func checkFolderOf(output string) error {
	if _, err := os.Stat(filepath.Dir(output)); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot write %s: there is no such folder; give -o another place", output)
	}
	return nil
}

// writeOutput writes a product to standard output, or to a file that is replaced only once it is whole.
func (a *App) writeOutput(ctx context.Context, path string, write func(io.Writer) error) error {
	if !namesFile(path) {
		return write(a.Stdout)
	}
	if crawl, err := store.Open(ctx, path); err == nil {
		_ = crawl.Close()
		return fmt.Errorf("%s is a crawl file, which is never overwritten; give -o another name", path)
	}
	err := replaceFile(path, write)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w; give -o another place", path, failure.Err)
	}
	return err
}

func replaceFile(path string, write func(io.Writer) error) error {
	draft, mode := "", fs.FileMode(0o666)
	stat, err := os.Stat(path)
	if err == nil {
		mode = stat.Mode().Perm()
	}
	// A device or a pipe is written as it is.
	target := path
	if err != nil || stat.Mode().IsRegular() {
		if linked, err := filepath.EvalSymlinks(path); err == nil {
			path = linked
		}
		draft = fmt.Sprintf("%s.%d.part", path, os.Getpid())
		target = draft
		defer func() { _ = os.Remove(draft) }()
	}
	file, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return err
	}
	if err := write(file); err != nil {
		_ = file.Close()
		return err
	}
	if err := file.Close(); err != nil || draft == "" {
		return err
	}
	return os.Rename(draft, path)
}
