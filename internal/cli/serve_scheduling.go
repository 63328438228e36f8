package cli

import (
	"cmp"
	"net/url"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/notify"
	"github.com/crawlgauge/crawlgauge/internal/projects"
)

// bindScheduling adds the flags for what a server offers its schedules. The returned function is for after parsing.
func (a *App) bindScheduling(cmd *cobra.Command) func() (projects.Scheduling, error) {
	f := cmd.Flags()
	dir := f.String("publish-dir", "", "Schedules publish their sitemaps in folders of this `DIR`. Otherwise CRAWLGAUGE_PUBLISH_DIR applies.")
	public := f.String("public-url", "", "The `URL` at which people open the app, for the links in notifications. Otherwise CRAWLGAUGE_PUBLIC_URL applies.")
	smtp := f.String("smtp", "", "Send e-mail through this `SERVER`: smtp://USER@HOST:PORT, smtps://… or smtp+plain://…. Otherwise CRAWLGAUGE_SMTP applies. "+
		"The password is CRAWLGAUGE_SMTP_PASSWORD.")
	from := f.String("mail-from", "", "The sender's `ADDRESS`. Otherwise CRAWLGAUGE_MAIL_FROM applies, or the mail server's user.")
	return func() (s projects.Scheduling, err error) {
		if s.PublicURL = cmp.Or(*public, a.Getenv("CRAWLGAUGE_PUBLIC_URL")); s.PublicURL != "" {
			if u, err := url.Parse(s.PublicURL); err != nil || u.Host == "" || u.User != nil || u.Scheme != "http" && u.Scheme != "https" {
				return s, exitWith(exitUsage, "--public-url: give the app's whole address without a login, such as https://seo.example.com")
			}
		}
		if server := cmp.Or(*smtp, a.Getenv("CRAWLGAUGE_SMTP")); server != "" {
			if s.Mail, err = notify.ParseMailServer(server, cmp.Or(*from, a.Getenv("CRAWLGAUGE_MAIL_FROM"))); err != nil {
				return s, exitWith(exitUsage, "--smtp: %w", err)
			}
			if s.Mail.Password = cmp.Or(s.Mail.Password, a.Getenv("CRAWLGAUGE_SMTP_PASSWORD")); s.Mail.User != "" && s.Mail.Password == "" {
				return s, exitWith(exitUsage, "--smtp: the mail server's user has no password; set CRAWLGAUGE_SMTP_PASSWORD")
			}
		}
		if dir := cmp.Or(*dir, a.Getenv("CRAWLGAUGE_PUBLISH_DIR")); dir != "" {
			if stat, err := os.Stat(dir); err != nil || !stat.IsDir() {
				return s, exitWith(exitUsage, "--publish-dir: there is no folder %s; create it first", dir)
			}
			s.PublishDir, err = filepath.Abs(dir)
		}
		return s, err
	}
}
