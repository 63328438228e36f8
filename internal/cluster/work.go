package cluster

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"time"

	"github.com/riverqueue/river"
)

const (
	// pollEvery is how often a worker with room asks for a job.
	pollEvery = 250 * time.Millisecond
	// offerRest is how long an offer rests after ErrNotNow.
	offerRest = 2 * time.Second
	// stopPatience is how long River may take to record the jobs that have ended.
	stopPatience = 5 * time.Second
)

// Work has a worker take offers, as many at once as its Crawls, until ctx or its Life ends. It then waits for the calls of
// take, which must end soon after. ErrNotNow from take is the only error that matters.
func (m *Member) Work(ctx context.Context, take func(Offer) error) error {
	taker := &taker{member: m, take: take, places: make(chan struct{}, m.Crawls), stopping: ctx.Done()}
	workers := river.NewWorkers()
	for _, labels := range m.labelSets() {
		river.AddWorkerArgs(workers, job{labels: labels}, taker)
	}
	client, err := river.NewClient(m.cluster.driver(), &river.Config{
		ID: m.ID, Workers: workers, Queues: map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: m.Crawls}},
		FetchOnlyKnownKinds: true, PollOnly: true, FetchPollInterval: pollEvery, FetchCooldown: pollEvery / 10,
		// A crawl takes as long as it takes. The lease tells a worker that is slow from one that is lost.
		JobTimeout: -1,
		// What fails for River fails for the lease too, which says it once.
		Logger: slog.New(slog.DiscardHandler),
	})
	if err == nil {
		err = client.Start(m.Life)
	}
	if err != nil {
		return fmt.Errorf("cannot take crawls from the queue: %w", err)
	}
	select {
	case <-ctx.Done():
	case <-m.Life.Done():
	}
	// River may wait long for a database that does not answer, so only the crawls are waited for in full.
	go func() { _ = client.Stop(context.Background()) }()
	taker.close()
	select {
	case <-client.Stopped():
	case <-time.After(stopPatience):
	}
	return nil
}

// labelSets returns each list of labels that a crawl can ask for and the member has.
func (m *Member) labelSets() (sets [][]string) {
	renders := slices.Contains(m.Labels, Chromium)
	for _, label := range append([]string{""}, m.Labels...) {
		if sets = append(sets, labelsFor(label, false)); renders && label != "" && label != Chromium {
			sets = append(sets, labelsFor(label, true))
		}
	}
	return sets
}

type taker struct {
	river.WorkerDefaults[job]
	member *Member
	take   func(Offer) error
	// places holds a token for each call of take.
	places   chan struct{}
	stopping <-chan struct{}
}

func (t *taker) Work(_ context.Context, j *river.Job[job]) error {
	select {
	case <-t.stopping:
		return river.JobSnooze(0)
	default:
	}
	select {
	case t.places <- struct{}{}:
		defer func() { <-t.places }()
	default: // River keeps to their number, so close has taken them.
		return river.JobSnooze(0)
	}
	defer func() {
		// River would go on as if nothing had happened, and the run would stay this member's.
		if cause := recover(); cause != nil {
			t.member.Resign(fmt.Errorf("run %d: %v\n%s", j.Args.Run, cause, debug.Stack()))
		}
	}()
	if errors.Is(t.take(Offer{j.Args.Run, j.ID}), ErrNotNow) {
		return river.JobSnooze(offerRest)
	}
	return nil
}

// close waits for the calls of take, and lets no more begin.
func (t *taker) close() {
	for range cap(t.places) {
		t.places <- struct{}{}
	}
}
