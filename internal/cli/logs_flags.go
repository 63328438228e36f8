package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/crawlgauge/crawlgauge/internal/accesslog"
	"github.com/crawlgauge/crawlgauge/internal/botload"
	"github.com/crawlgauge/crawlgauge/internal/bots"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// logFlags say which logs are read, and how.
type logFlags struct {
	files, ranges, hosts []string
	format, since, until string
	verify               bool
}

// given reports whether there are logs to read.
func (f *logFlags) given() bool { return len(f.files) > 0 }

// bindLogs adds --logs and the flags that go with it. The command's Args must be set by then.
func bindLogs(cmd *cobra.Command) *logFlags {
	f, check := bindLogReading(cmd), cmd.Args
	cmd.Flags().StringArrayVar(&f.files, "logs", nil, "Read this access log `FILE`, a folder of them, a quoted pattern, or - for standard input. It may repeat.")
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if f.given() && len(args) > len(strings.Fields(cmd.Use))-1 {
			return fmt.Errorf("too many arguments, as when the shell expands a pattern after --logs; "+
				"quote it, as in --logs 'access.log*', or repeat the flag: --logs %s --logs FILE", termtext.Word(f.files[len(f.files)-1]))
		}
		for _, name := range []string{"log-format", "log-host", "since", "until", "verify", "ranges"} {
			if cmd.Flags().Changed(name) && !f.given() {
				return fmt.Errorf("--%s is for access logs; add --logs FILE", name)
			}
		}
		return check(cmd, args)
	}
	return f
}

func bindLogReading(cmd *cobra.Command) *logFlags {
	f, flags := &logFlags{}, cmd.Flags()
	flags.StringVar(&f.format, "log-format", "", "Read lines by this nginx log_format or Apache LogFormat `STRING`. Otherwise the format is detected.")
	flags.StringArrayVar(&f.hosts, "log-host", nil, "Count only the logs' requests for this `HOST` and its www twin. It may repeat.")
	flags.StringVar(&f.since, "since", "", "Count only requests from this `TIME` on: 2026-03-01, '2026-03-01 14:00' by the log's clock, or RFC 3339.")
	flags.StringVar(&f.until, "until", "", "Count only requests before this `TIME`, or to the end of this date.")
	flags.BoolVar(&f.verify, "verify", false, "Tell real bots from fake ones by reverse and forward DNS. Without it nothing is looked up.")
	flags.StringArrayVar(&f.ranges, "ranges", nil, "Verify bots offline by this `FILE` of an operator's addresses, or BOT=FILE. It may repeat.")
	return f
}

// logOptions judges the flags, before any log is read.
func (a *App) logOptions(f *logFlags) (o botload.Options, err error) {
	if f.format != "" {
		if o.Format, err = accesslog.ParseFormat(f.format); err != nil {
			return o, usage(fmt.Errorf("--log-format: %w", err))
		}
	}
	if o.Since, err = parseBound("since", f.since, 0); err != nil {
		return o, err
	}
	if o.Until, err = parseBound("until", f.until, 1); err != nil {
		return o, err
	}
	if !o.Until.IsZero() && o.Since.ByLogClock == o.Until.ByLogClock && !o.Since.Before(o.Until.Time) {
		return o, exitWith(exitUsage, "--since %s is not before --until %s; swap them", f.since, f.until)
	}
	o.Hosts = f.hosts
	o.Verifier, err = a.verifier(f)
	return o, err
}

// parseBound reads a time, or a date plus some days.
func parseBound(flag, text string, days int) (botload.Bound, error) {
	if text == "" {
		return botload.Bound{}, nil
	}
	if date, err := time.Parse(time.DateOnly, text); err == nil {
		return botload.Bound{Time: date.AddDate(0, 0, days), ByLogClock: true}, nil
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05", "2006-01-02T15:04"} {
		if moment, err := time.Parse(layout, strings.Replace(text, " ", "T", 1)); err == nil {
			return botload.Bound{Time: moment, ByLogClock: !strings.Contains(layout, "Z")}, nil
		}
	}
	return botload.Bound{}, exitWith(exitUsage, "--%s: %q is not a time; write it as 2026-03-01, '2026-03-01 14:00' or 2026-03-01T14:00:00+01:00", flag, text)
}

// verifier returns nil unless the user asked for verification.
func (a *App) verifier(f *logFlags) (*bots.Verifier, error) {
	if !f.verify && len(f.ranges) == 0 {
		return nil, nil
	}
	var o bots.VerifyOptions
	if f.verify {
		if o.Resolver = a.Resolver; o.Resolver == nil {
			return nil, exitWith(exitUsage, "--verify needs DNS, and there is no resolver here; use --ranges FILE")
		}
	}
	for _, argument := range f.ranges {
		owner, path := bots.SplitRangeArgument(argument)
		if path == "-" || strings.Contains(argument, "://") {
			return nil, exitWith(exitUsage, "--ranges takes a file on this machine; save the list and name that file")
		}
		file, name, err := a.openFile(path)
		if err != nil {
			return nil, err
		}
		data, err := io.ReadAll(io.LimitReader(file, bots.MaxRangeBytes+1))
		if err = cmp.Or(err, file.Close()); err != nil {
			return nil, err
		}
		ranges, err := bots.ParseRanges(name, owner, data)
		if err != nil {
			return nil, err
		}
		o.Ranges = append(o.Ranges, ranges)
	}
	return bots.NewVerifier(o), nil
}
