package storage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"path"
	"strings"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	"github.com/minio/minio-go/v7/pkg/s3utils"
)

// The variables are those of Amazon's own tools.
const (
	endpointVariable = "AWS_ENDPOINT_URL"
	idVariable       = "AWS_ACCESS_KEY_ID"
	secretVariable   = "AWS_SECRET_ACCESS_KEY"
	amazon           = "https://s3.amazonaws.com"
)

// tries is low because the callers try again themselves, and say meanwhile what is wrong.
const tries = 3

type bucket struct {
	client       *minio.Client
	name, prefix string
}

func openBucket(location string, getenv func(string) string) (Storage, error) {
	u, err := url.Parse(location)
	if err != nil || u.User != nil || strings.ContainsAny(location, "?#") || u.Port() != "" || s3utils.CheckValidBucketName(u.Host) != nil ||
		checkKey(strings.TrimRight(u.Host+u.Path, "/")) != nil {
		return nil, fmt.Errorf("write a bucket as s3://BUCKET or s3://BUCKET/PREFIX; its server goes in %s, and the login in %s and %s",
			endpointVariable, idVariable, secretVariable)
	}
	endpoint, err := url.Parse(cmp.Or(getenv(endpointVariable+"_S3"), getenv(endpointVariable), amazon))
	if err != nil || endpoint.Host == "" || endpoint.User != nil || strings.Trim(endpoint.Path, "/") != "" || endpoint.Scheme != "https" && endpoint.Scheme != "http" {
		return nil, fmt.Errorf("%s must be the address of the S3 server without a path or login, such as https://s3.example.com", endpointVariable)
	}
	id, secret := getenv(idVariable), getenv(secretVariable)
	if id == "" || secret == "" {
		return nil, fmt.Errorf("the bucket needs a login; set %s and %s", idVariable, secretVariable)
	}
	client, err := minio.New(endpoint.Host, &minio.Options{
		Creds:  credentials.NewStaticV4(id, secret, getenv("AWS_SESSION_TOKEN")),
		Secure: endpoint.Scheme == "https", Region: cmp.Or(getenv("AWS_REGION"), getenv("AWS_DEFAULT_REGION")), MaxRetries: tries,
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", endpointVariable, err)
	}
	return bucket{client, u.Host, strings.Trim(u.Path, "/")}, nil
}

func (b bucket) Put(ctx context.Context, key string, content io.Reader, size int64) error {
	if err := checkKey(key); err != nil {
		return err
	}
	_, err := b.client.PutObject(ctx, b.name, path.Join(b.prefix, key), content, size, minio.PutObjectOptions{})
	return b.explain(err)
}

func (b bucket) Get(ctx context.Context, key string) (io.ReadCloser, error) {
	if err := checkKey(key); err != nil {
		return nil, err
	}
	// Core sends the request now, where the client would wait for the first read.
	body, _, _, err := minio.Core{Client: b.client}.GetObject(ctx, b.name, path.Join(b.prefix, key), minio.GetObjectOptions{})
	return body, b.explain(err)
}

func (b bucket) Delete(ctx context.Context, key string) error {
	if err := checkKey(key); err != nil {
		return err
	}
	key = path.Join(b.prefix, key)
	// This needs a permission of its own, and a bucket's lifecycle rule does it as well.
	_ = b.client.RemoveIncompleteUpload(ctx, b.name, key)
	if err := b.explain(b.client.RemoveObject(ctx, b.name, key, minio.RemoveObjectOptions{})); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (b bucket) explain(err error) error {
	if err == nil {
		return nil
	}
	switch minio.ToErrorResponse(err).Code {
	case minio.NoSuchKey:
		return fs.ErrNotExist
	case minio.NoSuchBucket:
		return fmt.Errorf("there is no bucket %s at %s; create it first", b.name, b.client.EndpointURL())
	case minio.AccessDenied, minio.InvalidAccessKeyID, minio.SignatureDoesNotMatch:
		return fmt.Errorf("the bucket %s refuses the login (%w); check %s, %s and their permissions", b.name, err, idVariable, secretVariable)
	}
	return err
}
