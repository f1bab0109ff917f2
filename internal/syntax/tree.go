package syntax

import (
	"iter"

	"toolvet/extract/model"
)

// flatNode has the layout of FlatNode in flatten.h.
type flatNode struct {
	start, end, after uint32
	symbol            uint16
	field, flags      uint8
}

const (
	flagNamed = 1 << iota
	flagMissing
	flagExtra
	flagHasError
)

type tree struct {
	grammar *Grammar
	file    *model.File
	nodes   []flatNode
}

// Node is a place in a tree. The zero Node stands for none, and has no kind, text or children.
type Node struct {
	tree  *tree
	index uint32
}

var noNode flatNode

func (n Node) flat() *flatNode {
	if n.tree == nil {
		return &noNode
	}
	return &n.tree.nodes[n.index]
}

// Exists reports whether this is a node at all.
func (n Node) Exists() bool { return n.tree != nil }

// Kind is the grammar's name for the node; a token's kind is its text.
func (n Node) Kind() string {
	if n.tree == nil {
		return ""
	}
	if symbol := int(n.flat().symbol); symbol < len(n.tree.grammar.kinds) {
		return n.tree.grammar.kinds[symbol]
	}
	return "ERROR"
}

// FieldName is the node's role in its parent, or "".
func (n Node) FieldName() string {
	if n.tree == nil {
		return ""
	}
	return n.tree.grammar.fields[n.flat().field]
}

// Span is the node's place in its file.
func (n Node) Span() model.Span {
	if n.tree == nil {
		return model.Span{}
	}
	return n.tree.file.Span(int(n.flat().start), int(n.flat().end))
}

// Text is the node's source.
func (n Node) Text() string { return n.Span().Source() }

// IsNamed tells a construct from punctuation and keywords.
func (n Node) IsNamed() bool { return n.flat().flags&flagNamed != 0 }

// IsMissing reports a token that the parser made up to recover.
func (n Node) IsMissing() bool { return n.flat().flags&flagMissing != 0 }

// HasError reports a syntax error in or below the node.
func (n Node) HasError() bool { return n.flat().flags&flagHasError != 0 }

// Children yields every child, punctuation and comments included.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for i := n.index + 1; i < n.flat().after; i = n.tree.nodes[i].after {
			if !yield(Node{n.tree, i}) {
				return
			}
		}
	}
}

// Named yields the named children, ERROR nodes included and comments left out.
func (n Node) Named() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for child := range n.Children() {
			isTrivia := child.flat().flags&flagExtra != 0 && !child.HasError()
			if child.IsNamed() && !isTrivia && !yield(child) {
				return
			}
		}
	}
}

// First is the first child that Named yields.
func (n Node) First() Node {
	for child := range n.Named() {
		return child
	}
	return Node{}
}

// Field is the first child in a role.
func (n Node) Field(name string) Node {
	for child := range n.Children() {
		if child.flat().field != 0 && child.FieldName() == name {
			return child
		}
	}
	return Node{}
}

// Child is the first child of a kind, which may be a token such as "async".
func (n Node) Child(kind string) Node {
	for child := range n.Children() {
		if child.Kind() == kind {
			return child
		}
	}
	return Node{}
}

// All yields the node and its descendants in source order.
func (n Node) All() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for i := n.index; i < n.flat().after; i++ {
			if !yield(Node{n.tree, i}) {
				return
			}
		}
	}
}

// Errors lists the outermost places that did not parse.
func (n Node) Errors() []model.Span {
	var spans []model.Span
	for i := n.index; i < n.flat().after; {
		node := Node{n.tree, i}
		broken := node.Kind() == "ERROR" || node.IsMissing()
		if broken {
			spans = append(spans, node.Span())
		}
		if broken || !node.HasError() {
			i = node.flat().after
		} else {
			i++
		}
	}
	return spans
}
