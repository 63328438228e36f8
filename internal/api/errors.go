package api

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/crawlgauge/crawlgauge/internal/api/ask"
	"github.com/crawlgauge/crawlgauge/internal/crawl"
	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/setup"
	"github.com/crawlgauge/crawlgauge/internal/store"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

func newProblem(status int, detail string) *huma.ErrorModel {
	return &huma.ErrorModel{Status: status, Title: http.StatusText(status), Detail: detail}
}

// invalid refuses the value at a location, such as query.url.
func invalid(location string, err error) *huma.ErrorModel {
	problem := newProblem(http.StatusUnprocessableEntity, "")
	problem.Errors = []*huma.ErrorDetail{{Location: location, Message: err.Error()}}
	return problem
}

// located turns problems with settings into a refusal that names their fields, which begin with within.
// In a body, crawl settings lie under settings, but for the names in outside.
func located(within string, err error, outside ...string) error {
	if !isA[*setup.Problem](err) {
		return err
	}
	problem := newProblem(http.StatusUnprocessableEntity, "")
	for _, p := range setup.Problems(err) {
		problem.Errors = append(problem.Errors, &huma.ErrorDetail{Location: locationOf(within, p.Setting, outside), Message: p.Message})
	}
	return problem
}

func locationOf(within, name string, outside []string) string {
	switch {
	case name == "":
		return within
	case name == projects.NameField, name == projects.ScheduleNameField:
		return "body.name"
	case name == "email":
		return "body.emails"
	case name == projects.CreditsField:
		return "body.pages"
	case within == "body" && isSetting(name) && !slices.Contains(outside, name):
		return "body.settings." + projects.Field(name)
	default:
		return within + "." + projects.Field(name)
	}
}

func isA[T error](err error) bool {
	_, is := errors.AsType[T](err)
	return is
}

func isQueryFault(err error) bool { return isA[*store.QueryError](err) || errors.Is(err, ask.ErrQuery) }

// refusal gives an error its status.
func (s *server) refusal(err error) *huma.ErrorModel {
	if problem, ok := errors.AsType[*huma.ErrorModel](located("body", err)); ok {
		return problem
	}
	status := http.StatusInternalServerError
	switch {
	case errors.Is(err, projects.ErrNotFound), errors.Is(err, workspace.ErrNoCrawl), errors.Is(err, projects.ErrNoLog):
		status = http.StatusNotFound
	case errors.Is(err, projects.ErrConflict), errors.Is(err, store.ErrBusy), errors.Is(err, ask.ErrNoList):
		status = http.StatusConflict
	case isA[*projects.CreditError](err):
		status = http.StatusPaymentRequired
	case isA[*http.MaxBytesError](err), errors.Is(err, projects.ErrLogsTooLarge):
		status = http.StatusRequestEntityTooLarge
	case errors.Is(err, projects.ErrRefused), isQueryFault(err):
		status = http.StatusUnprocessableEntity
	case errors.Is(err, projects.ErrUnreachable):
		status = http.StatusServiceUnavailable
	case isA[*crawl.EntryError](err):
		status = http.StatusBadGateway
	case s.log != nil && !errors.Is(err, context.Canceled):
		s.log(err)
	}
	return newProblem(status, err.Error())
}

// tidyError sees every answer. huma's errors repeat the value that was refused, which may be a password.
func (s *server) tidyError(_ huma.Context, _ string, value any) (any, error) {
	problem, ok := value.(*huma.ErrorModel)
	if !ok {
		return value, nil
	}
	var causes []string
	for _, e := range problem.Errors {
		e.Value, e.Message = nil, s.crawls.Reword(e.Message)
		causes = append(causes, strings.TrimPrefix(e.Location+": "+e.Message, ": "))
	}
	switch {
	case problem.Status == http.StatusUnsupportedMediaType:
		problem.Detail = "the body is not sent as JSON; add the header Content-Type: " + jsonType
	case len(causes) > 0:
		problem.Detail = strings.Join(causes, "\n")
	default:
		problem.Detail = s.crawls.Reword(problem.Detail)
	}
	return problem, nil
}

func (s *server) writeError(w http.ResponseWriter, err error) {
	problem := s.refusal(err)
	_, _ = s.tidyError(nil, "", problem) // It cannot fail.
	writeProblem(w, problem)
}

func writeProblem(w http.ResponseWriter, problem *huma.ErrorModel) {
	w.Header().Del("Content-Disposition")
	w.Header().Set("Content-Type", problem.ContentType(jsonType))
	w.WriteHeader(problem.Status)
	_ = huma.DefaultJSONFormat.Marshal(w, problem) // The client has gone.
}

// noRoute answers what no route takes, in the shape of all errors.
func noRoute(mux *http.ServeMux) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var allowed []string
		other := r.Clone(r.Context())
		for _, other.Method = range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete} {
			if _, pattern := mux.Handler(other); pattern != "/" {
				allowed = append(allowed, other.Method)
			}
		}
		if len(allowed) == 0 {
			writeProblem(w, newProblem(http.StatusNotFound, "there is no such route; "+prefix+"/openapi.json lists them"))
			return
		}
		w.Header().Set("Allow", strings.Join(allowed, ", "))
		writeProblem(w, newProblem(http.StatusMethodNotAllowed, "this route takes only "+strings.Join(allowed, ", ")))
	}
}
