package api

import (
	"context"
	"io"
	"mime"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
)

// beginFile names a download and returns where to write it.
type beginFile func(name, contentType string) io.Writer

// handleFile registers a route that streams a file of one of these types. An error before the first byte is
// answered like any other. A later one breaks the connection, so that a part is not taken for the whole.
func handleFile[In any](s *server, route, id, summary string, types []string, write func(context.Context, *In, beginFile) error) {
	op := s.operation(route, id, http.StatusOK, summary)
	file := &huma.Response{Description: "The file", Content: map[string]*huma.MediaType{}}
	for _, contentType := range types {
		file.Content[contentType] = &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}
	}
	op.Responses = map[string]*huma.Response{"200": file}
	huma.Register(s.api, op, func(ctx context.Context, in *In) (*huma.StreamResponse, error) {
		return &huma.StreamResponse{Body: func(exchange huma.Context) {
			_, w := humago.Unwrap(exchange)
			out := &begun{to: w}
			err := write(ctx, in, func(name, contentType string) io.Writer {
				w.Header().Set("Content-Type", contentType)
				w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
				return out
			})
			if err != nil && out.written {
				panic(http.ErrAbortHandler)
			} else if err != nil {
				s.writeError(w, err)
			}
		}}, nil
	})
}

// begun notes whether anything has been written.
type begun struct {
	to      io.Writer
	written bool
}

func (b *begun) Write(p []byte) (int, error) {
	b.written = true
	return b.to.Write(p)
}
