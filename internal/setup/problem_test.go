package setup

import (
	"errors"
	"strings"
	"testing"
)

func refusal(line string) error {
	v, err := typed(line)
	if err == nil {
		_, err = Build(v, proxies())
	}
	return err
}

func TestWrongSettingsAreRefusedByNameWithAdvice(t *testing.T) {
	inFolder(t, map[string]string{"urls.txt": "https://a.test/1\n", "bad.txt": "https://a.test/1\n\nhtps://a.test/2\n", "paths.txt": "/a\n"})
	for _, c := range []struct{ line, setting, advice string }{
		{"", "url", "no URL given"},
		{"htps://a.test", "url", `did you mean "https://a.test"?`},
		{"http//a.test", "url", `did you mean "http://a.test"?`},
		{"https://https://a.test", "url", "two schemes"},
		{"ftp://a.test", "url", "not a web address"},
		{"urls.txt", "url", "--list"},
		{"100", "url", "is a number"},
		{"www.a,test", "url", "no valid host"},
		{"a.test:99999", "url", "port"},
		{"a.test b.test", "url", "one value"},
		{"a.test --start https://b.test/", "start", "--also-host b.test"},
		{"a.test/shop --exclude /sh", "exclude", "entry page"},
		{"a.test/?ref=1 --exclude-param ref", "exclude-param", "entry page"},
		{"a.test --exclude /a,/b", "exclude", "several patterns"},
		{"a.test --exclude cart", "exclude", `"/cart"`},
		{"a.test --exclude=", "exclude", "empty"},
		{"a.test --exclude @missing.txt", "exclude", "no such file"},
		{"a.test --exclude /blog --include /blog/2026", "include", "--exclude"},
		{"a.test --strip-param utm_* --exclude-param UTM_source", "exclude-param", "--strip-param"},
		{"a.test --conditional", "conditional", "--previous"},
		{"--list urls.txt --under-start", "under-start", "--list"},
		{"a.test --list urls.txt --start /a", "start", "--list"},
		{"--list urls.txt --exclude /1", "list", "none of its URLs"},
		{"--list bad.txt", "list", "bad.txt line 3"},
		{"--list paths.txt", "list", "name the site"},
		{"--list https://a.test/urls.txt", "list", "not a URL"},
		{"127.0.0.1 --subdomains", "subdomains", "IP address"},
		{"a.test --also-host *.b.test", "also-host", "--subdomains"},
		{"a.test --also-host b.test --resource-host b.test", "resource-host", "--also-host"},
		{"a.test --no-resources --no-sitemaps --resource-host b.test", "resource-host", "--no-resources"},
		{"a.test --sitemap /a.xml --no-sitemaps", "sitemap", "--no-sitemaps"},
		{"a.test --sitemap sitemap.xml.gz", "sitemap", "/sitemap.xml.gz"},
		{"a.test --map-host b.test", "map-host", "A=B"},
		{"a.test --map-host b.test=a.test/stage", "map-host", "has a path"},
		{"a.test --map-host a.test=b.test", "map-host", "did you mean b.test=a.test?"},
		{"a.test --map-host c.test=b.test --map-host b.test=a.test", "map-host", "straight"},
		{"a.test --map-host c.test=b.test --map-host c.test=a.test", "map-host", "twice"},
		{"a.test --user-agent goglebot", "user-agent", "did you mean googlebot?"},
		{"a.test --robots-agent Bot/1.0", "robots-agent", "one word"},
		{"a.test --ignore robot", "ignore", "did you mean robots?"},
		{"a.test --scan flash", "scan", "js, json, css"},
		{"a.test --proxy fr", "proxy", "de, us"},
		{"a.test --header User-Agent:x", "header", "--user-agent"},
		{"a.test --user a:b --header Authorization:x", "user", "--header"},
		{"a.test --resolve a.test:443:b.test", "resolve", "not an IP address"},
		{"a.test --max-pages 10.000", "max-pages", "write 10000"},
		{"a.test --max-pages 0", "max-pages", "none for no limit"},
		{"a.test --max-time 30", "max-time", "30s, 30m or 30h"},
		{"a.test --max-rate NaN", "max-rate", "not a rate"},
		{"a.test --max-parallel 9999", "max-parallel", "at most 512"},
		{"a.test --max-body 5", "max-body", "unit"},
		{"a.test --insecure=maybe", "insecure", "true or false"},
	} {
		err := refusal(c.line)
		if all := Problems(err); len(all) != 1 || all[0].Setting != c.setting || !strings.Contains(all[0].Message, c.advice) {
			t.Errorf("crawl %s: got %v; want one problem with %s that says %q", c.line, err, c.setting, c.advice)
		}
	}
}

func TestSettingsThatOnlySeemToClashAreAccepted(t *testing.T) {
	for _, line := range []string{
		"a.test --strip-param utm_source --exclude-param utm_*",
		"a.test --exclude /blog$ --include /blog",
		"a.test/?ref=1 --strip-param ref --exclude /*?",
		"a.test --start https://m.a.test/ --subdomains",
		"a.test --no-resources --resource-host cdn.test --scan js",
	} {
		if err := refusal(line); err != nil {
			t.Errorf("crawl %s: %v", line, err)
		}
	}
}

func TestAllProblemsComeAtOnceButAWrongFileStaysShort(t *testing.T) {
	inFolder(t, map[string]string{"prose.txt": strings.Repeat("words\n", 500)})
	all := Problems(refusal("a.test --max-pages x --conditional --exclude @prose.txt"))
	if len(all) != 2+maxProblems+1 {
		t.Errorf("%d problems: %v", len(all), all)
	}
}

func TestRefusalsNeverQuoteASecret(t *testing.T) {
	inFolder(t, map[string]string{"urls.txt": "https://a.test/\nhttps://ann:hunter2@b.test/\n"})
	for _, line := range []string{
		"htps://ann:hunter2@a.test", "https://ann:hunter2/x@a.test:99999", "ftp://ann:hunter2@a.test", "ann:hunter2@a,test",
		"a.test --start https://ann:hunter2@b.test/", "https://ann:hunter2@a.test --user bob:hunter2", "--list urls.txt",
		"a.test --user :hunter2", "a.test --header Bearer+hunter2", "a.test --cookie hunter2",
		"a.test --proxy ftp://ann:hunter2@b.test", "a.test --proxy b.test:80:ann:hunter2",
		"a.test --map-host b.test=https://ann:hunter2@a.test/x",
	} {
		if err := refusal(line); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("crawl %s: %v", line, err)
		}
	}
}

func TestCellsPastedFromASpreadsheetAreRefusedByName(t *testing.T) {
	for _, c := range []struct{ setting, value, advice string }{
		{"exclude", "/a\t5", "paste only the column"},
		{"group", "Shoes=/shoes\t5", "paste only the column"},
		{"strip-param", "ref\t1200", "paste only the column"},
		{"strip-param", `"ref"`, "in quotes"},
	} {
		var v Values
		if err := errors.Join(v.Set(URLSetting, "a.test"), v.Set(c.setting, c.value)); err != nil {
			t.Fatal(err)
		}
		if _, err := Build(v, nil); err == nil || !strings.Contains(err.Error(), c.advice) {
			t.Errorf("--%s %q: got %v, want %q", c.setting, c.value, err, c.advice)
		}
	}
}
