package setup

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func restored(t *testing.T, v Values) Values {
	t.Helper()
	back, err := FromStored(v.Stored())
	if err != nil {
		t.Fatal(err)
	}
	return back
}

func TestStoredValuesHoldNoSecret(t *testing.T) {
	for line, missing := range map[string]string{
		"https://ann:hunter2@a.test":                                "[user]",
		"ann:hunter2@a.test":                                        "[user]",
		"a.test --start https://ann:hunter2@a.test/x":               "[user]",
		"a.test --user ann:hunter2 --cookie s=hunter2":              "[user cookie]",
		"a.test --header X-Key:hunter2 --header Accept-Language:de": "[header]",
		"a.test --header Accept-Language:de":                        "[]",
		"a.test --proxy http://ann:hunter2@b.test:3128":             "[proxy]",
		"a.test --proxy de":                                         "[]",
		"a.test --also-host https://ann:hunter2@b.test":             "[]",
		"a.test --exclude https://ann:hunter2@a.test/x":             "[]",
	} {
		v := mustType(t, line)
		back := restored(t, v)
		mustBuild(t, back)
		if got := fmt.Sprint(back.MissingSecrets()); got != missing || strings.Contains(string(v.Stored()), "hunter2") {
			t.Errorf("crawl %s: stored %s and missing %s, want %s", line, v.Stored(), got, missing)
		}
		if again := back.Stored(); string(again) != string(v.Stored()) {
			t.Errorf("crawl %s: stored again as %s", line, again)
		}
	}
}

func TestAStoredCrawlNeedsNoneOfItsFiles(t *testing.T) {
	inFolder(t, map[string]string{"urls.txt": "https://a.test/1\n/2\n", "robots.txt": "", "skip.txt": "/cart\n"})
	v := mustType(t, "--list urls.txt --robots-file robots.txt --exclude @skip.txt --user-agent bingbot --max-rate 2")
	want := mustBuild(t, v)
	inFolder(t, nil)
	if got := mustBuild(t, restored(t, v)); !reflect.DeepEqual(got, want) || got.RobotsFile == nil || len(got.List) != 2 {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestResumeTakesSecretsAgain(t *testing.T) {
	first := mustType(t, "https://ann:pw@a.test --header X-Key:1 --header Accept-Language:de --max-pages 5")
	stored := restored(t, first)
	if user, needs := stored.NeedsPassword(); user != "ann" || !needs {
		t.Errorf("NeedsPassword gives %q, %t", user, needs)
	}
	partly := mustType(t, "--user ann:pw --header Accept:text/html").Over(stored)
	if _, needs := partly.NeedsPassword(); needs || !slices.Equal(partly.MissingSecrets(), []string{"header"}) {
		t.Errorf("still missing %v", partly.MissingSecrets())
	}
	resumed := mustType(t, "--user ann:pw --header X-Key:1 --max-pages none").Over(stored)
	want := mustBuild(t, first)
	want.MaxPages = 0
	if got := mustBuild(t, resumed); !reflect.DeepEqual(got, want) || resumed.MissingSecrets() != nil {
		t.Errorf("got %+v, missing %v", got, resumed.MissingSecrets())
	}
}

func TestAStoredProxyNameIsReadableWithoutItsConfig(t *testing.T) {
	stored := restored(t, mustType(t, "a.test --proxy de"))
	if s, err := Build(stored, nil); err != nil || !strings.HasSuffix(s.Proxy.Host, ".invalid") {
		t.Errorf("reading: %v", err)
	}
	if _, err := Build(stored, map[string]string{}); err == nil {
		t.Error("a crawl could be resumed without its proxy")
	}
}

func TestUnreadableStoredSettingsSayWhatToDo(t *testing.T) {
	for data, want := range map[string]string{`{"settings":{"teleport":["true"]}}`: "update crawlgauge", `{"sett`: "damaged"} {
		if _, err := FromStored([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", data, err)
		}
	}
}

func TestOver(t *testing.T) {
	base := mustType(t, "a.test --exclude /a --hide /h --header X-A:1 --header X-B:1 --max-pages 5 --insecure")
	v := mustType(t, "--exclude /b --exclude /a --hide none --header x-a:2 --max-pages 9 --insecure=false").Over(base)
	for name, want := range map[string][]string{
		"url": {"a.test"}, "exclude": {"/b", "/a"}, "hide": nil, "header": {"X-B:1", "x-a:2"}, "max-pages": {"9"}, "insecure": {"false"},
	} {
		if got := v.Get(name); !slices.Equal(got, want) {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}

func TestSetTakesContentsAndNeverPaths(t *testing.T) {
	inFolder(t, map[string]string{"skip.txt": "/cart\n"})
	var v Values
	for name, value := range map[string]string{"exclude": "@skip.txt", "robots-file": "skip.txt", "list": "URL,Hits\r\na.test/1,5\r\n"} {
		if err := v.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	original := v
	if err := v.Set("list"); err != nil {
		t.Fatal(err)
	}
	got := slices.Concat(original.Get("exclude"), original.Get("robots-file"), original.Get("list"), v.Get("list"))
	if want := []string{"@skip.txt", "skip.txt", "a.test/1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyWhatKeepsACrawlConsistentIsResumable(t *testing.T) {
	for name, want := range map[string]bool{
		"max-pages": true, "max-level": true, "max-rate": true, "user": true, "cookie": true, "proxy": true,
		"url": false, "strip-param": false, "exclude": false, "user-agent": false, "ignore": false,
	} {
		if slices.Contains(Resumable(), name) != want {
			t.Errorf("%s: resumable should be %t", name, want)
		}
	}
}
