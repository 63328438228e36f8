package render

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
)

const phone = "Mozilla/5.0 (Linux; Android 10) Mobile crawlgauge"

// TestPages shares one browser among its cases, as a crawl does.
func TestPages(t *testing.T) {
	t.Parallel()
	b := start(t, Options{Tabs: 3, UserAgent: phone, Language: "nl-BE, en;q=0.5", MaxHTML: 100_000})
	for name, test := range map[string]func(*testing.T, *Browser){
		"content comes from scripts, calls, timers and workers": lateContent,
		"shadow roots are flattened":                            shadowRoots,
		"a page that never rests still settles":                 restlessPage,
		"a navigation by script is a redirect":                  scriptRedirect,
		"other navigations are not":                             otherNavigations,
		"errors and resources are listed":                       errorsAndResources,
		"CORS holds":                                            crossOrigin,
		"pages share scripts and nothing else":                  sharing,
		"media and trackers are not requested":                  blocking,
		"a page may call the trackers that it was refused":      trackerCalls,
		"a slow call for data is waited for":                    slowData,
		"work that is spread over tasks is waited for":          scheduledWork,
		"requests and HTML are bounded":                         bounds,
		"nothing gets past the function":                        noNetwork,
	} {
		t.Run(name, func(t *testing.T) { t.Parallel(); test(t, b) })
	}
}

func lateContent(t *testing.T, b *Browser) {
	s := &site{files: map[string]string{"data": "größe", "worker.js": `fetch("data").then(r => r.text()).then(postMessage)`, "part.js": `export default "module"`,
		"frame.html": "<p>framed"}}
	p := s.page(`<div style="height:6000px"></div><p id=low>low</p><iframe src=frame.html onload="say(this.contentDocument.body.innerText)"></iframe>
		<script type=module>
		import part from "./part.js";
		const sleep = ms => new Promise(r => setTimeout(r, ms));
		say(part); alert("hello"); say(confirm("sure?")); print();
		say([innerWidth, navigator.userAgent, navigator.languages]);
		new IntersectionObserver(e => e[0].isIntersecting && say("lazy")).observe(low);
		say("worker " + await new Promise(r => new Worker("worker.js").onmessage = e => r(e.data)));
		await sleep(250); await sleep(250);
		document.title = await (await fetch("data")).text();
		</script>`)
	p.Response.Status = http.StatusNotFound
	expect(t, mustRender(t, b, p), "[module]", "[false]", "[lazy]", "[framed]", "[worker größe]", "<title>größe</title>", "[412,"+phone+",nl-BE,en]")
}

func shadowRoots(t *testing.T, b *Browser) {
	p := new(site).page(`<x-a id=a><b slot=s>given</b><i>unused</i></x-a><x-b id=c></x-b><noscript><a href=/no>no</a></noscript>` +
		"<p title='\"'>caf\xe9 &lt;</p>" + `<form><input name=childNodes><input name=attributes></form><script>
		a.attachShadow({mode: "open"}).innerHTML = "<a href=/in><slot name=s>no</slot><slot name=t>fallback</slot></a>";
		c.attachShadow({mode: "closed"}).innerHTML = "secret";
		document.head.append(Object.assign(document.createElement("script"), {type: "application/ld+json", text: '"</' + 'script>"'}));
		say("\ud800"); String.prototype.replace = Array.prototype.push = null</script>`)
	p.Response.Header.Set("Content-Type", "text/html; charset=windows-1252")
	expect(t, mustRender(t, b, p), "<!DOCTYPE html>", `<x-a id="a"><a href="/in"><b slot="s">given</b>fallback</a></x-a><x-b id="c"></x-b><noscript></noscript>`,
		`<p title="&quot;">café &lt;</p><form><input name="childNodes"><input name="attributes"></form>`, `"<\/script>"</script>`, "[\ufffd]")
}

