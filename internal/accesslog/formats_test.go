package accesslog

import (
	"os"
	"strings"
	"testing"
	"time"
)

const (
	answer    = "GET /a?b=1|200 512|Bot/1"
	iisHeader = "#Software: IIS\n#Fields: date time s-ip cs-method cs-uri-stem cs-uri-query c-ip cs(User-Agent) sc-status time-taken\n"
	iisLine   = "2011-09-18 23:18:28 10.0.0.1 GET /a b=1 192.0.2.9 Bot/1+(x;++http://bot.test) 200 40"
	edgeLine  = "2011-09-18\t23:18:28\tFRA2\t512\t192.0.2.9\tGET\td1.cdn.test\t/a%2520b\t200\t-\tBot/1%2520(x)\tb=1\t-\tMiss\tid\tshop.test\thttps\t90\t0.250\t-"
	albLine   = `h2 2011-09-18T23:18:28.186641Z app/lb/50 2001:db8::5:2817 10.0.0.1:80 0.001 0.048 0.001 200 200 34 512 "GET https://shop.test:443/a?b=1 HTTP/2.0" "Bot/1" - - arn`
)

// examples all happened in the same second.
var examples = []struct{ name, log, want, format string }{
	{"combined", plain, "192.0.2.9||" + answer, "combined"},
	{"common", `192.0.2.9 - jo ann ` + stamp + ` "GET / HTTP/1.0" 304 -`, "192.0.2.9||GET /|304 0|", "common"},
	{"forwarded in front", `2001:db8::5, 192.0.2.7 127.0.0.1 - - ` + middle, "2001:db8::5 forwarded||" + answer, "combined with forwarded addresses"},
	{"forwarded alone", `10.1.1.1, 192.0.2.7, 198.51.100.1 - - ` + middle, "192.0.2.7 forwarded||" + answer, ""},
	{"not forwarded in front", `- 192.0.2.9 - - ` + middle, "192.0.2.9||" + answer, "combined"},
	{"forwarded in brackets", `10.0.0.1 (192.0.2.7, 10.0.0.2) - - ` + middle, "192.0.2.7 forwarded||" + answer, ""},
	{"forwarded at the end", `198.51.100.1 - - ` + middle + ` "unknown, 192.0.2.7, 198.51.100.2"`, "192.0.2.7 forwarded||" + answer, ""},
	{"forwarded from a private network", plain + ` "10.0.0.5"`, "192.0.2.9||" + answer, ""},
	{"the upstream is no client", `10.0.0.1 - - ` + middle + ` 10.0.0.2:9000`, "10.0.0.1||" + answer, ""},
	{"host name", `crawl-66-249-66-1.bot.test - - ` + middle, "name:crawl-66-249-66-1.bot.test||" + answer, "combined"},
	{"host name that starts as an address", `192.0.2.9.dsl.test - - ` + middle, "name:192.0.2.9.dsl.test||" + answer, ""},
	{"virtual host", `Shop.test:443 ` + plain, "192.0.2.9|shop.test|" + answer, "combined with virtual host"},
	{"virtual host by address", `198.51.100.1:80 ` + plain, "192.0.2.9|198.51.100.1|" + answer, ""},
	{"virtual host and host name", `shop.test a.bot.test - - ` + middle, "name:a.bot.test|shop.test|" + answer, ""},
	{"virtual host for the identity", `192.0.2.9 shop.test - ` + middle, "192.0.2.9|shop.test|" + answer, ""},
	{"mapped address", `::ffff:192.0.2.9 - - ` + middle, "192.0.2.9||" + answer, ""},
	{"masked address", `shop.test 2001:db8:: - - ` + middle, "2001:db8::|shop.test|" + answer, ""},
	{"request time", plain + ` "-" 0.120 0.100 .`, "192.0.2.9||" + answer + "|120ms", "combined with request time"},
	{"labelled time", plain + ` uct="0.001" urt="0.050, 0.060" rt=0.120 host=shop.test`, "192.0.2.9|shop.test|" + answer + "|120ms", ""},
	{"ingress", plain + ` 431 0.120 [shop-80] [] 10.0.0.2:80 512 0.100 200 0a1b`, "192.0.2.9||" + answer + "|120ms", ""},
	{"Traefik", plain + ` 17 "web@docker" "http://10.0.0.2:80" 12ms`, "192.0.2.9||" + answer + "|12ms", ""},
	{"seconds and microseconds", plain + ` **1/1200000**`, "192.0.2.9||" + answer + "|1.2s", ""},
	{"a gzip ratio and a Unix time", plain + ` "2.75" 1316387908.123`, "192.0.2.9||" + answer, ""},
	{"syslog", `Sep 18 19:18:28 web1 nginx[12]: ` + plain, "192.0.2.9||" + answer, "combined with line prefix"},
	{"Compose", `web-1  | 2011-09-18T23:18:29.000000001Z ` + plain, "192.0.2.9||" + answer, ""},
	{"Docker", `{"log":"` + strings.ReplaceAll(plain, `"`, `\"`) + `\n","stream":"stdout"}`, "192.0.2.9||" + answer, ""},
	{"escapes", `192.0.2.9 - - ` + stamp + ` "GET /\xc3\xA4\" b HTTP/1.1" 200 1 "\\" "a \"b\" \x22c\\"`, `192.0.2.9||GET /ä" b|200 1|a "b" "c\`, ""},
	{"absolute form", `192.0.2.9 - - ` + stamp + ` "GET http://Shop.test:80?a HTTP/1.1" 200 1 "-" "-"`, "192.0.2.9|shop.test|GET /?a|200 1|", ""},
	{"no request", `192.0.2.9 - - ` + stamp + ` "-" 408 0 "-" "-"`, "192.0.2.9|| |408 0|", ""},
	{"TLS greeting", `192.0.2.9 - - ` + stamp + ` "\x16\x03\x01 \x00" 400 150 "-" "-"`, "192.0.2.9|| |400 150|", ""},
	{"nginx JSON", `{"time_local": "18/Sep/2011:19:18:28 -0400", "remote_addr": "192.0.2.9", "request_uri": "\/a?b=1", "uri": "/index.php", "args": "q=a",` +
		` "request_method": "GET", "status": 200, "body_bytes_sent": 512, "bytes_sent": 800, "upstream": {"status": 502}, "x": -,` +
		` "http_user_agent": "\u00e4\ud83d\ude00\x22", "request_time": 0.120}`, `192.0.2.9||GET /a?b=1|200 512|ä😀"|120ms`, "JSON lines"},
	{"Hypernode", `{"time":"2011-09-19T01:18:28+02:00", "remote_addr":"192.0.2.9", "host":"shop.test", "request":"GET /a?b=1", "status":"200",` +
		` "body_bytes_sent":"512", "user_agent":"Bot/1", "request_time":"0.120", "handler":"", "server_name":"x.test"}`, "192.0.2.9|shop.test|" + answer + "|120ms", "Hypernode"},
	{"Caddy", `{"ts":1316387908.5,"logger":"http.log.access","request":{"remote_ip":"10.0.0.1","client_ip":"192.0.2.9","method":"GET","host":"shop.test",` +
		`"uri":"/a?b=1","headers":{"User-Agent":["Bot/1","x"],"A":[]},"tls":{"server_name":"x.test"}},"duration":9.2e-05,"size":512,"status":200,` +
		`"resp_headers":{"User-Agent":["no"]}}`, "192.0.2.9|shop.test|" + answer + "|92µs", "Caddy"},
	{"JSON after syslog, without a size", `Sep 18 19:18:28 web1 caddy[1]: {"ts":1316387908123,"request":{"uri":"/"},"duration":"1.5ms","status":200}`, "name:|| /|200 -1||1.5ms", ""},
	{"JSON with whole numbers as fractions", `{"ts":1316387908,"uri":"/","status":200.0,"size":512.0}`, "name:|| /|200 512|", ""},
	{"IIS without a referrer", iisHeader + iisLine, "192.0.2.9||GET /a?b=1|200 -1|Bot/1 (x; +http://bot.test)|40ms", "IIS"},
	{"CloudFront", "#Version: 1.0\n#Fields: date time x-edge-location sc-bytes c-ip cs-method cs(Host) cs-uri-stem sc-status cs(Referer) cs(User-Agent) cs-uri-query" +
		" cs(Cookie) x-edge-result-type x-edge-request-id x-host-header cs-protocol cs-bytes time-taken x-forwarded-for\n" + edgeLine,
		"192.0.2.9|shop.test|GET /a%20b?b=1|200 512|Bot/1 (x)|250ms", "CloudFront"},
	{"CloudFront without a header", edgeLine, "192.0.2.9|shop.test|GET /a%20b?b=1|200 512|Bot/1 (x)|250ms", "CloudFront"},
	{"ALB", albLine, "2001:db8::5|shop.test|" + answer + "|50ms", "ALB"},
	{"ALB without a target", strings.Replace(albLine, "0.048 0.001 200 200", "-1 -1 200 -", 1), "2001:db8::5|shop.test|" + answer, "ALB"},
}

func TestFormatsAreDetected(t *testing.T) {
	for _, c := range examples {
		t.Run(c.name, func(t *testing.T) {
			records, summary := readText(t, "", c.log)
			checkOnly(t, records, c.want)
			if got := summary.Files[0].Format; summary.Skipped != 0 || c.format != "" && got != c.format {
				t.Errorf("format is %q, with %d lines skipped", got, summary.Skipped)
			}
		})
	}
}

func TestEveryDetectedFormatHasAnExampleAndIsDocumented(t *testing.T) {
	manual, err := os.ReadFile("../../docs/log-formats.md")
	must(t, err)
	shown := map[string]bool{}
	for _, c := range examples {
		shown[c.format] = true
	}
	for _, format := range detectedFormats() {
		if !shown[format.label] {
			t.Errorf("no example has the format %q", format.label)
		}
		for _, name := range format.names {
			if f, err := ParseFormat(name); f != nil || err != nil {
				t.Errorf("--log-format %s gives %v, %v", name, f, err)
			}
			if !strings.Contains(string(manual), "`"+name+"`") {
				t.Errorf("docs/log-formats.md lacks `%s`", name)
			}
		}
	}
}

func checkOnly(t *testing.T, records []Record, want string) {
	t.Helper()
	if len(records) != 1 {
		t.Fatalf("%d records", len(records))
	}
	if got := show(records[0]); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
	if got := records[0].Time; got.Unix() != time.Date(2011, 9, 18, 23, 18, 28, 0, time.UTC).Unix() {
		t.Errorf("time is %v", got)
	}
}

func TestTimesKeepTheirZone(t *testing.T) {
	records, _ := readText(t, "", plain+"\n"+strings.Replace(plain, "-0400", "+0000", 1)+"\n"+strings.Replace(plain, "-0400", "+0530", 1))
	for i, want := range []string{"19:18 -0400", "19:18 +0000", "19:18 +0530"} {
		if got := records[i].Time.Format("15:04 -0700"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAGivenFormat(t *testing.T) {
	const timed = "192.0.2.9||" + answer + "|120ms"
	for _, c := range []struct{ format, line, want string }{
		{`$remote_addr - $remote_user [$time_local] "$request" $status $body_bytes_sent "$http_referer" "$http_user_agent" $request_time`, plain + " 0.120 more", timed},
		{"log_format main '$remote_addr - $remote_user [$time_local] \"$request\" ' # the start\n  '$status $bytes_sent \"$http_referer\" \"$http_user_agent\" ${request_time}s';", plain + " 0.120s", timed},
		{`LogFormat "%h %l %u %t \"%r\" %>s %O \"%{Referer}i\" \"%{User-Agent}i\" %{ms}T %T" timed`, plain + " 120 0", timed},
		{`"%h %l %u %t \"%r\" %>s %b \"%{Referer}i\" \"%{User-agent}i\" %D"`, plain + " 120000", timed},
		{`%{%F %T}t\t%{X-Forwarded-For}i %a %m %U%q %s %B 100%% %{User-Agent}i`, "2011-09-18 23:18:28\t192.0.2.7, 10.0.0.2 10.0.0.1 GET /a?b=1 200 512 100% Bot/1 (x)", "192.0.2.7 forwarded||" + answer + " (x)"},
		{`$msec|$request_method|$scheme://$host$request_uri|$status`, "1316387908.001|GET|https://shop.test/a?b=1|200", "name:|shop.test|GET /a?b=1|200 -1|"},
		{`"$time_iso8601" "$uri$is_args$args" "$status"`, `"2011-09-18T23:18:28Z" "/a?b=1" "200"`, "name:|| /a?b=1|200 -1|"},
		{`log_format j escape=json '{"t":"$time_iso8601",' '"r":"$request","u":"$http_user_agent"}';`, `{"t":"2011-09-18T23:18:28+00:00","r":"GET / HTTP/1.1","u":"a\"}"}`, `name:||GET /|0 -1|a"}`},
		{"Combined", plain, "192.0.2.9||" + answer},
	} {
		t.Run(c.format, func(t *testing.T) {
			records, _ := readText(t, c.format, c.line)
			checkOnly(t, records, c.want)
		})
	}
}

func TestAUselessFormatIsRefused(t *testing.T) {
	for format, want := range map[string]string{` - [] ""`: "single quotes", `%h "%r"`: "no time", `$time_local $status`: "no request"} {
		if _, err := ParseFormat(format); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", format, err)
		}
	}
}

func TestALogThatAnotherProgramSavedIsRefusedByName(t *testing.T) {
	const record = `{"ts":1316387908,"uri":"/","status":200}`
	cell := func(line string) string { return `"` + strings.ReplaceAll(line, `"`, `""`) + `"` + "\r\n" }
	for _, c := range []struct{ format, log, want string }{
		{"", cell(plain), "a spreadsheet"},
		{"", "timestamp,message\n1316387908000," + cell(plain), "a spreadsheet"},
		{`%h %l %u %t "%r" %>s %b`, cell(plain), "a spreadsheet"},
		{"", cell(record), "a spreadsheet"},
		{"", "[" + record + "]", "one JSON array"},
		{"", "[\n  {\n    \"ts\": 1316387908\n  }\n]", "one JSON array"},
		{"", "{\\rtf1\\ansi\n" + plain + "\\\n}", "formatted document"},
	} {
		format, err := ParseFormat(c.format)
		must(t, err)
		if _, _, err := collect(t, Options{Format: format}, text(c.log)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.log, err, c.want)
		}
	}
}
