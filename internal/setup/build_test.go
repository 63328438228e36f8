package setup

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

// typed reads a command line as the shell would hand it over. A + stands for a space inside a value.
func typed(line string) (Values, error) {
	fs := pflag.NewFlagSet("crawl", pflag.ContinueOnError)
	fs.SetOutput(io.Discard)
	given := Bind(fs)
	args := strings.Fields(line)
	for i := range args {
		args[i] = strings.ReplaceAll(args[i], "+", " ")
	}
	if err := fs.Parse(args); err != nil {
		return Values{}, err
	}
	v, err := given.Values(nil)
	if err == nil {
		err = v.SetFromShell(nil, URLSetting, fs.Args()...)
	}
	return v, err
}

func mustType(t *testing.T, line string) Values {
	t.Helper()
	v, err := typed(line)
	if err != nil {
		t.Fatalf("crawl %s: %v", line, err)
	}
	return v
}

func proxies() map[string]string {
	return map[string]string{"de": "socks5://ann:hunter2@de.test:1080", "us": "us.test:3128"}
}

func mustBuild(t *testing.T, v Values) *Setup {
	t.Helper()
	s, err := Build(v, proxies())
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// inFolder runs the test in an empty folder that holds these files.
func inFolder(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestSettingsReachTheSetup(t *testing.T) {
	inFolder(t, map[string]string{
		"urls.csv":   "\ufeffAddress;Status\r\nhttps://old.test/a#top;200\r\n/b;301\r\nold.test/a;200\r\n",
		"skip.txt":   "Pattern\n/cart\n\n /search \n",
		"robots.txt": "\ufeffUser-agent: *\r\nDisallow: /a\r\n",
	})
	type fields = []any
	site := func(s *Setup) fields { return fields{s.Site, s.Start, s.SchemeGuessed} }
	limits := func(s *Setup) fields { return fields{s.MaxPages, s.MaxLevel, s.MaxTime, s.Timeout, s.MaxBodyBytes} }
	pace := func(s *Setup) fields { return fields{s.MaxParallel, s.MaxRate, s.MaxRateGiven} }
	agent := func(s *Setup) fields { return fields{s.RobotsAgents, strings.Contains(s.UserAgent, "Mobile")} }
	login := func(s *Setup) fields { return fields{s.Site, s.User, s.Password, s.HasCredentials()} }
	proxy := func(s *Setup) fields { return fields{s.Proxy} }
	list := func(s *Setup) fields { return fields{s.Site.Origin(), s.Start, s.List} }
	for _, c := range []struct {
		line string
		got  func(*Setup) fields
		want string
	}{
		{"Shop.test", site, "[https://shop.test/ https://shop.test/ true]"},
		{"localhost:8080/a", site, "[https://localhost:8080/a https://localhost:8080/a true]"},
		{"shop.test:80", site, "[http://shop.test/ http://shop.test/ false]"},
		{"HTTP://bücher.test --start /de", site, "[http://xn--bcher-kva.test/ http://xn--bcher-kva.test/de false]"},
		{"shop.test --start http://www.shop.test/a", site, "[http://shop.test/ http://www.shop.test/a false]"},
		{"http://shop.test --start shop.test/a", site, "[http://shop.test/ http://shop.test/a false]"},
		{"a.test", limits, "[0 -1 0s 30s 16777216]"},
		{"a.test --max-pages 5 --max-level 0 --max-time 2+days --timeout 1m30s --max-body 1.5mb", limits, "[5 0 48h0m0s 1m30s 1572864]"},
		{"a.test", pace, "[16 25 false]"},
		{"a.test --max-parallel 2 --max-rate 0", pace, "[2 0 true]"},
		{"a.test", agent, "[[crawlgauge] false]"},
		{"a.test --user-agent Googlebot-Mobile", agent, "[[googlebot] true]"},
		{"a.test --user-agent chrome-mobile", agent, "[[crawlgauge] true]"},
		{"a.test --user-agent ShopBot/2.0", agent, "[[shopbot] false]"},
		{"a.test --user-agent chrome --robots-agent Googlebot", agent, "[[googlebot] false]"},
		{"a.test", login, "[https://a.test/   false]"},
		{"a.test --user ann:p:w", login, "[https://a.test/ ann p:w true]"},
		{"https://ann:p%40w@a.test/x", login, "[https://a.test/x ann p@w true]"},
		{"https://a.test/@ann?to=a@b.test", login, "[https://a.test/@ann?to=a@b.test   false]"},
		{"a.test", proxy, "[<nil>]"},
		{"a.test --proxy US", proxy, "[http://us.test:3128]"},
		{"a.test --proxy socks5://ann:p/w@b.test:1080", proxy, "[socks5://ann:p%2Fw@b.test:1080]"},
		{"--list urls.csv", list, "[https://old.test https://old.test/a [https://old.test/a https://old.test/b]]"},
		{"http://new.test --list urls.csv", list, "[http://new.test https://old.test/a [https://old.test/a http://new.test/b]]"},
		{"--list urls.csv --map-host old.test=http://localhost:81", list,
			"[http://localhost:81 http://localhost:81/a [http://localhost:81/a http://localhost:81/b]]"},
		{"a.test --also-host https://B.test/ --resource-host c.test:443 --map-host d.test=https://a.test --subdomains --under-start",
			func(s *Setup) fields {
				return fields{s.AlsoHosts, s.ResourceHosts, s.MapHosts, s.Subdomains, s.UnderStart}
			},
			"[[b.test] [c.test] [{d.test a.test https}] true true]"},
		{"a.test --exclude @skip.txt --exclude re:a{1,2}b --include /x --no-analyze /y --strip-param ;jsessionid= --exclude-param sort",
			func(s *Setup) fields {
				return fields{s.Exclude, s.Include, s.NoAnalyze, s.StripParams, s.ExcludeParams}
			},
			"[[/cart /search re:a{1,2}b] [/x] [/y] [jsessionid] [sort]]"},
		{"a.test --ignore robots,+Rel_Nofollow --ignore actions --scan js,css --hide noindex --hide /tag",
			func(s *Setup) fields {
				return fields{s.Ignore == Ignore{Robots: true, RelNofollow: true, Actions: true}, s.Scan, s.Hide}
			}, "[true {true false true} {[/tag] true false}]"},
		{"a.test --header x-key:+1 --cookie Cookie:+a=1;+b=2 --cookie a=3 --resolve A.test:443:[::1] --insecure --keep-cookies --allow-private",
			func(s *Setup) fields {
				return fields{s.Headers, s.Cookies, s.Resolve, s.Insecure, s.KeepCookies, s.AllowPrivate}
			}, "[map[X-Key:[1]] [b=2 a=3] map[a.test:443:[::1]:443] true true true]"},
		{"a.test --robots-file robots.txt", func(s *Setup) fields { return fields{string(s.RobotsFile)} }, "[User-agent: *\nDisallow: /a\n]"},
		{"a.test --trap-dates 0 --trap-series 7", func(s *Setup) fields { return fields{s.Traps} }, "[{20 3 2048 6 0 1000 7}]"},
		{"a.test --name May --previous latest --conditional --keep-html --no-resources --check-external",
			func(s *Setup) fields {
				return fields{s.Name, s.Previous, s.Conditional, s.KeepHTML, s.NoResources, s.CheckExternal}
			}, "[May latest true true true true]"},
	} {
		if got := fmt.Sprint(c.got(mustBuild(t, mustType(t, c.line)))); got != c.want {
			t.Errorf("crawl %s:\n got %s\nwant %s", c.line, got, c.want)
		}
	}
}

func TestHideAddsUpUntilNone(t *testing.T) {
	hide := func(words ...string) (*Setup, error) {
		var v Values
		if err := errors.Join(v.Set(URLSetting, "https://shop.test/"), v.Set("hide", words...)); err != nil {
			t.Fatal(err)
		}
		return Build(v, nil)
	}
	for line, want := range map[string]string{
		"":                        "{[] false false}",
		"noindex /tag Robots":     "{[/tag] true true}",
		"noindex /tag none":       "{[] false false}",
		"noindex /tag none /cart": "{[/cart] false false}",
	} {
		if got, err := hide(strings.Fields(line)...); err != nil || fmt.Sprint(got.Hide) != want {
			t.Errorf("%q: got %v, %v", line, got, err)
		}
	}
	if _, err := hide("no-index"); err == nil || !strings.Contains(err.Error(), "did you mean noindex?") {
		t.Errorf("a mistyped word: %v", err)
	}
}
