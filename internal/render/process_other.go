//go:build unix && !linux

package render

import "syscall"

// dieWithUs has nothing to add here: the browser ends when its pipe closes.
func dieWithUs(*syscall.SysProcAttr) {}
