//go:build !unix

package servertest

import "syscall"

func isolated() *syscall.SysProcAttr { return nil }
