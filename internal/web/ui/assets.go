package ui

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"net/http"
	"path"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/report/htmlreport"
)

//go:embed assets
var assetFiles embed.FS

// assets are the scripts and pictures, and one stylesheet made of the reports' and all of the folder's.
type assets struct {
	files map[string][]byte
	// version is part of each address, so that browsers may keep them for good.
	version string
}

func loadAssets() *assets {
	a, sum := &assets{files: map[string][]byte{"style.css": []byte(htmlreport.SharedCSS())}}, sha256.New()
	sum.Write(a.files["style.css"])
	names, _ := fs.Glob(assetFiles, "assets/*") // The pattern is valid.
	for _, name := range names {
		contents, _ := assetFiles.ReadFile(name) // It is embedded.
		sum.Write(contents)
		if name = path.Base(name); path.Ext(name) == ".css" {
			name = "style.css"
		}
		a.files[name] = append(a.files[name], contents...)
	}
	a.version = hex.EncodeToString(sum.Sum(nil)[:6])
	return a
}

func (a *assets) path(name string) string { return "/assets/" + a.version + "/" + name }

// Assets serves the route /assets/{version}/{name}.
func (a *App) Assets(w http.ResponseWriter, r *http.Request) {
	contents, found := a.assets.files[r.PathValue("name")]
	if !found {
		http.NotFound(w, r)
		return
	}
	if r.PathValue("version") == a.assets.version {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	w.Header().Set("Content-Type", mediaType(r.PathValue("name")))
	http.ServeContent(w, r, r.PathValue("name"), time.Time{}, bytes.NewReader(contents))
}
