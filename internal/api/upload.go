package api

import (
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
)

// Upload is a file that is the request's whole body. It is read as it comes, and never held in memory.
type Upload struct {
	w http.ResponseWriter
	r *http.Request
}

// Resolve is how huma hands an input its request.
func (u *Upload) Resolve(exchange huma.Context) []error {
	u.r, u.w = humago.Unwrap(exchange)
	return nil
}

func (*Upload) describeBody() *huma.RequestBody {
	return &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{
		binaryType: {Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}},
	}}
}

func (u *Upload) open(maxBytes int64) (io.Reader, error) {
	switch {
	case strings.HasPrefix(u.r.Header.Get("Content-Type"), "multipart/"):
		return nil, newProblem(http.StatusBadRequest, "the body is a form; send the file itself, as curl --data-binary does")
	case u.r.ContentLength > maxBytes:
		return nil, newProblem(http.StatusRequestEntityTooLarge, fmt.Sprintf("the file is over %d MiB; pack it with gzip, or split it", maxBytes>>20))
	default:
		return http.MaxBytesReader(u.w, u.r.Body, maxBytes), nil
	}
}
