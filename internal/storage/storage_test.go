package storage_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/crawlgauge/crawlgauge/internal/servertest"
	"github.com/crawlgauge/crawlgauge/internal/storage"
)

// multipart is past the 16 MiB up to which a bucket gets a file in one request.
const multipart = 17 << 20

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// environment takes NAME=VALUE. The last of a name counts.
func environment(variables ...string) func(string) string {
	return func(name string) string {
		for _, variable := range slices.Backward(variables) {
			if value, ok := strings.CutPrefix(variable, name+"="); ok {
				return value
			}
		}
		return ""
	}
}

// place is an empty storage. left lists all that lies in it, by another way than the storage's own.
type place struct {
	storage.Storage
	t    *testing.T
	left func() []string
}

func noise(size int) []byte {
	content := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{byte(size)}).Read(content)
	return content
}

func (p place) put(key string, content []byte) {
	p.t.Helper()
	must(p.t, p.Put(p.t.Context(), key, bytes.NewReader(content), int64(len(content))))
}

func (p place) want(key string, want []byte) {
	p.t.Helper()
	file, err := p.Get(p.t.Context(), key)
	must(p.t, err)
	got, err := io.ReadAll(file)
	if must(p.t, errors.Join(err, file.Close())); !bytes.Equal(got, want) {
		p.t.Errorf("%s has %d bytes that are not the %d which were put", key, len(got), len(want))
	}
}

func (p place) wantMissing(key string) {
	p.t.Helper()
	if _, err := p.Get(p.t.Context(), key); !errors.Is(err, fs.ErrNotExist) {
		p.t.Errorf("getting %s: %v, want that it does not exist", key, err)
	}
}

func (p place) wantLeft(keys ...string) {
	p.t.Helper()
	if left := p.left(); !slices.Equal(left, keys) {
		p.t.Errorf("the storage has %q, want %q", left, keys)
	}
}

// cancelling ends a context when it is read.
type cancelling context.CancelFunc

func (c cancelling) Read([]byte) (int, error) {
	c()
	return 0, io.EOF
}

// interrupted is a case whose content does something else than go on after most of a size.
func interrupted(rest func(context.CancelFunc) io.Reader, sizes ...int) func(place) {
	return func(p place) {
		for _, size := range sizes {
			ctx, cancel := context.WithCancel(p.t.Context())
			err := p.Put(ctx, "crawls/a", io.MultiReader(bytes.NewReader(noise(size-100_000)), rest(cancel)), int64(size))
			if cancel(); err == nil {
				p.t.Errorf("a put of %d bytes succeeded", size)
			}
			p.wantMissing("crawls/a")
			must(p.t, p.Delete(p.t.Context(), "crawls/a"))
			p.wantLeft()
		}
	}
}

func testStorage(t *testing.T, open func(*testing.T) place) {
	for name, test := range map[string]func(place){
		"files of each size": func(p place) {
			for _, size := range []int{0, 1, 100_000, multipart} {
				p.put("crawls/a", noise(size))
				p.want("crawls/a", noise(size))
				p.wantLeft("crawls/a")
				must(p.t, p.Delete(p.t.Context(), "crawls/a"))
				p.wantLeft()
			}
		},
		"keys with signs": func(p place) {
			const key = "logs/bücher.example+a b%20&=.1"
			p.put(key, noise(5))
			p.want(key, noise(5))
			p.wantLeft(key)
		},
		"a missing key": func(p place) {
			p.put("crawls/ab", noise(5))
			for _, key := range []string{"crawls/a", "logs/a", "a"} {
				p.wantMissing(key)
				must(p.t, p.Delete(p.t.Context(), key))
			}
			p.wantLeft("crawls/ab")
		},
		"keys that lead outside": func(p place) {
			for _, key := range []string{"", ".", "../a", "a/../../b", "/a"} {
				_, err := p.Get(p.t.Context(), key)
				for _, err := range []error{err, p.Put(p.t.Context(), key, strings.NewReader("a"), 1), p.Delete(p.t.Context(), key)} {
					if err == nil || !strings.Contains(err.Error(), "is no key") {
						p.t.Errorf("%q: got %v", key, err)
					}
				}
			}
		},
		"content that fails":       interrupted(func(context.CancelFunc) io.Reader { return iotest.ErrReader(errors.New("the disk fails")) }, 200_000, multipart),
		"content that falls short": interrupted(func(context.CancelFunc) io.Reader { return strings.NewReader("") }, 200_000, multipart),
		"a put that is cancelled": interrupted(func(cancel context.CancelFunc) io.Reader {
			return io.MultiReader(cancelling(cancel), bytes.NewReader(noise(100_000)))
		}, multipart),
		"a get that is cancelled": func(p place) {
			p.put("a", noise(multipart))
			ctx, cancel := context.WithCancel(p.t.Context())
			file, err := p.Get(ctx, "a")
			cancel()
			must(p.t, err)
			defer func() { _ = file.Close() }()
			if _, err := io.Copy(io.Discard, file); !errors.Is(err, context.Canceled) {
				p.t.Errorf("got %v", err)
			}
		},
	} {
		t.Run(name, func(t *testing.T) { test(open(t)) })
	}
}

