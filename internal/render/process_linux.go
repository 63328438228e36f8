package render

import "syscall"

// dieWithUs also ends a browser that is too stuck to notice its pipe closing.
func dieWithUs(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }
