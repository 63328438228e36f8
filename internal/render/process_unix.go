//go:build unix

package render

import (
	"os"
	"os/exec"
	"syscall"
)

// attach hands the browser its pipes, as descriptors 3 and 4. In a process group of its own it does not get
// the terminal's Ctrl-C, which would look like a crash of every open page.
func attach(cmd *exec.Cmd, in, out *os.File) {
	cmd.ExtraFiles = []*os.File{in, out}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithUs(cmd.SysProcAttr)
}

func kill(p *os.Process) {
	_ = syscall.Kill(-p.Pid, syscall.SIGKILL) // It may have ended already.
}
