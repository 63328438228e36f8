package cli

import (
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/projects"
	"github.com/crawlgauge/crawlgauge/internal/textfile"
	"github.com/crawlgauge/crawlgauge/internal/web"
)

// No flag takes a secret itself, because every user of a machine can read its command lines.
const (
	servePasswordVariable = "CRAWLGAUGE_SERVE_PASSWORD"
	serveTokenVariable    = "CRAWLGAUGE_SERVE_TOKEN"
	maxSecretBytes        = 4096
)

type serveFlags struct {
	listen, passwordFile, tokenFile string
	hosts                           []string
	scheduling                      func() (projects.Scheduling, error)
}

func (a *App) bindServe(cmd *cobra.Command) *serveFlags {
	f, flags := &serveFlags{scheduling: a.bindScheduling(cmd)}, cmd.Flags()
	flags.StringVar(&f.listen, "listen", "127.0.0.1:8400", "Serve the app on this `ADDRESS`. Any but loopback needs a password or a token.")
	flags.StringArrayVar(&f.hosts, "host", nil, "Also answer to this host `NAME`, as behind a reverse proxy. It may repeat, and needs a password or a token.")
	flags.StringVar(&f.passwordFile, "password-file", "", "Ask visitors for the password in this `FILE`. Otherwise "+servePasswordVariable+" applies.")
	flags.StringVar(&f.tokenFile, "token-file", "", "Ask the API's clients for the token in this `FILE`. Otherwise "+serveTokenVariable+" applies.")
	a.bindChromium(cmd)
	return f
}

func (a *App) access(f *serveFlags, publicURL string) (web.Access, error) {
	password, passwordErr := a.serveSecret(f.passwordFile, servePasswordVariable)
	token, tokenErr := a.serveSecret(f.tokenFile, serveTokenVariable)
	if err := errors.Join(passwordErr, tokenErr); err != nil {
		return web.Access{}, err
	}
	hosts := f.hosts
	if public, err := url.Parse(publicURL); err == nil && public.Host != "" {
		hosts = append(hosts, public.Host)
	}
	access, err := web.Access{Password: password, Token: token, Hosts: hosts}.For(f.listen)
	if errors.Is(err, web.ErrOpen) {
		err = fmt.Errorf("%w; set %s or %s", err, servePasswordVariable, serveTokenVariable)
	}
	return access, err
}

// serveSecret never takes a file or variable that is blank by mistake for the wish to have no login.
func (a *App) serveSecret(file, variable string) (secret string, err error) {
	source := variable
	if secret = a.Getenv(variable); file != "" {
		source = file
		secret, err = textfile.Read(file, maxSecretBytes)
	} else if secret == "" {
		return "", nil
	}
	if secret = textfile.Trim(secret); err == nil && (secret == "" || strings.Contains(secret, "\n")) {
		err = fmt.Errorf("%s must hold one line, with the secret and nothing else", source)
	}
	return secret, err
}
