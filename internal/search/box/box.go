// Package box holds the search box that a site embeds with one script tag. An engine, written in JavaScript to
// the contract in assets/engine.js, answers its queries.
package box

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html"
	"regexp"
	"strings"
)

// ScriptName is the name under which the script is served or written.
const ScriptName = "search.js"

//go:embed assets
var assets embed.FS

func asset(name string) string {
	contents, _ := assets.ReadFile("assets/" + name) // It is embedded.
	return string(contents)
}

// Script returns the whole script: the box and an engine, whose source declares `function connect(script)`
// and has a scope of its own. Indentation and comments that fill their lines are left out.
func Script(engine string) []byte {
	var b strings.Builder
	// The byte order mark keeps the labels whole on a page in another encoding, whatever the host declares.
	b.WriteString("\uFEFF(() => {\n\"use strict\";\n")
	b.WriteString("const styles = `" + tightCSS(asset("box.css")) + "`;\n")
	for _, name := range []string{"labels.js", "parts.js", "view.js", "searching.js", "mount.js"} {
		b.WriteString(tightJS(asset(name)))
	}
	b.WriteString("start((() => {\n" + bare(engine) + "return connect;\n})());\n})();\n")
	return []byte(b.String())
}

// bare returns source without indentation, empty lines and the comments that begin a line.
func bare(source string) string {
	var b strings.Builder
	inComment := false
	for line := range strings.Lines(source) {
		line = strings.TrimSpace(line)
		if inComment || strings.HasPrefix(line, "/*") {
			_, rest, ended := strings.Cut(line, "*/")
			line, inComment = strings.TrimSpace(rest), !ended
		}
		if line != "" && !strings.HasPrefix(line, "//") {
			b.WriteString(line + "\n")
		}
	}
	return b.String()
}

// These know enough of their languages for the box's own files, which have no comment at the end of a line and
// no quote or space in a regular expression.
var (
	spaceInCSS = regexp.MustCompile(`\s*([{};,])\s*|(:) `)
	spaceInJS  = regexp.MustCompile(`(".*?"|'.*?'|\x60.*?\x60)|/\*.*?\*/|([{;,])\n| ?([=,(){};:?&|<>]) ?`)
)

func tightJS(source string) string { return spaceInJS.ReplaceAllString(bare(source), "$1$2$3") }

func tightCSS(source string) string { return spaceInCSS.ReplaceAllString(bare(source), "$1$2") }

// Page returns a search page for visitors. It expects the script beside it, under ScriptName, and needs no other
// file. The site's name is its heading.
func Page(site string) []byte { return page(site, "") }

// PageWithTag is Page with the tag to copy below the box, for the site's owner.
func PageWithTag(site string) []byte { return page(site, asset("tag.html")) }

func page(site, tag string) []byte {
	site = html.EscapeString(cmp.Or(site, "this site"))
	return []byte(strings.NewReplacer("{{site}}", site, "{{tag}}", tag).Replace(asset("page.html")))
}

// PagePolicy returns the narrowest Content-Security-Policy under which PageWithTag works with an engine that uses fetch.
func PagePolicy() string {
	hash := func(tag string) string {
		_, rest, _ := strings.Cut(string(PageWithTag("")), "<"+tag+">")
		inline, _, _ := strings.Cut(rest, "</"+tag+">")
		sum := sha256.Sum256([]byte(inline))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	return "default-src 'none'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; " +
		"require-trusted-types-for 'script'; script-src 'self' " + hash("script") + "; style-src " + hash("style")
}
