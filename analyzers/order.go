package analyzers

import (
	"cmp"
	"slices"
	"strings"

	"toolvet/extract/model"
)

// rank is what findings are ordered by. It is copied out of them, so that sorting stays within one slice.
type rank struct {
	file, start int32
	rule        string
}

type ranked struct {
	rank
	index int
}

// mostCleared bounds a map that is used again, since clearing takes as long as it was ever large.
const mostCleared = 64

// appendSorted orders findings by place and rule, and drops repeats, which arise where several paths reach one place.
func appendSorted(found, findings []*Finding) []*Finding {
	files := rankFiles(findings)
	order := make([]ranked, len(findings))
	for i, f := range findings {
		order[i] = ranked{rank{files[f.Span.File], f.Span.Start, f.Rule}, i}
	}
	slices.SortFunc(order, func(a, b ranked) int {
		if a.file != b.file || a.start != b.start {
			return cmp.Or(cmp.Compare(a.file, b.file), cmp.Compare(a.start, b.start))
		}
		return cmp.Or(strings.Compare(a.rule, b.rule), a.index-b.index)
	})
	type identity struct {
		message string
		tool    *model.Tool
		span    model.Span
	}
	// Only findings of one rank can repeat each other.
	seen := map[identity]bool{}
	found = slices.Grow(found, len(order))
	for at, each := range order {
		f := findings[each.index]
		id := identity{f.Message, f.Tool, f.Span}
		if !seen[id] {
			found = append(found, f)
		}
		switch {
		case at+1 < len(order) && order[at+1].rank == each.rank:
			seen[id] = true
		case len(seen) > mostCleared:
			seen = map[identity]bool{}
		default:
			clear(seen)
		}
	}
	return found
}

// rankFiles numbers the findings' files in the order of their paths.
func rankFiles(findings []*Finding) map[*model.File]int32 {
	ranks, paths := map[*model.File]int32{}, []string(nil)
	for _, f := range findings {
		if _, seen := ranks[f.Span.File]; !seen {
			ranks[f.Span.File], paths = 0, append(paths, f.Span.Path())
		}
	}
	slices.Sort(paths)
	for file := range ranks {
		at, _ := slices.BinarySearch(paths, model.Span{File: file}.Path())
		ranks[file] = int32(at)
	}
	return ranks
}
