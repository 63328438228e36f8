package gate

import (
	"fmt"
	"io"
	"strings"

	"github.com/crawlgauge/crawlgauge/internal/audit"
	"github.com/crawlgauge/crawlgauge/internal/termtext"
)

// githubListed is about what fits an annotation, whose message GitHub cuts off.
const githubListed = 10

// WriteGitHub writes workflow commands: an annotation for each check with findings that the baseline lacks.
// One for each finding would let the first check use up the few that GitHub shows of a step.
func (a *Audit) WriteGitHub(w io.Writer) error {
	var out strings.Builder
	if a.Gate != nil && a.Gate.Outcome == Undecided {
		annotate(&out, audit.Error, "crawlgauge", termtext.Clean(a.Gate.Message))
	}
	for _, caution := range a.Cautions {
		annotate(&out, audit.Warning, "crawlgauge", termtext.Clean(caution))
	}
	unknown, checks := a.Unknown(), audit.ChecksByID()
	for _, o := range a.Found() {
		if findings := unknown[o.Check]; findings.Total > 0 {
			title := fmt.Sprintf("%s (%s): %s", o.Title, o.Check, a.Count(findings.Total))
			annotate(&out, o.Severity, title, strings.Join(append(lines(findings, githubListed), "Fix: "+checks[o.Check].Fix), "\n"))
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// annotate writes one line, which is one command whatever the texts hold. The runner ends a property at a comma
// or colon, so those are escaped there. It takes the rest of the line as the message, and would show them escaped.
func annotate(out *strings.Builder, level audit.Severity, title, message string) {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer(":", "%3A", ",", "%2C")
	// A pair of colons is escaped all the same, for the tools that imitate the runner by looking for the last.
	message = strings.ReplaceAll(data.Replace(message), "::", "%3A%3A")
	fmt.Fprintf(out, "::%s title=%s::%s\n", level, property.Replace(data.Replace(title)), message)
}
