package revise

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strings"

	"toolvet/extract/internal/ir"
	"toolvet/extract/model"
)

const (
	// Past this, translating a block twice is no longer quick.
	maxFragment = 128 << 10
	// Up to this size a larger block is preferred, since more of its context comes with it.
	smallFragment = 8 << 10
)

// candidate is a block whose lines hold all of an edit.
type candidate struct {
	block      *[]ir.Stmt
	head, tail int32
	start, end int
	steps      int
	// startup is set where start-up ran it too.
	startup bool
	// fresh is the new lines, once they are known to fit.
	fresh *fragment
}

// candidates lists the blocks that could be translated anew, the best first.
func (s *Scan) candidates(e *edit, around surroundings) (found []candidate) {
	var blocks []*[]ir.Stmt
	for _, holder := range around.holders {
		blocks = append(blocks, ir.Blocks(holder)...)
	}
	for _, block := range blocks {
		if len(*block) == 0 {
			continue
		}
		c := candidate{block: block}
		c.head, c.tail = extent(*block, e.file.now)
		c.start, c.end = e.widen(lineStart(e.old, int(c.head)), lineEnd(e.old, int(max(c.head, c.tail-1))))
		if c.end-c.start+len(e.new)-len(e.old) > maxFragment || !e.liesWithin(c.start, c.end) {
			continue
		}
		c.steps, c.startup = s.cost(&(*block)[0])
		if c.startup {
			// One that no handler runs is best left to a narrow run.
			if c.steps == 0 {
				continue
			}
			c.steps = math.MaxInt
		}
		found = append(found, c)
	}
	rank := func(c candidate) int {
		if size := c.end - c.start; size > smallFragment {
			return size
		}
		return c.start - c.end
	}
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Or(cmp.Compare(a.steps, b.steps), cmp.Compare(rank(a), rank(b))) })
	return found
}

// scion finds a block that holds an edit and can be translated by itself, or gives nil.
func (s *Scan) scion(e *edit, around surroundings) *candidate {
	if e.file.diverged || s.concernsAdopted(around) {
		return nil
	}
	// A registration counts even in code that nothing runs.
	if e.mayRegister() {
		return nil
	}
	for _, c := range s.candidates(e, around) {
		// The old lines must mean alone what they meant in place, or the new ones cannot be trusted to.
		old := s.translate(e, e.old[c.start:c.end], c.start)
		if old == nil || !slices.Equal(outline(old.body, old.place), outline(*c.block, e.file.now)) {
			continue
		}
		fresh := s.translate(e, e.new[c.start:c.end+len(e.new)-len(e.old)], c.start)
		if fresh == nil || len(fresh.body) == 0 {
			continue
		}
		// A fragment parses at any depth, but a Python block must stay at its own.
		head, _ := extent(fresh.body, fresh.place)
		if e.language() == model.Python && indentation(e.new, head) != indentation(e.old, c.head) {
			continue
		}
		// A docstring is read without running the block that it opens.
		if fresh.doc != old.doc {
			return nil
		}
		c.fresh = fresh
		return &c
	}
	return nil
}

// graft commits an edit by putting a block in the old one's place, and follows the handlers that ran it.
func (s *Scan) graft(e *edit, around surroundings, c *candidate) (changed []*model.Tool) {
	s.Tree.Disown(e.before.Path)
	replaced := &(*c.block)[0]
	*c.block, e.fragment, e.parsed = c.fresh.body, c.fresh, nil
	head, tail := extent(c.fresh.body, c.fresh.place)
	e.head, e.oldTail, e.newTail = c.head, c.tail, tail
	s.commit(e)
	e.file.gather(around.holders, e.draft.Span(int(head), int(tail)))
	for _, program := range s.Programs {
		program.Coverage().Replace(replaced, c.fresh.body)
	}
	return s.followAgain(&c.fresh.body[0], e.carry(around.function))
}

func indentation(text string, at int32) int {
	line := text[lineStart(text, int(at)):]
	return len(line) - len(strings.TrimLeft(line, " \t"))
}

// extent gives the start and the end of a block, whose statements may be hoisted out of order.
func extent(block []ir.Stmt, place func(model.Span) model.Span) (head, tail int32) {
	head = math.MaxInt32
	for _, statement := range block {
		span := place(statement.Where())
		head, tail = min(head, span.Start), max(tail, span.End)
	}
	return head, tail
}

// fragment is some lines of a file, translated as the body of a function.
type fragment struct {
	source *model.File
	// offset turns an offset in source into one in the file.
	offset int32
	body   []ir.Stmt
	doc    string
}

func (f *fragment) place(span model.Span) model.Span {
	span.Start, span.End = span.Start+f.offset, span.End+f.offset
	return span
}

// translate is nil unless the lines are whole statements without a syntax error.
func (s *Scan) translate(e *edit, lines string, at int) *fragment {
	opening, closing := "async function f() {\n", "\n}"
	switch e.language() {
	case model.Python:
		opening, closing = "async def f():\n", ""
	case model.Go:
		opening = "package f\nfunc f() {\n"
	}
	source := &model.File{Path: e.file.current.Path, Text: opening + lines + closing}
	parsed, err := s.Lower(source.Path)(source)
	if err != nil || len(parsed.Errors) > 0 || len(parsed.Body) != 1 {
		return nil
	}
	var found *fragment
	ir.WalkAll(parsed.Body, func(node ir.Node) bool {
		if fn, ok := node.(*ir.Func); ok && found == nil {
			found = &fragment{source, int32(at - len(opening)), fn.Body(), ""}
			if fn.Doc != nil {
				found.doc = fn.Doc.Value
			}
		}
		return found == nil
	})
	return found
}

// trait is what tells one translation of a node from another.
type trait struct {
	kind    reflect.Type
	start   int32
	binding ir.Binding
}

func outline(block []ir.Stmt, place func(model.Span) model.Span) (traits []trait) {
	ir.WalkAll(block, func(node ir.Node) bool {
		next := trait{kind: reflect.TypeOf(node), start: place(node.Where()).Start}
		if assign, ok := node.(*ir.Assign); ok {
			next.binding = assign.Bind
		}
		traits = append(traits, next)
		return true
	})
	return traits
}
