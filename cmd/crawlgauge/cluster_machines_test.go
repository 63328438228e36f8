//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/servertest"
)

const (
	// shortLease is for a machine that is going to be lost. The others have one that no load can make them miss.
	shortLease = "--lease=6s"
	longLease  = "--lease=1h"
	// clusterPatience bounds every wait, generously.
	clusterPatience = 90 * time.Second
)

// fleet is a cluster of processes, with a database of its own and a shared folder.
type fleet struct {
	*testing.T
	database, storage string
	env               []string
	// stored lists the crawls' files in the storage, whole or not.
	stored func() []string
}

func newFleet(t *testing.T, admin string) *fleet {
	f := &fleet{T: t, database: servertest.NewDatabase(t, admin), storage: t.TempDir()}
	f.stored = func() []string {
		names, err := filepath.Glob(filepath.Join(f.storage, "crawls", "*"))
		must(t, err)
		return names
	}
	return f
}

func (f *fleet) variables() []string {
	return append([]string{
		"CRAWLGAUGE_DATABASE=" + f.database, "CRAWLGAUGE_STORAGE=" + f.storage, "CRAWLGAUGE_SECRET_KEY=" + strings.Repeat("0123456789", 4),
	}, f.env...)
}

// shell runs a command for the cluster on a machine that has nothing of it, and returns its output.
func (f *fleet) shell(args ...string) string {
	f.Helper()
	p := start(f, slices.Concat([]string{"env"}, f.variables(), []string{"crawlgauge"}, args)...)
	if code := p.wait(); code != 0 {
		f.Fatalf("crawlgauge %s: exit %d\n%s", strings.Join(args, " "), code, &p.stderr)
	}
	return p.stdout.String()
}

// sql is for what would else take a wait on the clock.
func (f *fleet) sql(statement string, args ...any) {
	f.Helper()
	conn, err := pgx.Connect(f.Context(), f.database)
	must(f, err)
	defer func() { _ = conn.Close(f.Context()) }()
	tag, err := conn.Exec(f.Context(), statement, args...)
	if must(f, err); tag.RowsAffected() == 0 {
		f.Fatalf("%s changed nothing", statement)
	}
}

func (f *fleet) machines() (names []string) {
	f.Helper()
	var status projects.Status
	must(f, json.Unmarshal([]byte(f.shell("cluster", "status", "--json")), &status))
	for _, m := range status.Machines {
		names = append(names, m.Name)
	}
	return names
}

func (f *fleet) until(what string, holds func() bool) {
	f.Helper()
	for deadline := time.Now().Add(clusterPatience); !holds(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			f.Fatal("waited in vain until", what)
		}
	}
}

// machine is a server or a worker. It is killed when the test ends.
type machine struct {
	*process
	fleet *fleet
	url   string
	// home holds its data folder and its log.
	home string
}

func (f *fleet) server(name string, flags ...string) *machine {
	f.Helper()
	return f.join(name, append([]string{"serve"}, flags...))
}

func (f *fleet) worker(name string, flags ...string) *machine {
	f.Helper()
	return f.join(name, append([]string{"worker", "--crawls=1", "--save-every=300ms"}, flags...))
}

// join returns once the machine is ready.
func (f *fleet) join(name string, args []string) *machine {
	f.Helper()
	m := &machine{fleet: f, home: f.TempDir()}
	// Of a flag that is given twice the last one counts.
	args = slices.Insert(args, 1, "--name", name, longLease, "--listen=127.0.0.1:0", "--json", "--data-dir", m.data())
	m.process = &process{Cmd: exec.CommandContext(f.Context(), "crawlgauge", args...), t: f}
	log, err := os.Create(filepath.Join(m.home, "log"))
	must(f, err)
	m.Env, m.Stderr = append(f.variables(), "HOME="+m.home, "TMPDIR="+m.home), log
	ready, err := m.StdoutPipe()
	must(f, err)
	must(f, m.Start())
	must(f, log.Close())
	f.Cleanup(func() {
		if _ = m.Wait(); f.Failed() {
			f.Logf("the log of %s:\n%s", name, m.log())
		}
	})
	var said struct {
		URL string `json:"url"`
	}
	must(f, json.NewDecoder(ready).Decode(&said))
	m.url = strings.TrimSuffix(said.URL, "/")
	return m
}

func (m *machine) data() string { return filepath.Join(m.home, "data") }

func (m *machine) log() string {
	text, err := os.ReadFile(filepath.Join(m.home, "log"))
	must(m.t, err)
	return string(text)
}

func (m *machine) kill() {
	must(m.t, m.Process.Kill())
	m.wait()
}

func (m *machine) request(method, path, body string) (status int, answer []byte) {
	m.t.Helper()
	request, err := http.NewRequestWithContext(m.t.Context(), method, m.url+path, strings.NewReader(body))
	must(m.t, err)
	request.Header.Set("Content-Type", "application/json")
	request.Close = true
	response, err := (&http.Client{Timeout: clusterPatience}).Do(request)
	must(m.t, err)
	defer func() { _ = response.Body.Close() }()
	answer, err = io.ReadAll(response.Body)
	must(m.t, err)
	return response.StatusCode, answer
}

func (m *machine) awaitHealth(want int) {
	m.t.Helper()
	m.fleet.until(fmt.Sprint("/healthz says ", want), func() bool {
		status, _ := m.request(http.MethodGet, "/healthz", "")
		return status == want
	})
}

// ask returns the API's answer to a request that must succeed.
func ask[T any](server *machine, method, path, body string) (result T) {
	server.t.Helper()
	status, answer := server.request(method, "/api/v1"+path, body)
	if status >= http.StatusMultipleChoices {
		server.t.Fatalf("%s %s: %d %s", method, path, status, answer)
	}
	must(server.t, json.Unmarshal(answer, &result))
	return result
}
