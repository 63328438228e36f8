package demosite

import (
	"encoding/json"
	"html/template"
	"strconv"
	"strings"
)

// view is a page as seen from one origin, which is what the templates get.
type view struct {
	*page
	Origin string
}

type productData struct {
	Context     string    `json:"@context"`
	Type        string    `json:"@type"`
	Name        string    `json:"name"`
	SKU         string    `json:"sku"`
	Description string    `json:"description"`
	Image       string    `json:"image"`
	Offers      offerData `json:"offers"`
}

type offerData struct {
	Type         string `json:"@type"`
	URL          string `json:"url"`
	Price        int    `json:"price"`
	Currency     string `json:"priceCurrency"`
	Availability string `json:"availability"`
}

// JSONLD returns the structured data of a product page, and nothing for any other.
func (v view) JSONLD() (template.JS, error) {
	item := v.Product
	if item == nil {
		return "", nil
	}
	// Marshal escapes angle brackets, so no Host header can end the script element.
	data, err := json.Marshal(productData{
		Context: "https://schema.org", Type: "Product",
		Name: item.Name, SKU: strconv.Itoa(item.Number), Description: item.Summary, Image: v.Origin + item.Image,
		Offers: offerData{"Offer", v.Origin + v.Path, item.Price, "GBP", "https://schema.org/InStock"},
	})
	text := string(data)
	if v.brokenJSONLD {
		text = strings.TrimSuffix(text, "}") + ",}" // the trailing comma of JSON written by hand
	}
	return template.JS(text), err
}
