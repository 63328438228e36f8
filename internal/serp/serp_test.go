package serp

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

func TestTitleWidth(t *testing.T) {
	for text, want := range map[string]int{
		"":               0,
		"WWWWW":          94,
		"iiiii":          22,
		"Дом":            38,
		"登山靴":            60,
		"テント、":           80,
		"텐트":             40,
		"⛺":              20,
		"Viêt":           34,
		"Việt":           34,
		"Vie\u0302t":     34,
		"Vi\u00ADe\x00t": 34,
		"a\tb":           28,
		"\xff":           11,
	} {
		if got := TitleWidth(text); got != want {
			t.Errorf("%q takes %d px, want %d", text, got, want)
		}
	}
}

func TestTheUsualLimitsInCharactersAndPixelsAgree(t *testing.T) {
	title := "Waterproof Walking Boots for Men and Women | The Hiking Shop"
	description := "Order walking boots, trail shoes and sandals in half sizes and two widths. Delivery is free on most orders, " +
		"and you have sixty days to send them back to us."
	for _, c := range []struct{ got, want int }{
		{TitleWidth(title) * 60 / len(title), 561},
		{DescriptionWidth(description) * 155 / len(description), 985},
		{DescriptionWidth(strings.Repeat("語", 70)), 985},
	} {
		if 100*c.got < 95*c.want || 100*c.got > 105*c.want {
			t.Errorf("got %d px, want %d within 5%%", c.got, c.want)
		}
	}
}

func TestTheTableIsThatOfLiberationSans(t *testing.T) {
	file, err := os.ReadFile("/usr/share/fonts/truetype/liberation/LiberationSans-Regular.ttf")
	if err != nil {
		t.Skip("needs Debian's fonts-liberation")
	}
	face, err := sfnt.Parse(file)
	if err != nil {
		t.Fatal(err)
	}
	for _, b := range blocks {
		for i, got := range b.widths {
			r := b.first + rune(i)
			glyph, _ := face.GlyphIndex(nil, r)
			want, err := face.GlyphAdvance(nil, glyph, fixed.I(em), font.HintingNone)
			if got != 0 && (err != nil || int(got) != want.Round()) {
				t.Errorf("%q: the table has %d, the font %d (%v)", r, got, want.Round(), err)
			}
		}
	}
}
