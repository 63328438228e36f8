package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"
)

// nginxConfig serves static files from one process. Its only redirects add a slash to a directory, and they are
// relative, so none leaves the server.
const nginxConfig = `daemon off;
master_process off;
pid nginx.pid;
error_log stderr crit;
events {}
http {
	types { text/html html; text/css css; text/javascript js; image/png png; image/svg+xml svg; text/plain txt; }
	default_type application/octet-stream;
	sendfile on;
	absolute_redirect off;
	client_body_temp_path temp;
	proxy_temp_path temp;
	fastcgi_temp_path temp;
	uwsgi_temp_path temp;
	scgi_temp_path temp;
	log_format lines escape=json
		'{"uri":"$request_uri","status":$status,"type":"$sent_http_content_type","probe":"$http_x_crawlgauge_probe",'
		'"protocol":"$server_protocol","encoding":"$sent_http_content_encoding"}';
	access_log access.log lines buffer=64k;
	server {
		listen %s;
		root %q;
	}
}
`

// nginxSecure follows the address. One connection may carry a whole crawl, so that no request meets a GOAWAY.
const nginxSecure = ` ssl http2;
		ssl_protocols TLSv1.3;
		ssl_certificate %q;
		ssl_certificate_key %q;
		keepalive_requests 1000000;
		gzip_static on`

// withNginx serves s while visit runs, and returns the requests that arrived. Each crawl gets a server of its own,
// because the log is complete only once nginx has stopped.
func withNginx(ctx context.Context, dir string, s site, visit func(origin string) error) ([]request, error) {
	program, err := findProgram("nginx", "nginx-light")
	if err != nil {
		return nil, err
	}
	address, err := freeAddress(ctx)
	if err != nil {
		return nil, err
	}
	origin, listen := "http://"+address, address
	if s.secure() {
		origin, listen = "https://"+address, address+fmt.Sprintf(nginxSecure, s.certificate, s.key)
	}
	config := filepath.Join(dir, "nginx.conf")
	if err := os.WriteFile(config, fmt.Appendf(nil, nginxConfig, listen, s.root), 0o600); err != nil {
		return nil, err
	}
	var complaints bytes.Buffer
	nginx := exec.CommandContext(ctx, program, "-p", dir, "-c", config, "-e", "stderr")
	nginx.Stderr = &complaints
	if err := nginx.Start(); err != nil {
		return nil, err
	}
	if err = awaitListener(ctx, address); err == nil {
		err = visit(origin)
	}
	if stopErr := errors.Join(nginx.Process.Signal(syscall.SIGTERM), nginx.Wait()); stopErr != nil && ctx.Err() == nil {
		return nil, fmt.Errorf("nginx: %w\n%s", stopErr, &complaints)
	}
	if err != nil {
		return nil, err
	}
	return readLog(filepath.Join(dir, "access.log"))
}

func freeAddress(ctx context.Context) (string, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

func awaitListener(ctx context.Context, address string) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	for {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
		if err == nil {
			return conn.Close()
		}
		if ctx.Err() != nil {
			return fmt.Errorf("nginx does not answer: %w", err)
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// findProgram also looks in /usr/sbin, which is not on an ordinary user's PATH.
func findProgram(name, debian string) (string, error) {
	for _, candidate := range []string{name, "/usr/sbin/" + name} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%s is missing; install Debian's %s", name, debian)
}
