package render

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// Find returns the browser to use: the given program or, if that is empty, an installed Chromium, Chrome
// or Edge.
func Find(given string) (string, error) {
	if given != "" {
		path, err := exec.LookPath(insideBundle(given))
		if err != nil {
			return "", fmt.Errorf("%q is not a program that can be run: name the program file of Chromium, Chrome or Edge", given)
		}
		return path, nil
	}
	for _, place := range places(runtime.GOOS, os.Getenv) {
		if path, err := exec.LookPath(place); err == nil {
			return path, nil
		}
	}
	return "", errors.New("rendering needs Chromium, Chrome or Edge: install one (" + howToInstall(runtime.GOOS) + "), or name its program with --chromium")
}

// insideBundle turns a macOS application, which is a folder, into its program.
func insideBundle(path string) string {
	name, ok := strings.CutSuffix(filepath.Base(path), ".app")
	if !ok {
		return path
	}
	return filepath.Join(path, "Contents", "MacOS", name)
}

// places lists names to look up on PATH, then the folders that installers use.
func places(system string, getenv func(string) string) []string {
	all := []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge", "msedge", "chrome-headless-shell"}
	switch system {
	case "darwin":
		for _, name := range []string{"Chromium", "Google Chrome", "Microsoft Edge"} {
			for _, root := range []string{"/", getenv("HOME")} {
				if root != "" {
					all = append(all, insideBundle(filepath.Join(root, "Applications", name+".app")))
				}
			}
		}
	case "windows":
		for _, program := range []string{`Chromium\Application\chrome.exe`, `Google\Chrome\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`} {
			for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
				if root := getenv(variable); root != "" {
					all = append(all, root+`\`+program)
				}
			}
		}
	default:
		all = append(all, "/snap/bin/chromium", "/opt/google/chrome/chrome", "/opt/microsoft/msedge/msedge")
	}
	return all
}

func howToInstall(system string) string {
	switch system {
	case "darwin":
		return "brew install --cask google-chrome"
	case "windows":
		return "winget install Google.Chrome"
	}
	return "on Debian or Ubuntu, sudo apt install chromium"
}
