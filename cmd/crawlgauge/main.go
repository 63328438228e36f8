// Crawlgauge is a website crawler and technical-SEO auditor.
package main

import (
	"os"

	"github.com/crawlgauge/crawlgauge/internal/cli"
)

func main() {
	os.Exit(cli.Main())
}
