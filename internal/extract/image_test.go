package extract

import (
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/page"
)

func TestImageMarks(t *testing.T) {
	for attributes, want := range map[string]page.Marks{
		`width=1 height=1`:                                          page.Invisible,
		`style="WIDTH: 0; height: 1px !important"`:                  page.Invisible,
		`style="display: none"`:                                     page.Invisible | page.NoSize,
		`hidden`:                                                    page.Invisible | page.NoSize,
		`width=1 height=1 data-src=/real.jpg`:                       0,
		`width=1 height=100`:                                        0,
		`width=9 height=9 style="height:auto"`:                      0,
		`style="position:absolute;inset:0"`:                         0,
		`width=9 style="height:2em"`:                                0,
		`style="aspect-ratio:4/3"`:                                  0,
		`style="width:100%;height:auto;max-height:9px"`:             page.NoSize,
		`role=None`:                                                 page.Decorative | page.NoSize,
		`aria-hidden=true`:                                          page.Decorative | page.NoSize,
		`aria-label=Lake`:                                           page.Labelled | page.NoSize,
		`aria-labelledby=caption`:                                   page.Labelled | page.NoSize,
		`role=img aria-hidden=false aria-label=" " aria-labelledby`: page.NoSize,
	} {
		same(t, attributes, read("<img src=/i " + attributes + ">").Links[0].Marks, want|page.ImgElement|page.NoAlt)
	}
}

func TestOneFileOfAResponsiveImageIsNotSpare(t *testing.T) {
	for body, want := range map[string]string{
		`<img src=/l srcset="/l 3840w, /s 150w,/m 640w , /n 750w">`:                                   "/m",
		`<img src=/l srcset="/s 100w, /m 300w, /t 50w">`:                                              "/m",
		`<img src=/l srcset="/m 1x, /l 2x">`:                                                          "/m",
		`<link rel=preload as=image href=/l imagesrcset="/m 640w, /l 3840w">`:                         "/m",
		`<img src=/m srcset="/l 2x">`:                                                                 "/m",
		`<picture><source srcset="/l 3x, /m 2x"><source srcset=/n><img src=/o></picture><img src=/p>`: "/m /p",
		`<picture><source media="(min-width: 60em)" srcset=/l><img src=/m></picture>`:                 "/l /m",
	} {
		doc := read(body)
		var loaded []string
		for _, l := range doc.Links {
			if !l.Marks.Has(page.Spare) {
				loaded = append(loaded, strings.TrimPrefix(string(doc.Targets[l.Target]), origin))
			}
		}
		same(t, body, strings.Join(loaded, " "), want)
	}
}
