package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"time"

	"github.com/crawlgauge/crawlgauge/internal/catalog"
	"github.com/crawlgauge/crawlgauge/internal/workspace"
)

// uploadHold is how long a file may wait to be attached to a crawl. An import attaches all of them at its end.
const uploadHold = 48 * time.Hour

// draftSuffix marks a download that is under way.
const draftSuffix = ".part"

// ErrLost says that the storage does not have a file as it was uploaded, so that trying again is of no use.
var ErrLost = errors.New("is missing from the storage or damaged there; restore the storage from a backup, or delete the crawl")

// Upload stores a local file under a new key. It is of no crawl until a transaction attaches it, so an upload replaces
// nothing. Call Release when that has been tried.
func (c *Cluster) Upload(ctx context.Context, crawl, name, source string) (catalog.File, error) {
	return c.upload(ctx, crawl, name, source, "")
}

// Upload is the cluster's, but what a member leaves unattached is rubbish as soon as the member is lost.
func (m *Member) Upload(ctx context.Context, crawl, name, source string) (catalog.File, error) {
	return m.cluster.upload(ctx, crawl, name, source, m.ID)
}

func (c *Cluster) upload(ctx context.Context, crawl, name, source, machine string) (catalog.File, error) {
	file, err := os.Open(source)
	if err != nil {
		return catalog.File{}, err
	}
	defer func() { _ = file.Close() }()
	// A snapshot's name lets one copy it out of the storage by hand.
	f := catalog.File{Key: crawlFolder + crawl + "." + strings.ToLower(rand.Text()[:12]) + workspace.Extension, Name: name}
	if folder, _ := path.Split(name); folder != "" {
		f.Key = folder + crawl + "." + strings.ToLower(rand.Text()[:12])
	}
	if f.Digest, f.Bytes, err = digest(io.Discard, file); err != nil {
		return f, err
	}
	if err := c.Catalog.HoldFile(ctx, f, uploadHold, machine); err != nil {
		return f, err
	}
	if err = c.put(ctx, f, file); err != nil {
		c.Release(ctx, f)
	}
	return f, err
}

// put checks the storage before and after, since a share that is not mounted takes files too, where nobody finds them.
func (c *Cluster) put(ctx context.Context, f catalog.File, content io.ReaderAt) error {
	if err := c.CheckStorage(ctx); err != nil {
		return err
	}
	if err := c.write(ctx, f.Key, io.NewSectionReader(content, 0, f.Bytes), f.Bytes); err != nil {
		return err
	}
	return c.CheckStorage(ctx)
}

// Release makes uploads rubbish unless they have been attached. If that fails, they become so when their hold is over.
func (c *Cluster) Release(ctx context.Context, files ...catalog.File) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), leavePatience)
	defer cancel()
	for _, f := range files {
		if f.Key != "" {
			_ = c.Catalog.ReleaseFile(ctx, f)
		}
	}
}

// Download writes a stored file to target, whole and verified or not at all.
func (c *Cluster) Download(ctx context.Context, f catalog.File, target string) error {
	return c.download(ctx, f, target, os.Rename)
}

// download has place move the finished draft to its target.
func (c *Cluster) download(ctx context.Context, f catalog.File, target string, place func(draft, target string) error) error {
	content, err := c.options.Storage.Get(ctx, f.Key)
	if errors.Is(err, fs.ErrNotExist) {
		// A share that is not mounted has lost nothing.
		if err := c.CheckStorage(ctx); err != nil {
			return err
		}
		return fmt.Errorf("%s %w", f.Key, ErrLost)
	} else if err != nil {
		return awayError{fmt.Errorf("cannot read the storage: %w", err)}
	}
	defer func() { _ = content.Close() }()
	draft, err := os.OpenFile(target+"."+rand.Text()[:8]+draftSuffix, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return unwritable(err)
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	sum, _, err := digest(draft, content)
	err = cmp.Or(err, draft.Sync(), draft.Close())
	if local, ok := errors.AsType[*fs.PathError](err); ok && local.Path == draft.Name() {
		return unwritable(err)
	} else if err != nil {
		return awayError{fmt.Errorf("cannot copy %s from the storage: %w", f.Key, err)}
	}
	if sum != f.Digest {
		return fmt.Errorf("%s %w", f.Key, ErrLost)
	}
	return place(draft.Name(), target)
}

func digest(to io.Writer, from io.Reader) (sum string, size int64, err error) {
	hash := sha256.New()
	size, err = io.Copy(io.MultiWriter(hash, to), from)
	return hex.EncodeToString(hash.Sum(nil)), size, err
}

// DeleteRubbish deletes the stored files that no crawl has any more, or ever had. Several machines may do so at once.
func (c *Cluster) DeleteRubbish(ctx context.Context) error {
	keys, err := c.Catalog.Rubbish(ctx)
	if err == nil && len(keys) > 0 {
		// In a share that is not mounted every file would seem deleted.
		err = c.CheckStorage(ctx)
	}
	if err != nil {
		return err
	}
	for _, key := range keys {
		if err := c.options.Storage.Delete(ctx, key); err != nil {
			return fmt.Errorf("cannot delete from the storage: %w", err)
		}
		if err := c.Catalog.ForgetFile(ctx, key); err != nil {
			return err
		}
	}
	return nil
}
