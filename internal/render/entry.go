package render

import (
	"cmp"
	"slices"
	"strings"

	"toolvet/internal/report"
)

// severities runs from worst to mildest.
var severities = []string{"error", "warning", "note"}

// Options says how much the formats for people show.
type Options struct {
	// Colour allows escape codes.
	Colour bool
	// Notes shows notes, which are otherwise only counted.
	Notes bool
	// Verbose leaves nothing out, notes aside.
	Verbose bool
}

// most is the length at which a list is cut.
func (o Options) most(usual int) int {
	if o.Verbose {
		return 1 << 30
	}
	return usual
}

// entry is one finding shown in full, and those that it stands for.
type entry struct {
	*report.Finding
	// Alike names the other tools, or places, of which the same is true.
	Alike []string
	// Others holds the same rule's findings that say something else.
	Others []*report.Finding
}

// entries groups findings, the worst first. One cause in one place is always one
// entry. Unless verbose, so are all the warnings or notes of one rule.
func entries(findings []*report.Finding, options Options) []*entry {
	type cause struct {
		rule, severity, gist string
		at                   report.Location
	}
	type repeat struct {
		of   *entry
		name string
	}
	var all []*entry
	byCause, named := map[cause]*entry{}, map[repeat]bool{}
	for _, finding := range findings {
		if finding.Severity == "note" && !options.Notes {
			continue
		}
		key := cause{rule: finding.Rule, severity: finding.Severity}
		if options.Verbose || finding.Severity == "error" {
			key.gist, key.at = gist(finding), finding.Location
		}
		name := cmp.Or(finding.Tool, place(finding.Location))
		switch first := byCause[key]; {
		case first == nil:
			first = &entry{Finding: finding}
			byCause[key], named[repeat{first, name}] = first, true
			all = append(all, first)
		case gist(first.Finding) != gist(finding) || named[repeat{first, name}]:
			first.Others = append(first.Others, finding)
		default:
			named[repeat{first, name}] = true
			first.Alike = append(first.Alike, name)
		}
	}
	slices.SortStableFunc(all, worstFirst)
	return all
}

func worstFirst(a, b *entry) int {
	return slices.Index(severities, a.Severity) - slices.Index(severities, b.Severity)
}

// count is the number of findings that the entry stands for.
func (e *entry) count() int { return 1 + len(e.Alike) + len(e.Others) }

// gist is a finding's message without its tool's name.
func gist(finding *report.Finding) string {
	return strings.Replace(finding.Message, finding.Tool, "", 1)
}
