package cli

import "github.com/spf13/cobra"

// Commands returns the tree of commands, to describe them in the man page and the completion scripts.
func Commands() *cobra.Command { return new(App).root() }
