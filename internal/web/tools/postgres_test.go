package tools_test

import (
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/clustertest"
)

// TestOnPostgreSQL runs the other tests again on a server of a cluster.
func TestOnPostgreSQL(t *testing.T) { clustertest.Rerun(t, ".") }
