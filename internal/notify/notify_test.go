package notify

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/fetch"
	"github.com/crawlgauge/crawlgauge/internal/notify/mailtest"
	"github.com/crawlgauge/crawlgauge/internal/sitetest"
)

func hook(t *testing.T, handle http.HandlerFunc) Webhook {
	t.Helper()
	server := httptest.NewServer(handle)
	t.Cleanup(server.Close)
	h, err := ParseWebhook(" " + server.URL + "/hooks/s3cret\n")
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func TestAWebhookGetsTextThatChatToolsShowAsText(t *testing.T) {
	var got payload
	h := hook(t, func(_ http.ResponseWriter, r *http.Request) {
		if err := json.NewDecoder(r.Body).Decode(&got); err != nil || r.Method != http.MethodPost || r.Header.Get("Content-Type") != "application/json" {
			t.Errorf("%s %v: %v", r.Method, r.Header, err)
		}
	})
	m := Message{Event: NewErrors, Subject: "Shop: 2 new errors", NewErrors: 2, Details: slices.Repeat([]string{"<!channel>\n@everyone [a](b)"}, 100)}
	if err := h.Send(t.Context(), fetch.Network{}, m); err != nil {
		t.Fatal(err)
	}
	if !strings.HasPrefix(got.Text, "Shop: 2 new errors\n‹!channel› @\u200beveryone [a] (b)\n") || len([]rune(got.Content)) != discordLimit {
		t.Errorf("text %.80q, content of %d", got.Text, len([]rune(got.Content)))
	}
	if got.Event != "new_errors" || got.NewErrors != 2 || got.Details[0] != m.Details[0] {
		t.Errorf("the fields for programs: %+v", got.Message)
	}
}

// Receivers rely on these fields and events, which may only be added to.
func TestAWebhooksFieldsArePinned(t *testing.T) {
	for event, name := range map[string]string{Failed: "failed", NewErrors: "new_errors", Test: "test"} {
		got, err := json.Marshal(newPayload(Message{Event: event}))
		want := `{"text":"","content":"","event":"` + name + `","subject":"","details":[],"link":"","project":"","schedule":0,"crawl":"","new_errors":0}`
		if err != nil || string(got) != want {
			t.Errorf("got %s (%v), want %s", got, err, want)
		}
	}
}

func TestAFailedWebhookIsExplainedWithoutItsURL(t *testing.T) {
	for want, handle := range map[string]http.HandlerFunc{
		"404 Not Found":   http.NotFound,
		"was not reached": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"not followed": func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != "/elsewhere" {
				http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
			}
		},
	} {
		err := hook(t, handle).Send(t.Context(), fetch.Network{}, Message{})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	silent := hook(t, func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	})
	if err := silent.Send(ctx, fetch.Network{}, Message{}); err == nil || !strings.Contains(err.Error(), "in time") {
		t.Errorf("a silent receiver: %v", err)
	}
}

func TestWhichAddressesGetMessages(t *testing.T) {
	for text, allowed := range map[string]bool{
		"169.254.169.254": false, "::ffff:169.254.0.1": false, "64:ff9b::a9fe:1": false, "fe80::1%eth0": false, "fd00:ec2::254": false,
		"100.100.100.200": false, "0.0.0.0": false, "224.0.0.1": false,
		"127.0.0.1": true, "::1": true, "10.1.2.3": true, "203.0.113.9": true, "fd12::1": true,
	} {
		if err := checkAddress(netip.MustParseAddr(text)); (err == nil) != allowed {
			t.Errorf("%s: %v", text, err)
		}
	}
	for _, typed := range []string{"", "chat.test/s3cret", "ftp://chat.test/s3cret", "https://chat.test:x/s3cret", "http://169.254.0.1/s3cret"} {
		if _, err := ParseWebhook(typed); err == nil || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%q: %v", typed, err)
		}
	}
}

// The made-up internet sends no packet, whatever the guard does.
func TestANameThatLeadsToARefusedAddressIsNotDialled(t *testing.T) {
	internet := sitetest.NewInternet()
	internet.Add("chat.test:80", "203.0.113.9", nil)
	internet.Add("chat.test:80", "169.254.0.1", nil)
	h, _ := ParseWebhook("http://chat.test/hook")
	err := h.Send(t.Context(), fetch.Network{LookupHost: internet.LookupHost, Dial: internet.Dial}, Message{})
	if err == nil || !strings.Contains(err.Error(), "link-local") || len(internet.Dials()) > 0 {
		t.Errorf("%v, after dialling %v", err, internet.Dials())
	}
}

func TestMailArrivesAndItsTextAddsNoHeader(t *testing.T) {
	for scheme, login := range map[string]string{"smtp": "me:pw", "smtps": "me:pw", "smtp+plain": ""} {
		box := mailtest.Serve(t, scheme)
		server, err := ParseMailServer(box.URL, "Crawls <crawls@example.test>")
		if err != nil {
			t.Fatal(err)
		}
		server.User, server.Password, _ = strings.Cut(login, ":")
		m := Message{Subject: "Café\r\nBcc: x@example.test", Details: []string{".", "the end"}}
		if err := server.Send(t.Context(), fetch.Network{RootCAs: box.Roots}, []string{"a@example.test"}, m); err != nil {
			t.Fatalf("%s: %v", scheme, err)
		}
		got := box.Letters()[0]
		if got.Subject != "Café Bcc: x@example.test" || got.Header.Get("Bcc") != "" || !slices.Equal(got.To, []string{"a@example.test"}) ||
			!strings.Contains(got.Body, "\n.\nthe end") || got.Login != login || got.Encrypted != (login != "") {
			t.Errorf("%s: %+v", scheme, got)
		}
	}
}

func TestMailThatCannotGoSaysWhy(t *testing.T) {
	plain, untrusted := mailtest.Serve(t, "smtp+plain"), mailtest.Serve(t, "smtp")
	for want, address := range map[string]string{
		"no such user": plain.URL, "offers no encryption": strings.TrimPrefix(plain.URL, "smtp+plain://"), "certificate": untrusted.URL,
	} {
		server, _ := ParseMailServer(address, "crawls@example.test")
		if err := server.Send(t.Context(), fetch.Network{}, []string{"nobody@example.test"}, Message{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestMailSettings(t *testing.T) {
	got, err := ParseMailServer("me@example.test:p%2Fw@mail.test:465", "")
	if want := (MailServer{"mail.test", 465, true, false, "me@example.test", "p/w", "<me@example.test>"}); err != nil || got != want {
		t.Errorf("got %+v, %v", got, err)
	}
	for _, address := range []string{"", "https://mail.test", "smtp://me:s3cret/x@mail.test", "smtp+plain://me:s3cret@mail.test", "mail.test:0"} {
		if _, err := ParseMailServer(address, "a@example.test"); err == nil || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%q: %v", address, err)
		}
	}
	emails, err := ParseEmails([]string{"a@example.test; Team <b@example.test>\r\n", " A@example.test,"})
	if err != nil || !slices.Equal(emails, []string{"a@example.test", "b@example.test"}) {
		t.Errorf("got %q, %v", emails, err)
	}
	if _, err := ParseEmails([]string{"a@example.test\nBcc: b@example.test"}); err == nil {
		t.Error("a header passed for an address")
	}
}
