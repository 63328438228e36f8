package servertest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
)

// S3 is a server with one bucket, which refuses all but its login. A test keeps its files below a prefix.
type S3 struct {
	URL, Bucket string
	Login       Login

	client *minio.Client
}

// Seaweed starts SeaweedFS as an S3 server. Debian has no package of it, so without weed on PATH the test skips, in CI too.
func Seaweed(t testing.TB) *S3 {
	t.Helper()
	weed, err := exec.LookPath("weed")
	if err != nil {
		t.Skip("weed is not installed; on conda-forge it is in the package seaweedfs")
	}
	s := &S3{Bucket: "crawls", Login: Login{"tester", "a-secret-for-tests"}}
	// It keeps nothing that is worth the seconds of an orderly end.
	p := &process{t: t, dir: openDir(t), stop: syscall.SIGKILL, attributes: isolated()}
	p.launch(weed, func(p *process) []string {
		logins := fmt.Sprintf(`{"identities": [{"name": "tester", "credentials": [{"accessKey": %q, "secretKey": %q}], "actions": ["Admin"]}]}`,
			s.Login.User, s.Login.Password)
		args := []string{
			"server", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false",
			"-master.heartbeatInterval=50ms", "-master.electionTimeout=200ms",
			"-master.volumeSizeLimitMB=200", "-volume.max=20", "-volume.minFreeSpace=0", "-filer", "-filer.localSocket=" + p.path("filer.sock"),
			"-s3", "-s3.config=" + p.write("logins.json", logins), "-s3.iam=false", "-s3.localSocket=" + p.path("s3.sock"),
			"-s3.port.iceberg=0", fmt.Sprint("-s3.port=", p.port),
		}
		taken := []int{p.port}
		for _, flag := range []string{"master.port", "master.port.grpc", "volume.port", "volume.port.grpc", "filer.port", "filer.port.grpc", "s3.port.grpc"} {
			port := p.port
			for slices.Contains(taken, port) {
				port = freePort(t)
			}
			taken, args = append(taken, port), append(args, fmt.Sprintf("-%s=%d", flag, port))
			if part, ok := strings.CutSuffix(flag, ".port.grpc"); ok {
				// No flag moves these sockets.
				t.Cleanup(func() { _ = os.Remove(fmt.Sprintf("/tmp/seaweedfs-%s-grpc-%d.sock", part, port)) })
			}
		}
		return args
	})
	s.URL = "http://" + p.addr()
	s.client, err = minio.New(p.addr(), &minio.Options{Creds: credentials.NewStaticV4(s.Login.User, s.Login.Password, ""), Region: "us-east-1"})
	check(t, err)
	// It listens before it has room for files. And once it has stored the first, it takes no other for 15 seconds.
	for stored, deadline := 0, time.Now().Add(3*patience); stored < 2; time.Sleep(10 * poll) {
		if err := s.try(t.Context()); err == nil {
			stored++
		} else if time.Now().After(deadline) {
			t.Fatalf("weed stores nothing: %v\n%s", err, strings.Join(p.lines("output"), "\n"))
		}
	}
	return s
}

// try stores a file outside all prefixes. It is impatient, since the server tries again ever more rarely.
func (s *S3) try(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	_ = s.client.MakeBucket(ctx, s.Bucket, minio.MakeBucketOptions{}) // Without it the next step fails.
	_, err := s.client.PutObject(ctx, s.Bucket, "ready", strings.NewReader("?"), 1, minio.PutObjectOptions{})
	return err
}

// Environ returns the variables that lead a program to the server, as NAME=VALUE.
func (s *S3) Environ() []string {
	return []string{"AWS_ENDPOINT_URL=" + s.URL, "AWS_ACCESS_KEY_ID=" + s.Login.User, "AWS_SECRET_ACCESS_KEY=" + s.Login.Password}
}

// Keys returns those in the bucket that begin with a prefix, with those of unfinished uploads.
func (s *S3) Keys(t testing.TB, prefix string) (keys []string) {
	t.Helper()
	for object := range s.client.ListObjects(t.Context(), s.Bucket, minio.ListObjectsOptions{Prefix: prefix, Recursive: true}) {
		check(t, object.Err)
		keys = append(keys, object.Key)
	}
	for upload := range s.client.ListIncompleteUploads(t.Context(), s.Bucket, prefix, true) {
		check(t, upload.Err)
		keys = append(keys, upload.Key)
	}
	return keys
}
