package setup

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestMistakesInGroupsColumnsAndThresholdsAreNamed(t *testing.T) {
	for line, says := range map[string]string{
		"--group /blog/":                                  "has no name",
		"--group /*?color=red":                            "has no name",
		"--group-by directory":                            "choose from directories",
		"--extract price":                                 "price=css:.price",
		"--extract a'b=css:p":                             "letters, digits",
		"--extract price=jq:.a":                           "choose css, xpath or re",
		"--extract price=css:a[":                          "css expression of price",
		"--extract price=xpath://a[":                      "xpath expression of price",
		"--extract price=re:(":                            "re expression of price",
		"--extract a=css:p --extract A=css:b":             "two columns named A",
		"--extract " + strings.Repeat("é", 64) + "=css:p": "limit of 63 characters",
		"--threshold title-long":                          "title-long=70",
		"--threshold title-long=NaN":                      "title-long=70",
		"--mute title-long=re:(":                          "--mute: ",
	} {
		if _, err := Build(mustType(t, "https://shop.test/ "+line), nil); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: %v", line, err)
		}
	}
}

func TestThresholdsAndMutesInAConfigFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "config.toml")
	const config = "url = 'https://shop.test/'\nmute = ['hreflang-*', 'title-long=/blog/']\n[thresholds]\ntitle-long = 70\nresponse_slow = 0.5\n"
	if err := os.WriteFile(path, []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	read, err := ReadConfig(path)
	if err != nil {
		t.Fatal(err)
	}
	s := mustBuild(t, read.Values)
	got := fmt.Sprint(s.Thresholds, s.Mutes[0].Names("hreflang-broken"), s.Mutes[0].Names("title-long"), s.Mutes[1].Pattern)
	if want := "map[response-slow:0.5 title-long:70] true false /blog/"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
