package e2e

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"
)

func TestFlagsWinOverConfigWhichWinsOverTheUsersDefaults(t *testing.T) {
	w := newWorld(t, home())
	w.writeUserConfig(`user-agent = "User/1"`)
	config := w.write("crawl.toml", `user-agent = "Config/1"`)
	for agent, args := range map[string][]string{
		"User/1":   {shop},
		"Config/1": {shop, "--config", config},
		"Flag/1":   {shop, "--user-agent", "Flag/1", "--config", config},
	} {
		w.crawl(args...)
		w.wantSet("agents", w.sent("User-Agent"), shop+" "+agent)
	}
}

func TestRepeatingSettingsAddUpUntilNone(t *testing.T) {
	w := newWorld(t, home("/user", "/config", "/flag"))
	w.writeUserConfig(`exclude = "/user"`)
	config := w.write("crawl.toml", `exclude = ["/config"]`)
	w.crawl(shop, "--config", config, "--exclude", "/flag")
	w.wantRequested("/")
	w.crawl(shop, "--config", config, "--exclude", "none", "--exclude", "/flag")
	w.wantRequested("/", "/user", "/config")
}

func TestAFlagLiftsASwitchALimitAndTheURLOfTheConfig(t *testing.T) {
	w := newWorld(t, open(pages{"/de": linking("/de/a", "/en")}))
	config := w.write("crawl.toml", "url = 'http://other.test'\nunder-start = true\nmax-pages = 1\n")
	w.crawl(shop+"/de", "--config", config, "--under-start=false", "--max-pages", "none")
	w.wantRequested("/de", "/de/a", "/en")
}

func TestAHeaderFlagReplacesTheConfigsHeaderOfThatName(t *testing.T) {
	w := newWorld(t, home())
	w.crawl(shop, "--config", w.write("crawl.toml", `header = ["X-Preview: old", "X-Team: seo"]`), "--header", "x-preview: new")
	w.wantSet("X-Preview", w.sent("X-Preview"), shop+" new")
	w.wantSet("X-Team", w.sent("X-Team"), shop+" seo")
}

func TestEveryReaderGoesByTheUsersThresholds(t *testing.T) {
	w := newWorld(t, home())
	w.writeUserConfig("threshold = ['title-long=10']")
	file := w.keep("shop", shop)
	before := w.contents(file)
	w.exits(0, "robots", "advise", file)
	w.exits(0, "robots", "check", w.write("robots.txt", "User-agent: *\nDisallow: /a\n"), "--crawl", file)
	want(w, "the crawl was audited again", w.contents(file) != before, false)
}

func TestResumeKeepsItsSettingsWhenTheUsersDefaultsChange(t *testing.T) {
	w := newWorld(t, home("/a", "/b"))
	w.crawl(shop, "--max-pages", "1", "--user-agent", "First/1")
	w.writeUserConfig("exclude = '/a'\nuser-agent = 'Later/1'\n")
	w.resume("--config", w.write("more.toml", `max-pages = "none"`))
	w.wantRequested("/a", "/b")
	w.wantSet("agents", w.sent("User-Agent"), shop+" First/1")
}

// savings are the ways in which editors and spreadsheets write one text.
func savings(text string) map[string]string {
	windows := strings.ReplaceAll(text, "\n", "\r\n")
	wide := func(order binary.AppendByteOrder) string {
		var encoded []byte
		for _, unit := range utf16.Encode([]rune("\ufeff" + windows)) {
			encoded = order.AppendUint16(encoded, unit)
		}
		return string(encoded)
	}
	return map[string]string{
		"UTF-8": text, "BOM": "\ufeff" + windows, "UTF-16LE": wide(binary.LittleEndian), "UTF-16BE": wide(binary.BigEndian),
		"Windows-1252": strings.ReplaceAll(windows, "é", "\xe9"),
	}
}

func TestFilesReadTheSameInAnyEncoding(t *testing.T) {
	for _, file := range []struct {
		flag, prefix, text string
		want               []string
	}{
		{"--list", "", shop + "/café\n" + shop + "/a\n", list("/caf%C3%A9", "/a")},
		{"--exclude", "@", "/café\n/a\n", list("/", "/b")},
		{"--config", "", "# Spring\n\n  exclude = ['/café', '/a']  \n", list("/", "/b")},
		{"--robots-file", "", "User-agent: *\nDisallow: /café\nDisallow: /a\n", list("/", "/b")},
	} {
		for encoding, saved := range savings(file.text) {
			t.Run(file.flag+" "+encoding, func(t *testing.T) {
				w := newWorld(t, home("/café", "/a", "/b"))
				w.crawl(shop, file.flag, file.prefix+w.write("saved", saved))
				w.wantRequested(file.want...)
			})
		}
	}
}

func TestListsReadTheSameInAnyLayout(t *testing.T) {
	for name, layout := range map[string]string{
		"typed":           "# old pages\n\n  {a}  \n\t{b}\n\n",
		"quoted":          "\"URL\"\r\n\"{a}\"\r\n\"{b}\"\r\n",
		"second column":   "Clicks,URL,Note\r\n\"1,200\",{a},\"red, wool\"\r\n7,{b},\r\n",
		"semicolons":      "sep=;\r\nURL;Klicks\r\n{a};1,5\r\n{b};2\r\n;\r\n",
		"tabs":            "Top pages\t\r\n\t\r\nURL\tClicks\r\n{a}\t3\r\n{b}\t4\r\nTotal\t7\r\n",
		"carriage return": "{a}\r{b}\r",
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, home("/a", "/b", "/c"))
			w.crawl("--list", w.write("urls.csv", strings.NewReplacer("{a}", shop+"/a", "{b}", shop+"/b").Replace(layout)))
			w.wantRequested("/a", "/b")
			w.crawl(shop, "--exclude", "@"+w.write("skip.csv", strings.NewReplacer("{a}", "/a", "{b}", "/b").Replace(layout)))
			w.wantRequested("/", "/c")
		})
	}
}