func restlessPage(t *testing.T, b *Browser) {
	s := &site{files: map[string]string{"poll": "1"}}
	expect(t, mustRender(t, b, s.page(`<p id=clock></p><p id=slide></p><script>
		(function frame() { clock.textContent = Date.now(); clock.style.left = Math.random() + "px"; requestAnimationFrame(frame) })();
		(function turn() { slide.innerHTML = "<b>" + Math.random() + "</b>"; setTimeout(turn, 200) })();
		setInterval(() => fetch("poll?_=" + Date.now()), 50);
		setTimeout(() => say("too" + " late"), 600000); clearTimeout(setTimeout(say, 1000)); say("here")</script>`)), "[here]")
}

func scriptRedirect(t *testing.T, b *Browser) {
	for script, want := range map[string]string{
		`location.replace("/new?a=1")`: home + "new?a=1",
		`onbeforeunload = e => e.preventDefault(); setTimeout(() => location = "https://other.example/", 200)`: "https://other.example/",
	} {
		s := new(site)
		if r := mustRender(t, b, s.page("<script>"+script+"</script>")); r.Redirect != want || r.HTML != nil || r.Failure != "" || s.requests() != "" {
			t.Errorf("%s: got %+v after %q", script, r, s.requests())
		}
	}
}

func otherNavigations(t *testing.T, b *Browser) {
	s := new(site)
	p := s.page(`<meta http-equiv=refresh content="0; url=/meta"><form id=f method=post action=/post></form><script>
		history.pushState(0, "", "/pushed"); location.hash = "x"; location.reload(); history.go(-3); location = "mailto:a@shop.example"; onload = () => f.submit();
		setTimeout(() => say(location.pathname), 300)</script><p>parsed to the end`)
	p.Response.Header.Set("Refresh", "0; url=/header")
	expect(t, mustRender(t, b, p), "<p>parsed to the end", "[/pushed]")
	if got := s.requests(); got != "" {
		t.Errorf("requested %s", got)
	}
}

func errorsAndResources(t *testing.T, b *Browser) {
	s := &site{files: map[string]string{"new.js": "say('moved')\nmissing()", "a.css": ""}, special: func(_ context.Context, r Request) (*Response, error) {
		switch strings.TrimPrefix(r.URL, home) {
		case "old.js":
			return &Response{Status: http.StatusFound, Header: http.Header{"Location": {"/new.js"}}}, nil
		case "private.js":
			return nil, fmt.Errorf("wrapped: %w", Refusal("robots"))
		case "down":
			return nil, errDown
		}
		return nil, nil
	}}
	r := mustRender(t, b, s.page(`<link rel=stylesheet href=a.css><script src=old.js></script><script src=private.js></script><script src=gone.js></script>
		<script>fetch("down").catch(() => say("failed")); const p = Promise.reject(Error("handled")); setTimeout(() => p.catch(() => {}), 50);
		setTimeout(() => { for (let i = 0; i < 50; i++) setTimeout(() => { throw "e" + (i >> 1) }) }, 150)</script>`))
	expect(t, r, "[moved]", "[failed]")
	if diff := cmp.Diff([]Resource{
		{URL: home + "a.css", Kind: Style, Status: 200}, {URL: home + "down", Kind: Data, Failure: errDown.Error()},
		{URL: home + "gone.js", Kind: Script, Status: 404}, {URL: home + "new.js", Kind: Script, Status: 200},
		{URL: home + "old.js", Kind: Script, Status: 302}, {URL: home + "private.js", Kind: Script, Refused: "robots"},
	}, r.Resources); diff != "" {
		t.Error(diff)
	}
	first := ScriptError{"ReferenceError: missing is not defined", home + "old.js", 2}
	if len(r.Errors) != maxErrors || r.Errors[0] != first || r.Errors[1].Message != "e0" || r.Errors[2].Message != "e1" {
		t.Errorf("errors: %v", r.Errors)
	}
}

