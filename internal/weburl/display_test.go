package weburl

import "testing"

func TestDisplaySpellsOutText(t *testing.T) {
	for u, want := range map[URL]string{
		"https://xn--mnchen-3ya.test:81/gr%C3%BCn?q=%e6%97%a5": "https://münchen.test:81/grün?q=日",
		"https://my_shop.xn--strae-oqa.test/xn--strae-oqa":     "https://my_shop.straße.test/xn--strae-oqa",
		"https://shop.test/%F0%9F%91%9F%E9%C3%A9%C3":           "https://shop.test/👟%E9é%C3",
		"https://shop.test/\x1b[2J\u202e\xff":                  "https://shop.test/%1B[2J%E2%80%AE%FF",
	} {
		if got := u.Display(); got != want {
			t.Errorf("Display(%q) = %q, want %q", u, got, want)
		}
	}
}

func TestDisplayKeepsWhatWouldMislead(t *testing.T) {
	for why, u := range map[string]URL{
		"ASCII escapes":          "https://shop.test/a%20b%2Fc%3F%25%41",
		"terminal controls":      "https://shop.test/%1B%0A%C2%9B",
		"text direction":         "https://shop.test/%E2%80%AE%E2%81%A6",
		"spaces":                 "https://shop.test/%C2%A0%E3%80%80%E2%80%A8",
		"invisible characters":   "https://shop.test/%E2%80%8B%E3%85%A4%EF%B8%8F%E2%A0%80",
		"not UTF-8":              "https://shop.test/%C4%EE%EC%C0%AF%ED%A0%80%",
		"not Punycode":           "https://xn--.test/",
		"Punycode of plain text": "https://xn--shop-.test/",
		"Punycode of a capital":  "https://xn--mnchen-psa.test/",
	} {
		if got := u.Display(); got != string(u) {
			t.Errorf("%s: Display(%q) = %q", why, u, got)
		}
	}
}
