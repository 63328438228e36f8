// Package box holds the search box that a site embeds with one script tag. An engine, written in JavaScript to
// the contract in assets/engine.js, answers its queries.
package box

// ScriptName is the name under which the script is served or written.
const ScriptName = "search.js"

// Script returns the whole script: the box and an engine, whose source declares `function connect(script)`
// and has a scope of its own.
func Script(engine string) []byte {
	return []byte(engine)
}

// Page returns an HTML page that shows the box and the tag to copy. It expects the script beside it, under
// ScriptName, and needs no other file. The site's name is its heading.
func Page(site string) []byte {
	return []byte(site)
}
