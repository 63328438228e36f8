package api

import (
	"context"

	"github.com/crawlgauge/crawlgauge/internal/projects"
)

func (s *server) clusterRoutes() {
	handle(s, "GET /cluster/status", "getClusterStatus", 0,
		"List the servers, the workers and the runs that are queued or running. A server without a cluster lists no machines.",
		func(ctx context.Context, _ *struct{}) (*projects.Status, error) { return s.m.Status(ctx) })
}
