package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// phaseWatch is a crawl's standard error. It notes the CPU time used when the analysis begins and when it ends.
type phaseWatch struct {
	cmd   *exec.Cmd
	text  *bytes.Buffer
	marks []time.Duration
	err   error
}

func (w *phaseWatch) Write(text []byte) (int, error) {
	for _, line := range []string{"Analysing and auditing", "Audited in"} {
		if bytes.Contains(text, []byte(line)) {
			used, err := cpuSoFar(w.cmd.Process.Pid)
			w.marks, w.err = append(w.marks, used), cmp.Or(w.err, err)
		}
	}
	return w.text.Write(text)
}

func (w *phaseWatch) auditCPU() (time.Duration, error) {
	if len(w.marks) != 2 {
		return 0, errors.New("the crawl did not say when its analysis began and ended")
	}
	return w.marks[1] - w.marks[0], w.err
}

// cpuSoFar returns the user and system time of a running process, as proc_pid_stat(5) gives them.
func cpuSoFar(pid int) (time.Duration, error) {
	const userField, systemField, tick = 11, 12, 10 * time.Millisecond
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if err != nil || len(fields) <= systemField {
		return 0, fmt.Errorf("cannot read the CPU time of process %d, which takes Linux: %w", pid, err)
	}
	user, userErr := strconv.Atoi(fields[userField])
	system, systemErr := strconv.Atoi(fields[systemField])
	return time.Duration(user+system) * tick, cmp.Or(userErr, systemErr)
}
