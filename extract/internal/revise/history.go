package revise

import (
	"strings"

	"toolvet/extract/internal/ir"
	"toolvet/extract/model"
)

// history is the edits to one file since the scan. The IR and the machine's heap
// keep the spans that they were made with, and the history leads from those to today's.
type history struct {
	// parsed is the scan's IR, or once the file has diverged from that, the last narrow run's.
	parsed   *ir.File
	diverged bool
	current  *model.File
	shifts   []shift
	origins  map[*model.File]*origin
}

// origin places a text that IR was made from in the file as it was after some edits.
type origin struct {
	offset int32
	edits  int
	// known holds where its spans were last found, so that a long history is not gone through again.
	known map[[2]int32]position
}

// position is a span as it was after some edits.
type position struct{ start, end, edits int32 }

// longHistory is the number of edits that take longer to go through than a look-up.
const longHistory = 16

func newHistory(parsed *ir.File) *history {
	return &history{parsed: parsed, current: parsed.Source, origins: map[*model.File]*origin{parsed.Source: {}}}
}

func (h *history) record(e *edit) {
	h.shifts = append(h.shifts, e.shift)
	h.current = e.draft
	if e.parsed != nil {
		if h.diverged {
			delete(h.origins, h.parsed.Source)
		}
		h.parsed, h.diverged, h.origins[e.draft] = e.parsed, true, &origin{edits: len(h.shifts)}
	}
	if e.fragment != nil {
		h.origins[e.fragment.source] = &origin{offset: e.fragment.offset, edits: len(h.shifts)}
	}
}

// now gives a span in the current text.
func (h *history) now(span model.Span) model.Span {
	from := h.origins[span.File]
	if from == nil {
		return span
	}
	key := [2]int32{span.Start, span.End}
	last, isKnown := from.known[key]
	if !isKnown {
		last = position{span.Start + from.offset, span.End + from.offset, int32(from.edits)}
	}
	span = model.Span{File: h.current, Start: last.start, End: last.end}
	since := h.shifts[last.edits:]
	for _, each := range since {
		span = each.move(span, h.current)
	}
	if len(since) >= longHistory {
		if from.known == nil {
			from.known = map[[2]int32]position{}
		}
		from.known[key] = position{span.Start, span.End, int32(len(h.shifts))}
	}
	return span
}

// maxExcerpt bounds the work of gather, which one dispatcher for all tools would make long.
const maxExcerpt = 32 << 10

// gather moves the spans of the code around a graft into one excerpt of the current
// text. Handlers are read partly from the source of the function or clause that they are in.
func (h *history) gather(holders []ir.Node, graft model.Span) {
	for _, holder := range holders {
		span := h.now(holder.Where())
		if !span.Contains(graft) || span.End-span.Start > maxExcerpt {
			continue
		}
		text := h.current.Text
		lines := h.current.Span(lineStart(text, int(span.Start)), lineEnd(text, int(span.End)))
		excerpt := &model.File{Path: h.current.Path, Text: strings.Clone(lines.Source())}
		h.origins[excerpt] = &origin{offset: lines.Start, edits: len(h.shifts)}
		ir.Walk(holder, func(node ir.Node) bool {
			indexOf(node).move(func(span model.Span) model.Span {
				if now := h.now(span); lines.Contains(now) {
					return excerpt.Span(int(now.Start-lines.Start), int(now.End-lines.Start))
				}
				return span
			})
			return true
		})
		return
	}
}
