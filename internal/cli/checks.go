package cli

import "github.com/spf13/cobra"

func (a *App) checksCommand() *cobra.Command { return &cobra.Command{Use: "checks", Hidden: true} }
