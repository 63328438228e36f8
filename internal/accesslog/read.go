package accesslog

import (
	"context"
	"errors"
	"fmt"
	"runtime"
)

// maxWorkers bounds memory. More parsers than this outrun any one goroutine that takes their records.
const maxWorkers = 8

// Read calls visit with the requests of all inputs, in order, on the caller's goroutine. The slice is reused
// after the call. An input in which nothing can be read gives an *UnknownFormatError, unless it is Swept or
// an error log, and another input is an access log. An empty input is no error.
func Read(ctx context.Context, inputs []Input, o Options, visit func([]Record) error) (Summary, error) {
	r := reading{Options: o, visit: visit, summary: Summary{Files: []File{}, Samples: []Sample{}}}
	var passedOver error
	for _, in := range inputs {
		t, err := r.file(ctx, in)
		switch reason := whyNoLog(err); {
		// A shell has expanded logs/* before anyone here can see it, so an error log is always passed over.
		case in.Swept && reason != "", reason == errorLogAdvice:
			if passedOver == nil {
				passedOver = err
			}
			r.summary.Files = append(r.summary.Files, File{Name: in.Name, Notes: []string{"Left out: " + reason + "."}})
		case err != nil:
			return r.summary, err
		default:
			t.addTo(&r.summary)
		}
	}
	if r.summary.Requests == 0 {
		return r.summary, passedOver
	}
	return r.summary, nil
}

// whyNoLog returns the reason if an error is one of an input's content, and otherwise "".
func whyNoLog(err error) string {
	if unknown, ok := errors.AsType[*UnknownFormatError](err); ok {
		return unknown.advice
	}
	if kind, ok := errors.AsType[*kindError](err); ok {
		return kind.Error()
	}
	if broken, ok := errors.AsType[*brokenError](err); ok {
		return broken.Error()
	}
	return ""
}

// reading is one call of Read.
type reading struct {
	Options
	visit   func([]Record) error
	summary Summary
	// done is the bytes of the inputs before this one.
	done int64
}

func (r *reading) file(ctx context.Context, in Input) (*tally, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	workers := min(runtime.GOMAXPROCS(0), maxWorkers)
	p := pipeline{
		work:    make(chan *batch, 2*workers),
		ordered: make(chan *batch, 2*workers),
		free:    make(chan *batch, 2*workers+2),
	}
	// Nothing waits for these goroutines, since a read of a quiet pipe cannot be interrupted.
	go p.feed(ctx, in)
	for range workers {
		go p.parse(ctx, r.Format)
	}
	t := &tally{file: File{Name: in.Name, Notes: []string{}}, given: r.Format != nil}
	for {
		b, err := p.next(ctx)
		if err != nil {
			return nil, err
		}
		if b == nil {
			break
		}
		if err := r.take(t, b); err != nil {
			return nil, err
		}
		p.free <- b
	}
	r.done += p.size
	var broken *brokenError
	if errors.As(p.err, &broken) && t.file.Requests > 0 {
		t.file.Truncated = true
	} else if p.err != nil {
		return nil, openError(in.Name, p.err)
	}
	if t.file.Requests == 0 && t.file.Skipped > 0 {
		return nil, t.unknown()
	}
	return t, nil
}

func (r *reading) take(t *tally, b *batch) error {
	t.add(b)
	if t.hopeless() {
		return t.unknown()
	}
	if len(b.records) > 0 {
		if err := r.visit(b.records); err != nil {
			return err
		}
	}
	if r.Progress != nil {
		r.Progress(r.done + b.position)
	}
	return nil
}

// UnknownFormatError says that an input's lines are not those of an access log.
type UnknownFormatError struct {
	// Sample is the first line.
	Sample
	advice string
}

func (e *UnknownFormatError) Error() string {
	return fmt.Sprintf("%s: %s. Line %d is: %s", e.File, e.advice, e.Line, e.Text)
}
