package cluster

import (
	"context"
	"fmt"
	"slices"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
)

// KeyError says that another machine and this one could not read each other's secrets.
type KeyError struct {
	other Machine
	key   string
}

func (e *KeyError) Error() string {
	has := "another key for stored passwords than this machine"
	if e.key == "" {
		has = "a key for stored passwords, and this machine has none"
	} else if e.other.Key == "" {
		has = "no key for stored passwords"
	}
	return fmt.Sprintf("the %s %s has %s", e.other.Role, e.other.Name, has)
}

// CheckKey fails with a KeyError unless all running machines have the key with that fingerprint.
func CheckKey(ctx context.Context, q catalog.Queries, key string) error {
	machines, err := q.Machines(ctx)
	if i := slices.IndexFunc(machines, func(m Machine) bool { return m.Key != key }); i >= 0 {
		return &KeyError{machines[i], key}
	}
	return err
}
