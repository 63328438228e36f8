package static

import "testing"

func TestAddresses(t *testing.T) {
	for _, c := range []struct {
		options    Options
		page, want string
		fromFolder bool
	}{
		{Options{}, "http://a.test/docs/x/", "http://a.test/docs/x/", false},
		{Options{Base: "https://b.test"}, "http://a.test/docs/x/?p=1", "https://b.test/x/?p=1", false},
		{Options{Base: "https://b.test/"}, "https://www.a.test/docs/x", "https://b.test/x", false},
		{Options{Base: "/v2/"}, "http://a.test/docs/", "/v2/", true},
		{Options{Base: "/"}, "http://a.test/docs//b.test/", "/b.test/", true},
		{Options{Base: "/v2/"}, "http://a.test/blog/", "http://a.test/blog/", false},
		{Options{Offline: true}, "http://a.test/docs/", "../index.html", true},
		{Options{Offline: true}, "http://a.test/docs/x/?p=/", "../x/index.html?p=/", true},
		{Options{Offline: true, Base: "."}, "http://a.test/docs/x.html", "./x.html", true},
	} {
		e := exporter{options: c.options, root: rootFolder("http://a.test/docs/start.html?from=/x/")}
		if got, fromFolder := e.address(c.page); got != c.want || fromFolder != c.fromFolder || c.options.Check() != nil {
			t.Errorf("%+v, %s: got %s, %t, %v", c.options, c.page, got, fromFolder, c.options.Check())
		}
	}
	for _, base := range []string{"javascript:x", "example.com/docs", "https://", "/a?b", "https://user:secret@a.test/", `..\`, "%"} {
		if (Options{Base: base}).Check() == nil {
			t.Errorf("%q is accepted as a base", base)
		}
	}
}
