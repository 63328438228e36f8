package accesslog

import (
	"encoding/json"
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

func FuzzRead(f *testing.F) {
	for _, c := range examples {
		f.Add("", c.log)
	}
	f.Add(`LogFormat "%h %l %u %t \"%r\" %>s %b" common`, plain)
	f.Add(`$remote_addr - - [$time_local] "$request" $status`, plain)
	f.Fuzz(func(t *testing.T, format, log string) {
		given, _ := ParseFormat(format)
		records, summary, err := collect(t, Options{Format: given}, text(log))
		if err == nil && summary.Requests != int64(len(records)) {
			t.Errorf("%d records, but %d requests", len(records), summary.Requests)
		}
		for _, r := range records {
			if r.Time.IsZero() || r.Bytes < -1 || r.Duration < 0 || r.Status < 0 || r.Status > 999 || r.Forwarded && !r.Addr.IsValid() {
				t.Errorf("%+v", r)
			}
		}
	})
}

// A parser remembers the last day and zone and reuses its memory, and none of that may show in the next line.
func FuzzALineIsReadAlone(f *testing.F) {
	for _, c := range examples {
		f.Add("", plain, c.log)
	}
	f.Add(`LogFormat "%v:%p %h %l %u %t \"%r\" %>s %O \"%{Referer}i\" \"%{User-Agent}i\" %{ms}T" x`, plain, "shop.test:80 "+plain+" 120")
	f.Add(`%{%F %T}t\t%{X-Forwarded-For}i %a %m %U%q %s %B`, "", "2011-09-18 23:18:28\t192.0.2.7, 10.0.0.2 10.0.0.1 GET /a?b=1 200 512")
	f.Add("log_format m '$msec|$request_method|' # a\n '$scheme://$host$request_uri|${status}';", "", "1316387908.001|GET|https://shop.test/a|200")
	f.Fuzz(func(t *testing.T, format, before, line string) {
		given, _ := ParseFormat(format)
		if before, line = trimLine(before), trimLine(line); before == "" || line == "" {
			return
		}
		fresh, used := &parser{format: given}, &parser{format: given}
		used.line(before)
		ok := fresh.line(line)
		if used.line(line) != ok || ok && showWithTime(used.Record) != showWithTime(fresh.Record) {
			t.Fatalf("%q gives %s, but %s after %q", line, showWithTime(fresh.Record), showWithTime(used.Record), before)
		}
		if r := fresh.Record; ok && (r.Time.Year() < 1969 || r.Bytes < -1 || r.Duration < 0 || r.Duration > maxDuration || r.Forwarded && !r.Addr.IsValid()) {
			t.Errorf("%q gives %+v", line, r)
		}
	})
}

func showWithTime(r Record) string { return r.Time.Format(time.RFC3339Nano) + " " + show(r) }

// escaped writes a value as nginx does, or as Apache does.
func escaped(s string, apache bool) string {
	var out strings.Builder
	for _, c := range []byte(s) {
		switch i := strings.IndexByte("\"\\\b\n\r\t\v", c); {
		case i >= 0 && apache:
			out.WriteString(`\` + `"\bnrtv`[i:i+1])
		case i >= 0, c < ' ', c > '~':
			fmt.Fprintf(&out, `\x%02X`, c)
		default:
			out.WriteByte(c)
		}
	}
	return out.String()
}

// The target, referrer and user agent are the visitor's to choose. None may shift a value or forge another.
func FuzzARequestSurvivesLogging(f *testing.F) {
	f.Add("a?b=1", "https://a.test/", "Bot/1 (x; +http://bot.test)", uint32(1316387908), int8(-16), uint16(200), uint32(512))
	f.Add(`ä" 404 0 "`, `\`, `" rt=9.000 "192.0.2.1`, uint32(0), int8(22), uint16(0), uint32(0))
	f.Add("[01/Jan/2020:00:00:00 +0000] HTTP/1.0", ` {"status":500}`, "\t,\n\\x22\\u00e4😀", uint32(1<<31), int8(0), uint16(999), uint32(1<<31))
	formats := map[string]*Format{}
	for name, format := range map[string]string{
		"nginx":  `$remote_addr - $remote_user [$time_local] "$request" $status $body_bytes_sent "$http_referer" "$http_user_agent"`,
		"Apache": `%h %l %u %t \"%r\" %>s %b \"%{Referer}i\" \"%{User-Agent}i\"`,
		"JSON": `{"time":"$time_iso8601","remote_addr":"$remote_addr","method":"$request_method","request_uri":"$request_uri",` +
			`"status":$status,"size":$body_bytes_sent,"referer":"$http_referer","user_agent":"$http_user_agent"}`,
	} {
		var err error
		formats[name], err = ParseFormat(format)
		must(f, err)
	}
	f.Fuzz(func(t *testing.T, path, referrer, agent string, seconds uint32, quarterHours int8, status uint16, size uint32) {
		want := Record{
			Time:   time.Unix(int64(seconds)+86400, 0).In(time.FixedZone("", int(quarterHours)%56*900)),
			Client: "192.0.2.9", Addr: netip.MustParseAddr("192.0.2.9"),
			Method: "GET", Target: "/" + path, UserAgent: present(agent), Status: int(status % 1000), Bytes: int64(size),
		}
		written := map[string]string{}
		for _, name := range []string{"nginx", "Apache"} {
			apache := name == "Apache"
			written[name] = fmt.Sprintf(`192.0.2.9 - - [%s] "GET %s HTTP/1.1" %03d %d "%s" "%s"`, want.Time.Format("02/Jan/2006:15:04:05 -0700"),
				escaped(want.Target, apache), want.Status, size, escaped(referrer, apache), escaped(agent, apache))
		}
		if utf8.ValidString(path) && utf8.ValidString(agent) {
			written["JSON"] = fmt.Sprintf(`{"time":%q,"remote_addr":"192.0.2.9","method":"GET","request_uri":%s,"status":%d,"size":%d,"referer":%s,"user_agent":%s}`,
				want.Time.Format(time.RFC3339), asJSON(t, want.Target), want.Status, size, asJSON(t, referrer), asJSON(t, agent))
		}
		for name, line := range written {
			for _, p := range []*parser{{}, {format: formats[name]}} {
				if !p.line(line) || showWithTime(p.Record) != showWithTime(want) {
					t.Fatalf("%s, format given: %t: %s\n got %q\nwant %q", name, p.format != nil, line, showWithTime(p.Record), showWithTime(want))
				}
			}
		}
	})
}

func asJSON(t *testing.T, s string) []byte {
	t.Helper()
	data, err := json.Marshal(s)
	must(t, err)
	return data
}
