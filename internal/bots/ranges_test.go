package bots

import (
	"strings"
	"testing"
)

const published = `{"creationTime":"2024-01-03T10:00:00.121331","prefixes":[{"ipv4Prefix":"192.0.2.0/27"},{"ipv6Prefix":"2001:db8::/64"}]}`

func rangesFrom(t *testing.T, argument, text string) *Ranges {
	t.Helper()
	owner, file := SplitRangeArgument(argument)
	r, err := ParseRanges(file, owner, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestOnlyACompleteRangeFileProvesAFake(t *testing.T) {
	for _, c := range []struct {
		files, bot      string
		inside, outside Outcome
	}{
		{"dir/common-crawlers.json", "Googlebot-Image", Real, Fake},
		{"googlebot.json", "GoogleOther", Real, Fake},
		{"googlebot.json", "AdsBot-Google", Unverified, Unverified},
		{"googlebot.json", "Bingbot", Unverified, Unverified},
		{"Googlebot=special-crawlers.json", "Googlebot", Unverified, Unverified},
		{"user-triggered-fetchers.json", "Googlebot", Unverified, Unverified},
		{"user-triggered-fetchers.json", "FeedFetcher-Google", Real, Unverified},
		{"common-crawlers.json", "Storebot-Google", Real, Unverified},
		{"common-crawlers.json,special-crawlers.json", "Storebot-Google", Real, Fake},
		{`C:\Downloads\GPTBot (1).json`, "GPTBot", Real, Fake},
		{"gptbot.json", "ChatGPT-User", Unverified, Unverified},
		{"bingbot.json", "AdIdxBot", Unverified, Unverified},
		{"bots.json", "Claude-User", Real, Fake},
		{"openai=some.json", "GPTBot", Real, Unverified},
		{"AhrefsBot=all.json", "AhrefsBot", Real, Fake},
	} {
		var o VerifyOptions
		for file := range strings.SplitSeq(c.files, ",") {
			o.Ranges = append(o.Ranges, rangesFrom(t, file, published))
		}
		v := NewVerifier(o)
		for address, want := range map[string]Outcome{
			"192.0.2.31": c.inside, "2001:db8::5": c.inside, "192.0.2.32": c.outside, "2001:db8:1::5": c.outside,
			"10.0.0.1": Unverified, "203.0.113.0": Unverified,
		} {
			if got := v.Verify(t.Context(), Claim{c.bot, address}); got.Outcome != want {
				t.Errorf("%s, %s at %s: %v, want %s", c.files, c.bot, address, got, want)
			}
		}
	}
}

func TestAPlainListOfRanges(t *testing.T) {
	list := "\ufeff# GPTBot\r\n\r\n192.0.2.16/28 \r\n192.0.2.1/25 # wider\r\n203.0.113.9\r\n"
	v := NewVerifier(VerifyOptions{Ranges: []*Ranges{rangesFrom(t, "gptbot.txt", list)}})
	for address, want := range map[string]Outcome{
		"192.0.2.100": Real, "203.0.113.9": Real, "203.0.113.10": Fake, "2001:db8::1": Unverified,
	} {
		if got := v.Verify(t.Context(), Claim{"GPTBot", address}); got.Outcome != want {
			t.Errorf("%s: %v, want %s", address, got, want)
		}
	}
}

func TestDNSOverrulesAnOldRangeFile(t *testing.T) {
	old := rangesFrom(t, "googlebot.json", strings.Replace(published, "192.0.2.0", "203.0.113.0", 1))
	v := NewVerifier(VerifyOptions{Resolver: newZone(), Ranges: []*Ranges{old}})
	for address, want := range map[string]Outcome{"203.0.113.1": Real, "192.0.2.1": Real, "192.0.2.7": Unverified, "192.0.2.9": Fake} {
		if got := v.Verify(t.Context(), Claim{"Googlebot", address}); got.Outcome != want {
			t.Errorf("%s: %v, want %s", address, got, want)
		}
	}
}

func TestABadRangeFileIsRefused(t *testing.T) {
	for _, c := range []struct{ name, owner, text, want string }{
		{"bots.txt", "", "192.0.2.1", "Googlebot=bots.txt"},
		{"a.txt", "Wombat", "192.0.2.1", `called "Wombat"`},
		{"gptbot.json", "", published[:50], "download it again"},
		{"gptbot.json", "", `{"prefixes":[]}`, "no address ranges"},
		{"gptbot.txt", "", "192.0.2.1\n192.0.2.0/33", `"192.0.2.0/33" is not`},
		{"gptbot.txt", "", strings.Repeat(" ", MaxRangeBytes+1), "too large"},
	} {
		if _, err := ParseRanges(c.name, c.owner, []byte(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %v, want %q", c.name, err, c.want)
		}
	}
}
