//go:build unix && !linux

package servertest

import "syscall"

// isolated gives the program its own process group, because Apache signals its whole group when it stops.
func isolated() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
