package syntax

import (
	"iter"

	"toolvet/extract/model"
	"toolvet/internal/syntax/flat"
)

type tree struct {
	flat.Tree
	file *model.File
}

// Node is a place in a tree. The zero Node stands for none, and has no kind, text or children.
type Node struct {
	tree  *tree
	index uint32
}

var noNode flat.Node

func (n Node) flat() *flat.Node {
	if n.tree == nil {
		return &noNode
	}
	return &n.tree.Nodes[n.index]
}

// Exists reports whether this is a node at all.
func (n Node) Exists() bool { return n.tree != nil }

// Kind is the grammar's name for the node; a token's kind is its text.
func (n Node) Kind() string {
	if n.tree == nil {
		return ""
	}
	if symbol := int(n.flat().Kind); symbol < len(n.tree.Kinds) {
		return n.tree.Kinds[symbol]
	}
	return "ERROR"
}

// FieldName is the node's role in its parent, or "".
func (n Node) FieldName() string {
	if n.tree == nil {
		return ""
	}
	return n.tree.Fields[n.flat().Field]
}

// Span is the node's place in its file.
func (n Node) Span() model.Span {
	if n.tree == nil {
		return model.Span{}
	}
	return n.tree.file.Span(int(n.flat().Start), int(n.flat().End))
}

// Text is the node's source.
func (n Node) Text() string { return n.Span().Source() }

// IsNamed tells a construct from punctuation and keywords.
func (n Node) IsNamed() bool { return n.flat().Flags&flat.Named != 0 }

// IsMissing reports a token that the parser made up to recover.
func (n Node) IsMissing() bool { return n.flat().Flags&flat.Missing != 0 }

// HasError reports a syntax error in or below the node.
func (n Node) HasError() bool { return n.flat().Flags&flat.HasError != 0 }

// Children yields every child, punctuation and comments included.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for i := n.index + 1; i < n.flat().After; i = n.tree.Nodes[i].After {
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
			isTrivia := child.flat().Flags&flat.Extra != 0 && !child.HasError()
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
		if child.flat().Field != 0 && child.FieldName() == name {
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
		for i := n.index; i < n.flat().After; i++ {
			if !yield(Node{n.tree, i}) {
				return
			}
		}
	}
}

// Errors lists the outermost places that did not parse.
func (n Node) Errors() []model.Span {
	var spans []model.Span
	for i := n.index; i < n.flat().After; {
		node := Node{n.tree, i}
		broken := node.Kind() == "ERROR" || node.IsMissing()
		if broken {
			spans = append(spans, node.Span())
		}
		if broken || !node.HasError() {
			i = node.flat().After
		} else {
			i++
		}
	}
	return spans
}
