package audit

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// stockPhrases are the link texts that could lead anywhere.
type stockPhrases struct {
	all map[string]bool
	// starts has a bit for each third letter that follows two first ones, which rules out most texts at once.
	starts [32][32]uint32
}

func newStockPhrases() *stockPhrases {
	p := &stockPhrases{all: map[string]bool{}}
	for _, phrase := range []string{
		"here", "click here", "click", "tap here", "this page", "this link", "more", "read more", "learn more", "see more",
		"find out more", "more info", "more information", "more details", "read on", "continue reading",
		"hier", "hier klicken", "klicken sie hier", "mehr", "mehr erfahren", "mehr lesen", "weiterlesen",
		"ici", "cliquez ici", "en savoir plus", "lire la suite", "voir plus",
		"aquí", "haz clic aquí", "haga clic aquí", "leer más", "ver más", "más información",
		"qui", "clicca qui", "leggi di più", "leggi tutto", "scopri di più",
		"aqui", "clique aqui", "leia mais", "saiba mais", "klik hier", "lees meer", "lees verder",
		"tutaj", "kliknij tutaj", "czytaj więcej", "läs mer", "klicka här", "здесь", "подробнее", "читать далее",
		"こちら", "詳しくはこちら", "詳細はこちら", "続きを読む", "もっと見る", "点击这里", "更多", "阅读更多", "了解更多", "더보기",
	} {
		p.all[phrase] = true
		p.starts[phrase[0]%32][phrase[1]%32] |= 1 << (phrase[2] % 32)
	}
	return p
}

// has ignores case, and punctuation and arrows around the text. It runs for every link, and allocates nothing.
func (p *stockPhrases) has(text string) bool {
	const shortest, longest = 3, 32
	if len(text) < shortest || len(text) > longest {
		return false
	}
	// An ASCII letter's lowest five bits are the same in both cases.
	if a, b, c := text[0], text[1], text[2]; a|b|c < utf8.RuneSelf && (a|0x20)-'a' < 26 && p.starts[a%32][b%32]&(1<<(c%32)) == 0 {
		return false
	}
	var buffer [2 * longest]byte
	phrase := buffer[:0]
	for _, r := range strings.TrimFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		phrase = utf8.AppendRune(phrase, unicode.ToLower(r))
	}
	return p.all[string(phrase)]
}
