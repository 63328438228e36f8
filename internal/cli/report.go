package cli

import "github.com/spf13/cobra"

func (a *App) reportCommand() *cobra.Command { return &cobra.Command{Use: "report", Hidden: true} }
