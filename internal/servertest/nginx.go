package servertest

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

const nginxConfig = `daemon off;
%s
worker_processes 1;
pid nginx.pid;
error_log stderr;
events { worker_connections 1024; }
http {
	types { %s; }
	default_type application/octet-stream;
	log_format requests '$status\t$http_authorization\t$request';
	access_log %s;
	sendfile on;
	tcp_nopush on;
	client_body_temp_path temp;
	proxy_temp_path temp;
	fastcgi_temp_path temp;
	uwsgi_temp_path temp;
	scgi_temp_path temp;
	server {
		listen %s;
		root %q;
		log_not_found off;
		%s
	}
}
`

// Nginx serves a folder with one nginx worker.
func Nginx(t testing.TB, s Site) *Web {
	t.Helper()
	return newWeb(launch(t, find(t, "nginx-light", "nginx"), func(p *process) []string {
		user, log, extra := "", accessLog+" requests", s.Config
		if os.Geteuid() == 0 {
			user = "user root root;" // Otherwise the worker could not read what the test can.
		}
		if s.NoLog {
			log = "off"
		}
		if s.Login != (Login{}) {
			users := p.write("users", s.Login.User+":{PLAIN}"+s.Login.Password+"\n")
			extra = fmt.Sprintf("auth_basic staging; auth_basic_user_file %q;\n%s", users, extra)
		}
		config := fmt.Sprintf(nginxConfig, user, strings.Join(mediaTypes(), "; "), log, p.addr(), s.root(t), extra)
		return []string{"-e", "stderr", "-p", p.dir, "-c", p.write("nginx.conf", config)}
	}), s)
}
