package render

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// attach hands the browser its pipes, as inherited handles. In a process group of its own it does not get
// the console's Ctrl-C, which would look like a crash of every open page.
func attach(cmd *exec.Cmd, in, out *os.File) {
	cmd.Args = append(cmd.Args, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", in.Fd(), out.Fd()))
	cmd.SysProcAttr = &syscall.SysProcAttr{
		CreationFlags:              syscall.CREATE_NEW_PROCESS_GROUP,
		AdditionalInheritedHandles: []syscall.Handle{syscall.Handle(in.Fd()), syscall.Handle(out.Fd())},
	}
}

// kill ends the main process, whose job objects take its children with it.
func kill(p *os.Process) {
	_ = p.Kill() // It may have ended already.
}
