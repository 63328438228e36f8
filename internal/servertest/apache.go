package servertest

import (
	"crypto/md5"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// One worker keeps the log in order. It must not wait on a kept connection while others queue.
const apacheConfig = `ServerName 127.0.0.1
Listen %s
PidFile apache.pid
DefaultRuntimeDir .
ErrorLog output
User #65534
Group #65534
ServerLimit 1
StartServers 1
MaxRequestWorkers 1
KeepAlive Off
TypesConfig %q
DocumentRoot %q
`

const apacheDigest = `<Location />
	AuthType Digest
	AuthName staging
	AuthUserFile %q
	Require valid-user
</Location>
`

// Apache serves a folder with one Apache worker, which closes each connection after its answer. Under
// root the folder must be open to all, as Folder's is.
func Apache(t testing.TB, s Site) *Web {
	t.Helper()
	program := find(t, "apache2-bin", "apache2", "httpd")
	modules := apacheModules(t)
	return newWeb(launch(t, program, func(p *process) []string {
		config := modules + fmt.Sprintf(apacheConfig, p.addr(), p.write("types", strings.Join(mediaTypes(), "\n")+"\n"), s.root(t))
		if !s.NoLog {
			config += "CustomLog " + accessLog + ` "%>s\t%{Authorization}i\t%r"` + "\n"
		}
		if s.Login != (Login{}) {
			account := s.Login.User + ":staging:"
			config += fmt.Sprintf(apacheDigest, p.write("users", fmt.Sprintf("%s%x\n", account, md5.Sum([]byte(account+s.Login.Password)))))
		}
		return []string{"-D", "FOREGROUND", "-d", p.dir, "-f", p.write("apache.conf", config+s.Config+"\n")}
	}), s)
}

// apacheModules returns the lines that load the modules. Those without a file are built in.
func apacheModules(t testing.TB) string {
	t.Helper()
	for _, dir := range []string{"/usr/lib/apache2/modules", "/usr/lib64/httpd/modules", "/usr/lib/httpd/modules", "/usr/libexec/apache2"} {
		var lines strings.Builder
		for _, name := range []string{"mpm_prefork", "unixd", "log_config", "mime", "dir", "authn_core", "authn_file", "authz_core", "authz_user", "auth_digest"} {
			path := filepath.Join(dir, "mod_"+name+".so")
			if _, err := os.Stat(path); err == nil {
				fmt.Fprintf(&lines, "LoadModule %s_module %s\n", name, path)
			}
		}
		if lines.Len() > 0 {
			return lines.String()
		}
	}
	missing(t, "Apache's folder of modules", "apache2-bin")
	return ""
}