func crossOrigin(t *testing.T, b *Browser) {
	s := &site{special: func(_ context.Context, r Request) (*Response, error) {
		if strings.HasSuffix(r.URL, "/closed") {
			return ok("text/plain", "secret"), nil
		}
		return ok("text/plain", r.Header.Get("X-Key")+string(r.Body), "Access-Control-Allow-Origin", r.Header.Get("Origin"), "Access-Control-Allow-Headers", "x-key"), nil
	}}
	expect(t, mustRender(t, b, s.page(`<script>
		const get = (name, o) => fetch("https://api.example/" + name, o).then(r => r.text()).then(say, () => say(name + " denied"));
		get("closed"); get("open", {method: "POST", headers: {"X-Key": "k"}, body: "é"})</script>`)), "[closed denied]", "[ké]")
	if got, want := s.requests(), "OPTIONS https://api.example/open, POST https://api.example/open, https://api.example/closed"; got != want {
		t.Errorf("requested %s", got)
	}
}

func sharing(t *testing.T, b *Browser) {
	s := &site{special: func(_ context.Context, r Request) (*Response, error) {
		if r.Kind == Data {
			return ok("text/plain", r.Header.Get("Cookie")), nil
		}
		time.Sleep(300 * time.Millisecond)
		return ok("text/javascript", `say("stored " + localStorage.length + sessionStorage.length + document.cookie.includes("mine"));
			localStorage.a = sessionStorage.a = document.cookie = "mine=1"; fetch("echo").then(r => r.text()).then(say)`, "Cache-Control", "no-store"), nil
	}}
	one := func() {
		p := s.page(`<script src=shared.js></script>`)
		p.Response.Header.Set("Set-Cookie", "given=1")
		if r, err := b.Render(t.Context(), p); err != nil {
			t.Error(err)
		} else {
			expect(t, r, "[stored 00false]", "[given=1; mine=1]")
		}
	}
	var both sync.WaitGroup
	both.Go(one)
	both.Go(one)
	both.Wait()
	one()
	if got := s.requests(); got != "echo, echo, echo, shared.js" {
		t.Errorf("requested %s", got)
	}
}

func blocking(t *testing.T, b *Browser) {
	s := new(site)
	r := mustRender(t, b, s.page(`<link rel=icon href=i.ico><link rel=prefetch href=next.js><link rel=manifest href=m.json>
		<style>@font-face { font-family: f; src: url(f.woff2) } body { font-family: f; background: url(b.png) }</style>text
		<img src=a.png onload="say('image')"><video src=v.mp4 autoplay></video><iframe src=https://video.example/embed></iframe>
		<script src="https://www.googletagmanager.com/gtm.js"></script><script src=/stats/matomo.js></script><script src=https://cdn.jsdelivr.net/lib.js></script>
		<script>navigator.sendBeacon("/beacon"); new EventSource("/events"); navigator.serviceWorker?.register("/sw.js");
		fetch("/x/event", {method: "POST", body: '{"n":"pageview"}'}); fetch("https://region1.google-analytics.com/g/collect?v=2")</script>`))
	expect(t, r, "[image]")
	if got := s.requests(); got != "https://cdn.jsdelivr.net/lib.js" || len(r.Errors) > 0 {
		t.Errorf("requested %s, with errors %v", got, r.Errors)
	}
	if got := strings.Count(fmt.Sprint(r.Resources), string(Tracker)); got != 5 {
		t.Errorf("%d trackers in %v", got, r.Resources)
	}
}

func trackerCalls(t *testing.T, b *Browser) {
	r := mustRender(t, b, new(site).page(`<script>dataLayer = ["own"]</script><script src="https://www.googletagmanager.com/gtm.js"></script>
		<script type=module>gtag("event", "view"); _paq.push(["trackPageView"]); fbq("track"); await Matomo.getTracker().trackPageView(); say(dataLayer); basket.open()</script>`))
	expect(t, r, "[own]")
	if len(r.Errors) != 1 || !strings.Contains(r.Errors[0].Message, "basket") {
		t.Errorf("errors: %v", r.Errors)
	}
}

