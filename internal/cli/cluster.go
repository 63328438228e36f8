package cli

import (
	"github.com/spf13/cobra"
)

func (a *App) clusterCommand() *cobra.Command {
	return a.withCluster(commandGroup("cluster", "Move to many machines, and see what they are doing",
		"  crawlgauge cluster import --database postgres://crawlgauge@db/crawlgauge --storage /mnt/crawls\n  crawlgauge cluster status",
		a.clusterStatusCommand(), a.clusterImportCommand(), a.clusterFetchCommand()))
}
