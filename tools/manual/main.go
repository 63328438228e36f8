// Manual writes the man page and the shell completions into a folder, from the commands themselves.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/cli"
)

func main() {
	dir := flag.String("dir", ".", "write into this `folder`")
	version := flag.String("version", "", "the `version` at the foot of the page")
	date := flag.String("date", time.Now().Format(time.DateOnly), "the `date` at the foot of the page")
	flag.Parse()
	if err := write(*dir, *version, *date); err != nil {
		fmt.Fprintln(os.Stderr, "manual:", err)
		os.Exit(1)
	}
}

func write(dir, version, date string) error {
	root, completions := cli.Commands(), filepath.Join(dir, "completions")
	if err := os.MkdirAll(completions, 0o755); err != nil {
		return err
	}
	script := filepath.Join(completions, root.Name())
	return errors.Join(
		os.WriteFile(filepath.Join(dir, root.Name()+".1"), []byte(manPage(root, version, date)), 0o644),
		root.GenBashCompletionFileV2(script+".bash", true),
		root.GenZshCompletionFile(script+".zsh"),
		root.GenFishCompletionFile(script+".fish", true),
		root.GenPowerShellCompletionFileWithDesc(script+".ps1"),
	)
}
