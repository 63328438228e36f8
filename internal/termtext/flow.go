package termtext

import "strings"

// Flow prints cells as one wrapped paragraph, indented by a number of spaces. A style may change inside a word.
func (p *Printer) Flow(indent int, cells ...Cell) {
	var plain, painted strings.Builder
	var words, styled []string
	endWord := func() {
		if plain.Len() > 0 {
			words, styled = append(words, plain.String()), append(styled, painted.String())
		}
		plain.Reset()
		painted.Reset()
	}
	for _, c := range cells {
		for i, part := range strings.Split(Clean(c.Text), " ") {
			if i > 0 {
				endWord()
			}
			plain.WriteString(part)
			painted.WriteString(p.paint(c.Style, part))
		}
	}
	endWord()
	for len(words) > 0 {
		n, width := 1, Width(words[0])
		for ; n < len(words) && width+1+Width(words[n]) <= max(p.Width-indent, 20); n++ {
			width += 1 + Width(words[n])
		}
		p.out.WriteString(strings.Repeat(" ", indent) + strings.Join(styled[:n], " ") + "\n")
		words, styled = words[n:], styled[n:]
	}
}
