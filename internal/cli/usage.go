package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/crawlgauge/crawlgauge/internal/setup"
)

// arguments checks that a command got the arguments that its Use line names. Those in brackets are optional,
// and one with three dots may repeat.
func arguments(cmd *cobra.Command, args []string) error {
	names := strings.Fields(cmd.Use)[1:]
	switch {
	case len(args) > len(names) && !strings.Contains(cmd.Use, "..."):
		return fmt.Errorf("too many arguments: the form is %s", cmd.UseLine())
	case len(args) < len(names) && !strings.HasPrefix(names[len(args)], "["):
		return fmt.Errorf("%s is missing: the form is %s", names[len(args)], cmd.UseLine())
	default:
		return nil
	}
}

// knownCommand refuses a word that names no command.
func knownCommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if strings.ContainsAny(args[0], "./") {
		example, _, _ := strings.Cut(cmd.Example, "\n")
		if !cmd.HasParent() {
			example = "crawlgauge crawl URL"
		}
		return fmt.Errorf("a command must come first, as in: %s", strings.TrimSpace(example))
	}
	if meant := cmd.SuggestionsFor(args[0]); len(meant) > 0 {
		return fmt.Errorf("there is no command %q (did you mean %s?)", args[0], strings.Join(meant, " or "))
	}
	return fmt.Errorf("there is no command %q", args[0])
}

// commandGroup returns a command that only holds others.
func commandGroup(name, short, example string, members ...*cobra.Command) *cobra.Command {
	group := &cobra.Command{
		Use: name, Short: short, Example: example, Args: knownCommand, SuggestionsMinimumDistance: 2,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	group.AddCommand(members...)
	return group
}

// helpCommand differs from Cobra's own in that an unknown topic is wrong usage.
func helpCommand(root *cobra.Command) *cobra.Command {
	return &cobra.Command{
		Use: "help [COMMAND]", Short: "Show the help of a command",
		RunE: func(_ *cobra.Command, args []string) error {
			topic, rest, _ := root.Find(args)
			if topic.HasSubCommands() && len(rest) > 0 {
				return usage(knownCommand(topic, rest))
			}
			topic.InitDefaultHelpFlag()
			return topic.Help()
		},
	}
}

// suggestFlag adds the flag that was probably meant to the error for an unknown one.
func suggestFlag(cmd *cobra.Command, err error) error {
	// The rest of the word may be a password, as in curl's -uNAME:PASSWORD.
	if flag, _, isShort := strings.Cut(err.Error(), " in -"); isShort && strings.HasPrefix(flag, "unknown shorthand") {
		return errors.New(flag)
	}
	typed, unknown := strings.CutPrefix(err.Error(), "unknown flag: --")
	if !unknown {
		return err
	}
	if cmd.Name() == "resume" && slices.ContainsFunc(setup.Settings(), func(s setup.Setting) bool { return s.Name == typed }) {
		return fmt.Errorf("--%s cannot change in the middle of a crawl, so start a new one", typed)
	}
	// Cobra's own matching of mistyped commands serves for flags too.
	flags := &cobra.Command{SuggestionsMinimumDistance: 2}
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		flags.AddCommand(&cobra.Command{Use: f.Name, Run: func(*cobra.Command, []string) {}})
	})
	if meant := flags.SuggestionsFor(typed); len(meant) > 0 {
		return fmt.Errorf("%w (did you mean --%s?)", err, strings.Join(meant, " or --"))
	}
	return err
}

// printUsage lists a command's flags under their topics.
func (a *App) printUsage(cmd *cobra.Command) error {
	out, line := cmd.OutOrStderr(), cmd.UseLine()
	if cmd.HasAvailableSubCommands() {
		line = cmd.CommandPath() + " COMMAND"
	}
	fmt.Fprintf(out, "Usage:\n  %s\n", line)
	if cmd.HasExample() {
		fmt.Fprintf(out, "\nExamples:\n%s\n", cmd.Example)
	}
	if cmd.HasAvailableSubCommands() {
		fmt.Fprint(out, "\nCommands:\n")
		for _, sub := range cmd.Commands() {
			if sub.IsAvailableCommand() {
				fmt.Fprintf(out, "  %-12s%s\n", sub.Name(), sub.Short)
			}
		}
	}
	const general = "Flags"
	topics, sets := []string{general}, map[string]*pflag.FlagSet{general: {}}
	for _, s := range setup.Settings() {
		if sets[s.Topic] == nil {
			topics, sets[s.Topic] = append(topics, s.Topic), &pflag.FlagSet{}
		}
	}
	add := func(f *pflag.Flag) { sets[append(f.Annotations[setup.TopicAnnotation], general)[0]].AddFlag(f) }
	cmd.LocalFlags().VisitAll(add)
	cmd.InheritedFlags().VisitAll(add)
	for _, topic := range topics {
		if sets[topic].HasFlags() {
			fmt.Fprintf(out, "\n%s:\n%s", topic, sets[topic].FlagUsagesWrapped(a.printer(out).Width))
		}
	}
	return nil
}
