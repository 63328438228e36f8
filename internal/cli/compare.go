package cli

import "github.com/spf13/cobra"

func (a *App) compareCommand() *cobra.Command { return &cobra.Command{Use: "compare", Hidden: true} }
