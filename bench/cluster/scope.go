package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"testing"
)

// scope stands in for a test, so that the benchmark can use the tests' PostgreSQL and sites. It has only the methods
// that those call.
type scope struct {
	testing.TB
	ctx      context.Context
	cleanups []func()
	err      error
}

// within runs work and then its cleanups, and returns what has ended any of them.
func within(ctx context.Context, work func(*scope)) error {
	ctx, cancel := context.WithCancel(ctx)
	s, ended := &scope{ctx: ctx}, make(chan struct{})
	apart := func(step func()) {
		go func() {
			defer func() { ended <- struct{}{} }()
			step()
		}()
		<-ended
	}
	apart(func() { work(s) })
	cancel()
	for _, cleanup := range slices.Backward(s.cleanups) {
		apart(cleanup)
	}
	return s.err
}

func (s *scope) Context() context.Context          { return s.ctx }
func (s *scope) Cleanup(cleanup func())            { s.cleanups = append(s.cleanups, cleanup) }
func (s *scope) Helper()                           {}
func (s *scope) Fatal(args ...any)                 { s.must(errors.New(fmt.Sprint(args...))) }
func (s *scope) Fatalf(format string, args ...any) { s.must(fmt.Errorf(format, args...)) }
func (s *scope) Skipf(format string, args ...any)  { s.Fatalf(format, args...) }

func (s *scope) TempDir() string {
	dir, err := os.MkdirTemp("", "crawlgauge-bench-")
	s.must(err)
	s.Cleanup(func() { s.must(os.RemoveAll(dir)) })
	return dir
}

func (s *scope) must(err error) {
	if err != nil {
		s.err = errors.Join(s.err, err)
		runtime.Goexit()
	}
}
