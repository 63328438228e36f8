//go:build unix

package servertest

import (
	"os"
	"syscall"
)

// nobody is the id of that user and group on Linux.
const nobody = 65534

// dropRoot has a program that refuses to run as root run as nobody, and gives that user its folder.
func dropRoot(attributes *syscall.SysProcAttr, dir string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	attributes.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	return os.Chown(dir, nobody, nobody)
}
