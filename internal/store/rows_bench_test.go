package store

import (
	"os"
	"testing"
)

// benchmarkFile opens the analysed crawl that CRAWLGAUGE_BENCH_CRAWL names.
func benchmarkFile(b *testing.B) *File {
	path := os.Getenv("CRAWLGAUGE_BENCH_CRAWL")
	if path == "" {
		b.Skip("set CRAWLGAUGE_BENCH_CRAWL to a crawl file")
	}
	f, err := OpenToWrite(b.Context(), path)
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = f.Close() })
	return f
}

func BenchmarkEachRow(b *testing.B) {
	f := benchmarkFile(b)
	for b.Loop() {
		if err := f.EachRow(b.Context(), func(*Row) {}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkIndexTables(b *testing.B) {
	f := benchmarkFile(b)
	for b.Loop() {
		if err := f.IndexTables(b.Context(), nil, func(int) bool { return true }); err != nil {
			b.Fatal(err)
		}
	}
}
