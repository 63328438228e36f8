package ui

import (
	"context"
	"errors"
	"net/http"

	"github.com/crawlgauge/crawlgauge/internal/setup"
)

// MaxBodyBytes limits a request unless its route says otherwise. It holds a list of some 40,000 URLs.
const MaxBodyBytes = 4_000_000

type bodyLimitKey struct{}

// Upload gives a handler made by Handle or HandleCrawl another limit than MaxBodyBytes.
func Upload(maxBytes int64, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), bodyLimitKey{}, maxBytes)))
	})
}

// limitBody also parses a plain form, because FormValue would take a broken one for an empty one.
func limitBody(w http.ResponseWriter, r *http.Request) error {
	limit, raised := r.Context().Value(bodyLimitKey{}).(int64)
	if !raised {
		limit = MaxBodyBytes
	}
	if r.ContentLength > limit {
		return &http.MaxBytesError{Limit: limit}
	}
	r.Body = http.MaxBytesReader(w, r.Body, limit)
	if r.Method != http.MethodPost {
		return nil
	}
	err := r.ParseForm()
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); err == nil || tooLarge {
		return err
	}
	return Refuse(http.StatusBadRequest, "the form did not arrive whole (%v); go back and send it again", err)
}

// IsOn reads a switch: a ticked box sends "on", and an address that was typed may have "true" or "false".
func IsOn(value string) bool {
	on, _ := setup.ParseSwitch(value) // Anything else is off.
	return on
}