func slowData(t *testing.T, b *Browser) {
	s := &site{special: func(_ context.Context, r Request) (*Response, error) {
		r.Sent()
		time.Sleep(6 * time.Second)
		return ok("text/plain", "slow"), nil
	}}
	expect(t, mustRender(t, b, s.page(`<script>fetch("data").then(r => r.text()).then(say)</script>`)), "[slow]")
}

// scheduledWork does as React's scheduler does.
func scheduledWork(t *testing.T, b *Browser) {
	s := &site{files: map[string]string{"data": "late"}}
	expect(t, mustRender(t, b, s.page(`<script type=module>
		const text = await (await fetch("data")).text(), {port1, port2} = new MessageChannel(), end = performance.now() + 900;
		port1.onmessage = () => {
			for (const slice = performance.now() + 5; performance.now() < slice;);
			performance.now() < end ? port2.postMessage(0) : say(text);
		};
		port2.postMessage(0)</script>`)), "[late]")
}

func bounds(t *testing.T, b *Browser) {
	s := new(site)
	r := mustRender(t, b, s.page(fmt.Sprintf(`<p id=big hidden></p><script>big.append("€".repeat(60000)); for (let i = 0; i < %d; i++) fetch("n" + i).catch(() => {})</script>`, maxRequests+3)))
	if refused := strings.Count(fmt.Sprint(r.Resources), string(TooMany)); len(s.asked) != maxRequests || refused != 3 {
		t.Errorf("%d requests and %d refusals", len(s.asked), refused)
	}
	if n := len(r.HTML); !r.Truncated || n > 100_000 || n < 99_998 || !utf8.Valid(r.HTML) {
		t.Errorf("%d bytes, truncated %v", n, r.Truncated)
	}
}

func TestTimeOuts(t *testing.T) {
	t.Parallel()
	const timeout = 3 * time.Second
	b := start(t, Options{Tabs: 4, Timeout: timeout})
	s := &site{special: func(ctx context.Context, r Request) (*Response, error) {
		if r.URL != home+"paced" {
			return hold(ctx, r)
		}
		time.Sleep(timeout + time.Second)
		return ok("text/plain", "paced"), nil
	}}
	var all sync.WaitGroup
	check := func(name, body string, good func(*Result) bool) {
		all.Go(func() {
			if r, err := b.Render(t.Context(), s.page(body)); err != nil || !good(r) {
				t.Errorf("%s: got %+v, %v", name, r, err)
			}
		})
	}
	has := func(r *Result, part string) bool { return strings.Contains(string(r.HTML), part) }
	check("the wait for a turn", `<script>fetch("paced").then(r => r.text()).then(say); say(innerWidth)</script>`,
		func(r *Result) bool { return r.Settled && has(r, "[1024][paced]") && r.Took < timeout })
	check("a long poll", `<script>fetch("held"); say("here")</script>`, func(r *Result) bool { return r.Settled && has(r, "[here]") })
	check("a script that never comes", `<p>so far<script src=held.js></script>`, func(r *Result) bool { return !r.Settled && has(r, "so far") && r.Failure == "" })
	check("an endless loop", `<script>while (true);</script>`, func(r *Result) bool { return r.Failure == Hung && r.HTML == nil })
	all.Wait()
	expect(t, mustRender(t, b, s.page(`<script>say("next")</script>`)), "[next]")
}

func BenchmarkPage(bench *testing.B) {
	b := start(bench, Options{})
	s := &site{files: map[string]string{"app.js": `fetch("data").then(r => r.text()).then(t => document.body.innerHTML = t)`, "data": strings.Repeat("<p>Some <a href=/a>text</a>", 300)}}
	bench.SetParallelism(2)
	bench.ResetTimer()
	bench.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			if r, err := b.Render(bench.Context(), s.page(`<script src=app.js></script>`)); err != nil || !strings.Contains(string(r.HTML), "Some") {
				bench.Error(r, err)
			}
		}
	})
}
