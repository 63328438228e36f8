package public

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/http"
	"runtime"
	"strconv"
	"sync"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/search"
)

const (
	// queueTime is how long a search waits for its turn, and queryTime how long it may then take. A query takes
	// milliseconds, so only an overloaded machine meets either.
	queueTime = time.Second
	queryTime = 3 * time.Second
	// Searches keep a core busy, and wait for the disk now and then.
	turnsPerCore = 2
	// answerCaching is short, so that a new crawl shows soon.
	answerCaching = "public, max-age=60"
)

var errBusy = errors.New("no turn came free")

// endpoint answers /search.
type endpoint struct {
	Options
	source    Source
	origins   origins
	clients   *clients
	turns     chan struct{}
	proxyHint sync.Once
}

func newEndpoint(source Source, o Options) (*endpoint, error) {
	if o.Rate < 0 {
		return nil, fmt.Errorf("the rate %d is negative: give searches a minute, or 0 for no limit", o.Rate)
	}
	allowed, err := parseOrigins(o.Origins)
	if err != nil {
		return nil, err
	}
	if o.Failed == nil {
		o.Failed = func(error) {}
	}
	turns := make(chan struct{}, turnsPerCore*runtime.GOMAXPROCS(0))
	return &endpoint{Options: o, source: source, origins: allowed, clients: newClients(o.Rate), turns: turns}, nil
}

func (e *endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	e.origins.share(w.Header(), r.Header.Get("Origin"))
	if wait := e.clients.take(clientOf(r, e.Proxies), time.Now()); wait > 0 {
		e.hintAtProxy(r)
		w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(wait.Seconds()))))
		refuse(w, http.StatusTooManyRequests, "Too many searches. Wait as long as Retry-After says.")
		return
	}
	request, err := parseRequest(r.URL.RawQuery)
	if err != nil {
		refuse(w, http.StatusBadRequest, err.Error())
		return
	}
	switch answer, err := e.search(r.Context(), request); {
	case err == nil:
		w.Header().Set("Cache-Control", answerCaching)
		send(w, http.StatusOK, answer)
	case errors.Is(err, errBusy):
		w.Header().Set("Retry-After", "1")
		refuse(w, http.StatusServiceUnavailable, "The search is busy. Try again in a moment.")
	default:
		// The box abandons a request at each key, which is no failure.
		if r.Context().Err() == nil {
			e.Failed(err)
		}
		refuse(w, http.StatusServiceUnavailable, "The search failed. Try again later.")
	}
}

// search gives its turn back before the answer is sent, so that slow readers hold up nobody.
func (e *endpoint) search(ctx context.Context, request search.Request) (*search.Answer, error) {
	select {
	case e.turns <- struct{}{}:
		defer func() { <-e.turns }()
	case <-time.After(queueTime):
		return nil, errBusy
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	ctx, cancel := context.WithTimeout(ctx, queryTime)
	defer cancel()
	answer, err := e.source.Search(ctx, request)
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return nil, fmt.Errorf("a search was stopped after %v: %w", queryTime, err)
	}
	return answer, err
}

// hintAtProxy tells the owner, once, when all visitors seem to share one allowance.
func (e *endpoint) hintAtProxy(r *http.Request) {
	peer := peerOf(r)
	if r.Header.Get("X-Forwarded-For") != "" && (peer.IsLoopback() || peer.IsPrivate()) && !trusted(peer, e.Proxies) {
		e.proxyHint.Do(func() {
			e.Failed(fmt.Errorf("all visitors who come through %s share one rate limit, and have reached it: name that address as a trusted proxy", peer))
		})
	}
}

type refusal struct {
	Error string `json:"error"`
}

func refuse(w http.ResponseWriter, status int, reason string) {
	w.Header().Set("Cache-Control", "no-store")
	send(w, status, refusal{reason})
}

func send(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // The client has gone.
}
