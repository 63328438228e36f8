package setup

import (
	"errors"
	"io/fs"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const sampleConfig = `# The shop
url = "a.test"
name = "Café"
max-pages = 5_000
max-rate = 2.5
subdomains = true
exclude = [
  "/cart",
  "@skip.txt",
]
ignore = "robots, canonical"
proxy = "de"

[proxies]
DE = "socks5://ann:hunter2@de.test:1080"
`

func TestAConfigFileReadsLikeFlagsHoweverSaved(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sampleConfig)
	if err != nil {
		t.Fatal(err)
	}
	want := mustBuild(t, mustType(t,
		"a.test --name Café --max-pages 5000 --max-rate 2.5 --subdomains --exclude /cart --exclude /search --ignore robots,canonical --proxy de"))
	for name, text := range map[string]string{
		"plain":           sampleConfig,
		"Notepad":         "\ufeff" + strings.ReplaceAll(sampleConfig, "\n", "\r\n"),
		"PowerShell":      wide,
		"Windows-1252":    strings.ReplaceAll(sampleConfig, "é", "\xe9"),
		"no-break spaces": strings.ReplaceAll(sampleConfig, " = ", "\u00a0=\u00a0"),
		"underscores":     strings.ReplaceAll(sampleConfig, "max-", "Max_"),
		"Markdown":        "```toml\n" + sampleConfig + "```\n",
	} {
		inFolder(t, map[string]string{"shop/crawl.toml": text, "shop/skip.txt": "/search\n"})
		config, err := ReadConfig("shop/crawl.toml")
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		if got, err := Build(config.Values, config.Proxies); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestConfigMistakesAreRefusedByLine(t *testing.T) {
	for text, want := range map[string]string{
		"max-page = 5":                         `line 2: there is no setting "max-page"; did you mean max-pages?`,
		"max-pages = -1":                       `--max-pages: c.toml line 2: "-1" is too low`,
		"max-pages = [1, 2]":                   "line 2: takes one value",
		"url = 'b.test'":                       "line 2: url is already set on line 1",
		"max-time = 30m":                       "line 2: this is not valid TOML; put text in quotes",
		"user = “ann:hunter2”":                 "line 2: this is not valid TOML; replace the curly quotes",
		`exclude = "re:\d"`:                    "single quotes",
		"exclude = [\n'/a',\n'b',\n]":          "c.toml line 4: pattern",
		"[proxys]\nde = 'b.test:1'":            "did you mean proxies?",
		"[proxies]\nname = 'May'":              "line 3: name is a setting; move it above",
		"[proxies]\nde = 'ftp://a:hunter2@b'":  `line 3: proxy "de"`,
		"exclude = [['/a']]":                   "only plain values",
		"user = 'ann:hunter2\nmax-pages = 5\n": "line 2: this is not valid TOML",
	} {
		inFolder(t, map[string]string{"c.toml": "url = 'a.test'\n" + text})
		config, err := ReadConfig("c.toml")
		if err == nil {
			_, err = Build(config.Values, config.Proxies)
		}
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestOnlyAMissingConfigFileCountsAsMissing(t *testing.T) {
	inFolder(t, map[string]string{"c.toml": "list = 'gone.txt'"})
	if config, err := ReadConfig("gone.toml"); !errors.Is(err, fs.ErrNotExist) || config.Proxies == nil {
		t.Errorf("a missing config file: %v", err)
	}
	if _, err := ReadConfig("c.toml"); err == nil || errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing list: %v", err)
	}
}

func FuzzSettings(f *testing.F) {
	f.Add(sampleConfig, "https://ann:pw@a.test/x")
	f.Add("a.b = {c = [1]}\n[[d]]\n", "b.test=http://c.test:80")
	f.Fuzz(func(t *testing.T, config, value string) {
		if pairs, err := parseTOML("f", config); err != nil && pairs != nil {
			t.Errorf("%q gives both pairs and %v", config, err)
		}
		for _, s := range Settings() {
			var v Values
			if errors.Join(v.Set(URLSetting, "a.test"), v.Set(s.Name, value)) != nil {
				continue
			}
			if _, err := Build(v, nil); err != nil || strings.ToValidUTF8(value, "") != value {
				continue
			}
			if _, err := Build(restored(t, v), nil); err != nil {
				t.Errorf("--%s %q is accepted, but not once stored: %v", s.Name, value, err)
			}
		}
	})
}
