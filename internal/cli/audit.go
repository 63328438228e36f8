package cli

import "github.com/spf13/cobra"

func (a *App) auditCommand() *cobra.Command { return &cobra.Command{Use: "audit", Hidden: true} }
