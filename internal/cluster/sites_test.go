package cluster

import (
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/setup"
)

func sitesFor(t *testing.T, settings string) []string {
	var values setup.Values
	for setting := range strings.FieldsSeq("url=" + settings) {
		name, value, _ := strings.Cut(setting, "=")
		if err := values.Set(name, append(values.Get(name), value)...); err != nil {
			t.Fatal(err)
		}
	}
	s, err := setup.Build(values, nil)
	if err != nil {
		t.Fatal(err)
	}
	return sitesOf(s)
}

func TestWhichCrawlsShareASite(t *testing.T) {
	for _, c := range []struct {
		one, other string
		shared     bool
	}{
		{"https://shop.test/de/", "http://WWW.shop.test:80/fr/", true},
		{"shop.test", "shop.test:8443", false},
		{"shop.test", "blog.shop.test", false},
		{"www.shop.test subdomains=true", "a.blog.shop.test", true},
		{"shop.test subdomains=true", "blog.shop.test subdomains=true", true},
		{"shop.test subdomains=true", "myshop.test", false},
		{"shop.test also-host=www.shop.example", "shop.example", true},
		{"shop.test resource-host=cdn.test", "other.test resource-host=cdn.test", false},
		{"shop.test list=https://shop.test/a list=https://old.test/b", "old.test", true},
	} {
		one, other := sitesFor(t, c.one), sitesFor(t, c.other)
		if overlap(one, other) != c.shared || overlap(other, one) != c.shared {
			t.Errorf("%q and %q: want %v", one, other, c.shared)
		}
	}
}