func openFolder(t *testing.T, dir string) place {
	s, err := storage.Open(dir, environment())
	must(t, err)
	return place{s, t, func() (keys []string) {
		must(t, fs.WalkDir(os.DirFS(dir), ".", func(key string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				keys = append(keys, key)
			}
			return err
		}))
		return keys
	}}
}

func TestFolder(t *testing.T) {
	t.Parallel()
	testStorage(t, func(t *testing.T) place { return openFolder(t, t.TempDir()) })
}

func TestDeleteRemovesWhatAKilledPutLeftInAFolder(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "a.part"), noise(5), 0o600))
	p := openFolder(t, dir)
	p.wantMissing("a")
	must(t, p.Delete(t.Context(), "a"))
	p.wantLeft()
}

func TestAFolderThatHasGoneIsNotMadeAgain(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "share")
	must(t, os.Mkdir(dir, 0o700))
	p := openFolder(t, dir)
	must(t, os.Remove(dir))
	if err := p.Put(t.Context(), "crawls/a", strings.NewReader("a"), 1); err == nil || !strings.Contains(err.Error(), "mount it") {
		t.Errorf("got %v", err)
	}
}

func TestBucket(t *testing.T) {
	t.Parallel()
	s3 := servertest.Seaweed(t)
	testStorage(t, func(t *testing.T) place {
		prefix := t.Name() + "/"
		s, err := storage.Open("s3://"+s3.Bucket+"/"+prefix, environment(s3.Environ()...))
		must(t, err)
		return place{s, t, func() (keys []string) {
			for _, key := range s3.Keys(t, prefix) {
				keys = append(keys, strings.TrimPrefix(key, prefix))
			}
			return keys
		}}
	})
	for _, c := range []struct{ name, bucket, variable, want string }{
		{"a missing bucket", "missing", "", "there is no bucket missing"},
		{"a wrong id", s3.Bucket, "AWS_ACCESS_KEY_ID=stranger", "refuses the login"},
		{"a wrong secret", s3.Bucket, "AWS_SECRET_ACCESS_KEY=guessed", "refuses the login"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s, err := storage.Open("s3://"+c.bucket, environment(append(s3.Environ(), c.variable)...))
			must(t, err)
			_, err = s.Get(t.Context(), "a")
			for i, err := range []error{err, s.Delete(t.Context(), "a"), s.Put(t.Context(), "a", strings.NewReader("a"), 1)} {
				if err == nil || errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "guessed") {
					t.Errorf("request %d: got %v, want %q", i, err, c.want)
				}
			}
		})
	}
}

func TestOpenSaysWhatIsWrong(t *testing.T) {
	for _, c := range []struct{ location, variable, want string }{
		{filepath.Join(t.TempDir(), "missing"), "", "create or mount it"},
		{"storage_test.go", "", "there is no folder"},
		{"https://s3.example.com/crawls", "", "s3://BUCKET/PREFIX"},
		{"s3://", "", "s3://BUCKET"},
		{"s3://id:hidden@crawls", "", "the login in AWS_ACCESS_KEY_ID"},
		{"s3://crawls:9000/a", "", "its server goes in AWS_ENDPOINT_URL"},
		{"s3://crawls/a/../../b", "", "s3://BUCKET/PREFIX"},
		{"s3://crawls/a#b", "", "s3://BUCKET/PREFIX"},
		{"s3://crawls", "AWS_ENDPOINT_URL=127.0.0.1:1", "AWS_ENDPOINT_URL must be"},
		{"s3://crawls", "AWS_ENDPOINT_URL=http://127.0.0.1:1/crawls", "without a path"},
		{"s3://crawls", "AWS_ENDPOINT_URL=http://id:hidden@127.0.0.1:1", "without a path or login"},
		{"s3://crawls", "AWS_SECRET_ACCESS_KEY=", "needs a login"},
	} {
		_, err := storage.Open(c.location, environment("AWS_ENDPOINT_URL=http://127.0.0.1:1", "AWS_ACCESS_KEY_ID=id", "AWS_SECRET_ACCESS_KEY=hidden", c.variable))
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "hidden") {
			t.Errorf("%s with %q: got %v, want %q", c.location, c.variable, err, c.want)
		}
	}
}
