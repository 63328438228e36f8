package crawl

import (
	"net/http"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/render"
)

func TestOnlyRequestsThatReadAreSentForAPage(t *testing.T) {
	const form, json = "application/x-www-form-urlencoded", "application/json"
	for _, c := range []struct {
		method, contentType, body string
		want                      bool
	}{
		{"GET", "", "", true},
		{"OPTIONS", "", "", true},
		{"POST", json, `{"query":"query Shop { products { mutation } }"}`, true},
		{"POST", json, `{"query":"mutation testing"}`, true},
		{"POST", json, `{"query":{"match":"tent"}}`, true},
		{"POST", form, `{"requests":[{"indexName":"shop"}]}`, true},
		{"POST", "application/graphql", `{ products { name } }`, true},
		{"POST", "application/graphql", `mutation { empty }`, false},
		{"POST", json, `{"query":"\n  mutation Add($id: ID!) { add(id: $id) }"}`, false},
		{"POST", json, `{"query":"fragment F on Cart { id } mutation { empty { ...F } }"}`, false},
		{"POST", json, `[{"query":"{ a }"},{"query":"mutation{b}"}]`, false},
		{"POST", form, "email=a%40b.test", false},
		{"POST", json, "", false},
		{"PUT", json, "{}", false},
		{"DELETE", "", "", false},
	} {
		r := render.Request{Method: c.method, Header: http.Header{"Content-Type": {c.contentType}}, Body: []byte(c.body), Kind: render.Data}
		if got := onlyReads(r); got != c.want {
			t.Errorf("%s %s %s: got %t, want %t", c.method, c.contentType, c.body, got, c.want)
		}
	}
}
