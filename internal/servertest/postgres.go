package servertest

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/url"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// Postgres starts a PostgreSQL server of the test's own, and returns the URL of its administrator. It keeps nothing safe.
func Postgres(t testing.TB) string {
	t.Helper()
	// Debian keeps the server's programs off the PATH.
	installed, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	initdb, err := filepath.EvalSymlinks(find(t, "postgresql", append([]string{"initdb"}, installed...)...))
	check(t, err)
	p := &process{t: t, dir: openDir(t), stop: syscall.SIGINT, attributes: isolated()}
	check(t, dropRoot(p.attributes, p.dir))
	cmd := exec.CommandContext(t.Context(), initdb, "--pgdata=data", "--username=admin", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
	cmd.Dir, cmd.SysProcAttr = p.dir, p.attributes
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("initdb: %v\n%s", err, output)
	}
	p.launch(filepath.Join(filepath.Dir(initdb), "postgres"), func(p *process) []string {
		return []string{"-D", "data", "-h", "127.0.0.1", "-p", strconv.Itoa(p.port), "-k", "", "-F", "-N", "500", "-B", "4096"}
	})
	admin := fmt.Sprintf("postgres://admin@%s/postgres?sslmode=disable", p.addr())
	// It listens a moment before it is ready.
	for tries := patience / poll; ; tries-- {
		if err = execute(t.Context(), admin, "SELECT 1"); err == nil || tries == 0 {
			check(t, err)
			return admin
		}
		time.Sleep(poll)
	}
}

// NewDatabase makes an empty database on the server of an administrator's URL, and returns its URL.
func NewDatabase(t testing.TB, admin string) string {
	t.Helper()
	u, err := url.Parse(admin)
	check(t, err)
	name := "test_" + strings.ToLower(rand.Text())
	check(t, execute(t.Context(), admin, "CREATE DATABASE "+name))
	u.Path = name
	return u.String()
}

func execute(ctx context.Context, database, statement string) error {
	conn, err := pgx.Connect(ctx, database)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(ctx) }()
	_, err = conn.Exec(ctx, statement)
	return err
}
