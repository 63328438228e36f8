package extract

import "strings"

// Options say which kinds of code are searched for links, in pages and as files of their own.
type Options struct{ JS, JSON, CSS bool }

// Reads reports whether a body of this media type, in lower case and without parameters, is worth downloading.
func (o Options) Reads(contentType string) bool {
	return o.format(contentType) != unread
}

type format uint8

const (
	unread format = iota
	html
	xhtml
	script
	json
	stylesheet
)

// format returns how a media type is read under these options.
func (o Options) format(mediaType string) format {
	switch {
	case mediaType == "text/html":
		return html
	case mediaType == "application/xhtml+xml":
		return xhtml
	case o.JS && isJavaScript(mediaType):
		return script
	case o.JSON && isJSON(mediaType):
		return json
	case o.CSS && mediaType == "text/css":
		return stylesheet
	default:
		return unread
	}
}

// isJavaScript knows the JavaScript types of the MIME Sniffing standard.
func isJavaScript(mediaType string) bool {
	switch mediaType {
	case "text/javascript", "application/javascript", "application/x-javascript", "text/x-javascript",
		"text/ecmascript", "application/ecmascript", "application/x-ecmascript", "text/x-ecmascript",
		"text/jscript", "text/livescript", "text/javascript1.0", "text/javascript1.1", "text/javascript1.2",
		"text/javascript1.3", "text/javascript1.4", "text/javascript1.5":
		return true
	default:
		return false
	}
}

func isJSON(mediaType string) bool {
	return mediaType == "application/json" || mediaType == "text/json" || strings.HasSuffix(mediaType, "+json")
}
