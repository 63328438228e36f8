package servertest

import "syscall"

// isolated gives the program its own process group, because Apache signals its whole group when it
// stops. The program also ends if the test binary dies.
func isolated() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGTERM}
}
