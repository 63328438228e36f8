package textfile

import (
	"slices"
	"strings"
	"testing"
)

const fence = "```"

func texts(lines []Line) []string {
	var all []string
	for _, line := range lines {
		all = append(all, line.Text)
	}
	return all
}

// savedForms returns the ways in which people save the values a and b, with h for their heading.
func savedForms(h, a, b string) map[string]string {
	forms := map[string]string{
		"plain":            "{a}\n{b}",
		"typed":            "\n  {a} \n\n\u00a0{b}\u200b\t\n\n",
		"comments":         "# mine\n{a} # first\n{b}\n",
		"quoted":           "\"{a}\"\n“{b}”\n",
		"header":           "{h}\n{a}\n{b}\n",
		"titled column":    "Export of May\n\n{h}\n{a}\n{b}\n",
		"empty columns":    "{a};;\n;;\n{b};;\n",
		"commas":           "{h},Note\n{a},\"red, blue\"\n{b},\"two\nlines\"\n",
		"semicolons":       "Hits;{h}\n1,5;{a}\n2;{b}\n",
		"tabs":             "{a}\t200\n{b}\t301\n",
		"declared":         "sep=|\n{h}|Note\n{a}|x\n{b}|y\n",
		"Excel text cells": "{h},Note\n=\"{a}\",x\n=\"{b}\",y\n",
		"title rows":       "Report\nMade in May\n\n{h},Note,Hits\n{a},x,1\n{b},y,2\n",
		"two-row header":   "Where,,Values\n{h},Note,Hits\n{a},x,1\n{b},y,2\n",
		"total row":        "{h},Hits\n{a},1\n{b},2\nTotal,3\n",
		"joined exports":   "{h},Hits\n{a},1\n{h},Hits\n{b},2\n",
		"Markdown":         fence + "csv\n{h},Hits\n{a},1\n{b},2\n" + fence + "\n",
	}
	for name, form := range forms {
		forms[name] = strings.NewReplacer("{h}", h, "{a}", a, "{b}", b).Replace(form)
	}
	return forms
}

func TestURLsReadTheSameHoweverSaved(t *testing.T) {
	want := []string{"https://shop.test/a", "/café"}
	for name, text := range savedForms("Address", want[0], want[1]) {
		if lines, err := URLs("f", text); !slices.Equal(texts(lines), want) || err != nil {
			t.Errorf("%s: got %q, %v", name, texts(lines), err)
		}
	}
}

func TestValuesReadTheSameHoweverSaved(t *testing.T) {
	for _, want := range [][]string{{"/cart", "*.pdf$"}, {"ref", "utm_*"}} {
		for name, text := range savedForms("Patterns", want[0], want[1]) {
			if lines, err := Values("f", text, "pattern", "value"); !slices.Equal(texts(lines), want) || err != nil {
				t.Errorf("%s: got %q, %v", name, texts(lines), err)
			}
		}
	}
}

func TestSeparatorsInsideAValueStay(t *testing.T) {
	urls := []string{"https://shop.test/maps/@52.3,4.9,12z", "https://shop.test/a;jsessionid=1?ids=1,2"}
	if lines, err := URLs("f", strings.Join(urls, "\n")); !slices.Equal(texts(lines), urls) || err != nil {
		t.Errorf("got %q, %v", texts(lines), err)
	}
	for _, want := range [][]string{
		{"re:a{1,3}", "re:(b|c);d"},
		{"Accept-Language: de, en;q=0.5", "X-Colour: #fff"},
		{"ref", "pattern", "total"},
	} {
		if lines, err := Values("f", strings.Join(want, "\n"), "pattern"); !slices.Equal(texts(lines), want) || err != nil {
			t.Errorf("got %q, %v; want %q", texts(lines), err, want)
		}
	}
}

func TestARedirectMapGivesItsOldURLsWithTheirLines(t *testing.T) {
	want := []Line{{2, "/old"}, {4, "/older"}}
	if lines, err := URLs("f", "From,To\n/old,https://shop.test/new\n\n/older,https://shop.test/newer\n"); !slices.Equal(lines, want) || err != nil {
		t.Errorf("got %v, %v", lines, err)
	}
}

func TestBrokenListsAreRefusedByLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                                "f: no URL found",
		"URL,Status\n":                    "f: no URL found",
		"<?xml version=\"1.0\"?><urlset>": "f: this is XML",
		"/a\n\"/b\n/c\n":                  "f line 2: a quote opens here",
		"URL,Hits\n/a,1\n/b?ids=1,2,3\n":  "f line 3: 3 columns where the header has 2",
	} {
		if _, err := URLs("f", text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzLists(f *testing.F) {
	for _, text := range savedForms("URL", "https://shop.test/a", "/b") {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		text, _ := Decode("f", data)
		urls, _ := URLs("f", text)
		values, _ := Values("f", text, "url")
		for _, line := range append(urls, values...) {
			if line.Number < 1 || line.Number > strings.Count(text, "\n")+1 || strings.Contains(line.Text, "\n") || line.Text != Trim(line.Text) {
				t.Errorf("%q gives %+v", text, line)
			}
		}
	})
}
