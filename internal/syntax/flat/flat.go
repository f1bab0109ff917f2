// Package flat is a syntax tree laid out in one slice, and the way to build one.
package flat

// Node has the layout of FlatNode in flatten.h. Nodes lie in preorder, and After
// is the index past a node's last descendant.
type Node struct {
	Start, End, After uint32
	Kind              Kind
	Field             Field
	Flags             Flags
}

// Kind and Field index a grammar's Names. Field 0 is no field.
type (
	Kind  uint16
	Field uint8
)

// Flags describe a node.
type Flags uint8

// The flags, as in flatten.h.
const (
	Named Flags = 1 << iota
	Missing
	Extra
	HasError
)

// Names spells a grammar's kinds and fields.
type Names struct{ Kinds, Fields []string }

// Tree is a file's nodes, with the root first.
type Tree struct {
	*Names
	Nodes []Node
}
