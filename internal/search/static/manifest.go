package static

import (
	"embed"
	"io/fs"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/search"
	"github.com/crawlgauge/crawlgauge/internal/search/query"
	"github.com/crawlgauge/crawlgauge/internal/search/words"
)

//go:embed assets/*.js
var assets embed.FS

// format rises with every change to the files that an older engine cannot read. assets/engine.js has it too.
const format = 1

// engine returns the source of the JavaScript engine. Its files share one scope.
func engine() string {
	var source strings.Builder
	names, _ := fs.Glob(assets, "assets/*.js") // They are embedded.
	for _, name := range names {
		content, _ := assets.ReadFile(name)
		source.Write(content)
	}
	return source.String()
}

// manifest is what every query needs: the roots of the tables, and the rules and numbers that Go searches by.
type manifest struct {
	Format int     `json:"format"`
	Pages  int     `json:"pages"`
	Groups []group `json:"groups"`

	Words     branch `json:"words"`
	Postings  branch `json:"postings"`
	Names     branch `json:"names"`
	Families  branch `json:"families"`
	Pairs     branch `json:"pairs"`
	Spellings branch `json:"spellings"`
	Texts     branch `json:"texts"`

	Rules   words.Tables `json:"rules"`
	Syntax  syntax       `json:"syntax"`
	Numbers numbers      `json:"numbers"`
}

type group struct {
	Name  string `json:"name"`
	First int    `json:"first"`
	Count int    `json:"count"`
}

type syntax struct {
	MaxLength    int    `json:"max_length"`
	MaxWords     int    `json:"max_words"`
	Quotes       string `json:"quotes"`
	SingleQuotes string `json:"single_quotes"`
	Minuses      string `json:"minuses"`
}

type numbers struct {
	ExactShare     int `json:"exact_share"`
	SpellingShare  int `json:"spelling_share"`
	StemShare      int `json:"stem_share"`
	PrefixShare    int `json:"prefix_share"`
	NameShare      int `json:"name_share"`
	StrayPages     int `json:"stray_pages"`
	StrayFactor    int `json:"stray_factor"`
	MaxPrefixWords int `json:"max_prefix_words"`
	MaxCompletions int `json:"max_completions"`
	DefaultLimit   int `json:"default_limit"`
	MaxLimit       int `json:"max_limit"`
	SnippetWidth   int `json:"snippet_width"`
	PieceWords     int `json:"piece_words"`
	BucketLetters  int `json:"bucket_letters"`
}

func newManifest(info search.Info) *manifest {
	m := &manifest{
		Format: format, Pages: info.Pages, Groups: []group{}, Rules: words.Rules(),
		Syntax: syntax{query.MaxLength, query.MaxWords, query.Quotes, query.SingleQuotes, query.Minuses},
		Numbers: numbers{
			search.ExactShare, search.SpellingShare, search.StemShare, search.PrefixShare, search.NameShare,
			search.StrayPages, search.StrayFactor,
			search.MaxPrefixWords, search.MaxCompletions, search.DefaultLimit, search.MaxLimit, search.SnippetWidth,
			pieceWords, bucketLetters,
		},
	}
	for _, g := range info.Groups {
		m.Groups = append(m.Groups, group{g.Name, g.First, g.Count})
	}
	return m
}
