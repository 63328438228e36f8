package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/crawlgauge/crawlgauge/internal/setup"
)

// page is one man page for all commands. The crawl settings, which many of them take, are described once.
type page struct {
	roff
	settings *pflag.FlagSet
}

func manPage(root *cobra.Command, version, date string) string {
	p, name := &page{settings: &pflag.FlagSet{}}, root.Name()
	setup.Bind(p.settings)
	p.lines(fmt.Sprintf(`.TH %s 1 %s "%s" "User Commands"`, strings.ToUpper(name), date, escape(strings.TrimSpace(name+" "+version))))
	// No word is hyphenated and no line is stretched, in old and new versions of groff.
	p.lines(".nr HY 0", ".nh", ".ds AD l", ".ad l")
	p.section("NAME")
	p.lines(escape(name + " - " + strings.ToLower(root.Short[:1]) + root.Short[1:]))
	p.section("SYNOPSIS")
	p.lines(bold(name) + " " + italic("COMMAND") + " [flags]")
	p.section("DESCRIPTION")
	p.prose(root.Long)
	p.example(root.Example)
	p.section("OPTIONS")
	root.PersistentFlags().VisitAll(p.flag)
	p.item(bold("-h")+", "+bold("--help"), "Show the help of a command.")
	p.item(bold("-v")+", "+bold("--version"), "Print the version.")
	p.section("COMMANDS")
	p.commands(root)
	p.section("CRAWL SETTINGS")
	p.topics()
	p.appendix()
	return p.String()
}

func (p *page) commands(parent *cobra.Command) {
	for _, cmd := range parent.Commands() {
		if !cmd.IsAvailableCommand() {
			continue
		}
		p.subsection(strings.TrimSuffix(cmd.UseLine(), " [flags]"))
		p.prose(cmp.Or(cmd.Long, cmd.Short+"."))
		p.example(cmd.Example)
		p.flags(cmd)
		p.commands(cmd)
	}
}

// flags describes a command's own flags, and names the crawl settings that it takes.
func (p *page) flags(cmd *cobra.Command) {
	var taken, refused []string
	cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
		if setting := p.settings.Lookup(f.Name); setting != nil && setting.Usage == f.Usage && !f.Hidden {
			taken = append(taken, bold("--"+f.Name))
		} else {
			p.flag(f)
		}
	})
	p.settings.VisitAll(func(f *pflag.Flag) {
		if name := bold("--" + f.Name); !slices.Contains(taken, name) {
			refused = append(refused, name)
		}
	})
	switch {
	case len(refused) == 0:
		p.lines(".PP", "It takes all CRAWL SETTINGS.")
	case len(refused) < len(taken):
		p.lines(".PP", "It takes all CRAWL SETTINGS but "+strings.Join(refused, ", ")+".")
	case len(taken) > 0:
		p.lines(".PP", "Of the CRAWL SETTINGS it takes "+strings.Join(taken, ", ")+".")
	}
}

func (p *page) flag(f *pflag.Flag) {
	if f.Hidden {
		return
	}
	term := bold("--" + f.Name)
	if f.Shorthand != "" {
		term = bold("-"+f.Shorthand) + ", " + term
	}
	argument, usage := pflag.UnquoteUsage(f)
	if argument != "" && f.NoOptDefVal == "" {
		term += " " + italic(argument)
	}
	if !slices.Contains([]string{"", "0", "0s", "false", "[]"}, f.DefValue) {
		usage += " Default: " + f.DefValue + "."
	}
	p.item(term, usage)
}

func (p *page) topics() {
	var topics []string
	for _, s := range setup.Settings() {
		if !slices.Contains(topics, s.Topic) {
			topics = append(topics, s.Topic)
		}
	}
	for _, topic := range topics {
		p.subsection(topic)
		p.settings.VisitAll(func(f *pflag.Flag) {
			if slices.Contains(f.Annotations[setup.TopicAnnotation], topic) {
				p.flag(f)
			}
		})
	}
}

// appendix is what no command knows.
func (p *page) appendix() {
	p.section("EXIT STATUS")
	p.item("0", "Done.")
	p.item("1", "Failed.")
	p.item("2", "Wrong usage.")
	p.item("3", "A gate was missed.")
	p.item("130", "Stopped by a signal, with everything saved.")
	p.section("ENVIRONMENT")
	p.prose("A variable that stands in for a flag is named with that flag.")
	p.item(bold("CRAWLGAUGE_SECRET_KEY"), "The key for stored passwords, in place of the file secret.key.")
	p.item(bold("NO_COLOR"), "Turns colour off.")
	p.section("FILES")
	p.item(italic("~/.local/share/crawlgauge"), "The data folder.")
	p.item(italic("~/.config/crawlgauge"), "The config folder, with config.toml and secret.key.")
	p.prose("On macOS both are ~/Library/Application Support/crawlgauge.")
	p.section("SEE ALSO")
	p.prose("The manual in /usr/share/doc/crawlgauge/docs, or in the folder docs of the release's archive.")
}
