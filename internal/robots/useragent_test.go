package robots

import "testing"

func TestTokenOf(t *testing.T) {
	const (
		webkit  = " AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 "
		desktop = "Mozilla/5.0 (Windows NT 10.0; Win64; x64)" + webkit + "Safari/537.36"
		phone   = "Mozilla/5.0 (Linux; Android 10; CUBOT X30)" + webkit + "Mobile Safari/537.36"
	)
	for _, c := range []struct{ userAgent, want string }{
		{"", ""},
		{"crawlgauge/1.0", "crawlgauge"},
		{"Googlebot-Image/1.0", "googlebot-image"},
		{"Mozilla/5.0 (compatible; MJ12bot/v1.4.8; http://bot.test/)", "mj12bot"},
		{"Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; bingbot/2.0; +http://bot.test/) Chrome/140.0", "bingbot"},
		{phone + " (compatible; Googlebot/2.1; +http://bot.test/)", "googlebot"},
		{desktop + " (Applebot/0.1; +http://bot.test/)", "applebot"},
		{desktop + " ShopAudit/2", "shopaudit"},
		{desktop + " (+https://bot.test/; bot@shop.test)", ""},
		{desktop + " Edg/140.0", ""},
		{phone, ""},
		{"Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0", ""},
		{"Mozilla/4.0 (compatible; MSIE 8.0; Windows NT 6.1; Trident/4.0)", ""},
	} {
		if got := TokenOf(c.userAgent); got != c.want {
			t.Errorf("TokenOf(%q) = %q, want %q", c.userAgent, got, c.want)
		}
	}
}
