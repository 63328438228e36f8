// Package demosite is the built-in sample shop: about 200 pages of outdoor equipment, layered navigation that
// multiplies them, and a list of planted flaws for the audit to find.
//
// The shop is the same on every run and needs no network. Its absolute URLs are built from each request's Host, and
// its outside links name only hosts under .example.
package demosite

import "net/http"

// Handler serves the shop as it is today.
func Handler() http.Handler { return newServer(newShop(today), sleep) }

// Earlier serves the same shop a month before, with other flaws, products and titles, so that a comparison has
// something to show.
func Earlier() http.Handler { return newServer(newShop(lastMonth), sleep) }

// edition is a set of the dates at which the shop can be seen.
type edition uint8

const (
	today edition = 1 << iota
	lastMonth
	always = today | lastMonth
)
