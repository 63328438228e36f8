package guides

import (
	"os/exec"
	"regexp"
	"strconv"
	"strings"
)

// block is a fenced block of a guide.
type block struct {
	language, file, text string
	taken                bool
}

func blocksOf(guide string) (blocks []*block) {
	var open *block
	var indent string
	for line := range strings.Lines(strings.ReplaceAll(guide, "\r\n", "\n")) {
		before, info, fence := strings.Cut(strings.TrimRight(line, "\n"), "```")
		switch fence = fence && strings.TrimSpace(before) == ""; {
		case fence && open == nil:
			open, indent = &block{}, before
			open.language, open.file, _ = strings.Cut(info, " file=")
			blocks = append(blocks, open)
		case fence:
			open = nil
		case open != nil:
			open.text += strings.TrimPrefix(line, indent)
		}
	}
	return blocks
}

// commandsOf splits a script where bash finds a command complete.
func (w *world) commandsOf(script string) (commands []string) {
	var command string
	for line := range strings.Lines(script) {
		if command += line; strings.HasSuffix(line, "\\\n") {
			continue
		}
		// An open here-document is only a warning.
		if said, err := exec.CommandContext(w.Context(), "bash", "-n", "-c", command).CombinedOutput(); err == nil && len(said) == 0 {
			commands, command = append(commands, strings.TrimSpace(command)), ""
		}
	}
	if command != "" {
		w.Errorf("bash cannot read this:\n%s", command)
	}
	return commands
}

func promisedCode(command string) (code int) {
	if m := regexp.MustCompile(`#.*\bexits with (\d+)`).FindStringSubmatch(command); m != nil {
		code, _ = strconv.Atoi(m[1])
	}
	return code
}

// missingLine returns the first line of an excerpt that the output lacks at its place, or "".
func missingLine(output, excerpt string) string {
	squeeze := func(line string) string { return strings.Join(strings.Fields(line), " ") }
	printed := strings.Split(output, "\n")
	for line := range strings.Lines(excerpt) {
		if line = squeeze(line); line == "" || line == "…" {
			continue
		}
		pattern := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(line), "…", ".*") + "$")
		for len(printed) > 0 && !pattern.MatchString(squeeze(printed[0])) {
			printed = printed[1:]
		}
		if len(printed) == 0 {
			return line
		}
		printed = printed[1:]
	}
	return ""
}
