package catalog

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net"
	"regexp"
	"strings"
	"testing"
)

// The frozen data folder of cli/e2e guards the other scripts in the same way.
func TestReleasedClusterScriptsStayAsTheyAre(t *testing.T) {
	released := []string{"f94e95973f3b3ca9"}
	for i, name := range clusterMigrations() {
		script, err := scripts.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		statements := strings.Fields(regexp.MustCompile(`--.*`).ReplaceAllString(string(script), ""))
		if sum := fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(statements, " ")))); i >= len(released) || sum != released[i] {
			t.Errorf("%s has the sum %s. Databases that have run it will not do so again: add a script, and its sum here", name, sum)
		}
	}
}

func TestAnErrorOfTheDatabaseRepeatsNoPassword(t *testing.T) {
	closed, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	_ = closed.Close()
	for url, want := range map[string]error{
		"postgres://ann:hush@" + closed.Addr().String() + "/seo": ErrUnreachable,
		"postgres://ann:hush@127.0.0.1:port/seo":                 ErrBadURL,
		"mysql://ann:hush@127.0.0.1/seo":                         ErrBadURL,
		"password=hush":                                          ErrBadURL,
	} {
		if _, err := OpenPostgres(t.Context(), url); !errors.Is(err, want) || strings.Contains(err.Error(), "hush") {
			t.Errorf("%s: got %v, want %v", url, err, want)
		}
	}
	for setting, want := range map[string]string{"sslmode=requre": "sslmode is invalid", "sslmode=verify-ca&sslrootcert=no.pem": "no.pem"} {
		_, err := OpenPostgres(t.Context(), "postgres://ann:hush@"+closed.Addr().String()+"/seo?"+setting)
		if !errors.Is(err, ErrBadURL) || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hush") {
			t.Errorf("%s: got %v, want %q", setting, err, want)
		}
	}
}
