// Package api serves /api/v1 and its OpenAPI document. It answers with the objects of the commands' --json,
// and leaves authentication to whoever mounts it.
package api

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/crawlgauge/crawlgauge/internal/api/ask"
	"github.com/crawlgauge/crawlgauge/internal/projects"
)

const (
	prefix = "/api/v1"
	// maxBodyBytes has room for a list of some 200,000 URLs.
	maxBodyBytes = 16 << 20
	bodyTimeout  = time.Minute
)

const (
	jsonType   = "application/json"
	htmlType   = "text/html; charset=utf-8"
	zipType    = "application/zip"
	binaryType = "application/octet-stream"
)

// Options say how the API is served.
type Options struct {
	// Version is the program's.
	Version string
	// Log, unless nil, is told of the errors that are the server's own.
	Log func(error)
}

type server struct {
	m      *projects.Manager
	crawls ask.Crawls
	log    func(error)
	api    huma.API
	// tag heads the operations that are being registered.
	tag string
}

// Handler serves all below /api/.
func Handler(m *projects.Manager, o Options) http.Handler {
	mux := http.NewServeMux()
	s := &server{m: m, crawls: ask.Crawls{Manager: m}, log: o.Log}
	s.api = humago.NewWithPrefix(mux, prefix, huma.Config{
		OpenAPI: &huma.OpenAPI{
			Info: &huma.Info{Title: "crawlgauge", Version: cmp.Or(o.Version, "v1"),
				Description: "Crawl websites and read what is wrong with them. Within v1, routes and fields are only ever added."},
			Components: &huma.Components{Schemas: newRegistry(), SecuritySchemes: map[string]*huma.SecurityScheme{
				"token": {Type: "http", Scheme: "bearer", Description: "Needed once the server has a password or a token."},
			}},
			Security: []map[string][]string{{"token": {}}, {}},
		},
		Formats:                      map[string]huma.Format{jsonType: huma.DefaultJSONFormat, "json": huma.DefaultJSONFormat},
		RejectUnknownQueryParameters: true,
		Transformers:                 []huma.Transformer{s.tidyError},
	})
	for _, group := range []struct {
		tag    string
		routes func()
	}{
		{"Projects", s.projectRoutes}, {"Runs", s.runRoutes}, {"Crawls", s.crawlRoutes}, {"Reports", s.reportRoutes},
		{"Tables", s.tableRoutes}, {"Checks", s.checkRoutes}, {"Sitemaps", s.sitemapRoutes}, {"Robots", s.robotsRoutes},
		{"Logs", s.logRoutes}, {"Search", s.searchRoutes}, {"Schedules", s.scheduleRoutes}, {"Credits", s.creditRoutes},
		{"Cluster", s.clusterRoutes},
	} {
		s.tag = group.tag
		group.routes()
	}
	mux.HandleFunc("GET "+prefix+"/openapi.json", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", jsonType)
		_ = huma.DefaultJSONFormat.Marshal(w, s.api.OpenAPI()) // The client has gone.
	})
	mux.Handle("/", noRoute(mux))
	return mux
}

// operation describes a route such as "GET /projects". A status of 0 is 200, or 204 without a body.
func (s *server) operation(route, id string, status int, summary string) huma.Operation {
	method, path, _ := strings.Cut(route, " ")
	summary, description, _ := strings.Cut(summary, ". ")
	return huma.Operation{
		Method: method, Path: path, OperationID: id, Summary: strings.TrimSuffix(summary, "."), Description: description,
		Tags: []string{s.tag}, DefaultStatus: status, MaxBodyBytes: maxBodyBytes, BodyReadTimeout: bodyTimeout,
	}
}

type answer[T any] struct{ Body T }

// handle registers a route that answers with an object.
func handle[In, Out any](s *server, route, id string, status int, summary string, call func(context.Context, *In) (*Out, error)) {
	op := s.operation(route, id, status, summary)
	if upload, ok := any(new(In)).(interface{ describeBody() *huma.RequestBody }); ok {
		op.RequestBody = upload.describeBody()
	}
	huma.Register(s.api, op, func(ctx context.Context, in *In) (*answer[Out], error) {
		out, err := call(ctx, in)
		if err != nil {
			return nil, s.refusal(err)
		}
		return &answer[Out]{*out}, nil
	})
}

// handleEmpty registers a route that answers 204.
func handleEmpty[In any](s *server, route, id, summary string, call func(context.Context, *In) error) {
	huma.Register(s.api, s.operation(route, id, 0, summary), func(ctx context.Context, in *In) (*struct{}, error) {
		if err := call(ctx, in); err != nil {
			return nil, s.refusal(err)
		}
		return &struct{}{}, nil
	})
}

// Paging chooses a part of a long list. Like all embedded inputs it is exported, or huma would pass over it.
type Paging struct {
	Limit  int `query:"limit" default:"100" minimum:"1" maximum:"10000" doc:"The most items to return."`
	Offset int `query:"offset" minimum:"0" doc:"How many items to pass over."`
}

func pointer[T any](value T, err error) (*T, error) { return &value, err }
