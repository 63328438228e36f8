//go:build !unix

package servertest

import "syscall"

func dropRoot(*syscall.SysProcAttr, string) error { return nil }
