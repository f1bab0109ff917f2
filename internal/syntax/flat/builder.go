package flat

import "sync"

// Builder takes nodes in postorder, so that a parser can wrap what it has already
// read, as the left side of an operator. Until Finish, After counts a node's subtree.
type Builder struct{ nodes []Node }

// Mark is the place of a node's first descendant.
type Mark int

var builders = sync.Pool{New: func() any { return new(Builder) }}

// NewBuilder gives an empty builder. Release it when done.
func NewBuilder() *Builder { return builders.Get().(*Builder) }

// Release keeps the builder's memory for the next file.
func (b *Builder) Release() {
	b.nodes = b.nodes[:0]
	builders.Put(b)
}

// Reserve makes room in an empty builder. Growing by append would allocate five times the final size.
func (b *Builder) Reserve(nodes int) {
	if nodes > cap(b.nodes) {
		b.nodes = make([]Node, 0, max(nodes, 2*cap(b.nodes)))
	}
}

// Mark is where the next node will go.
func (b *Builder) Mark() Mark { return Mark(len(b.nodes)) }

// Reset drops the nodes from a mark on.
func (b *Builder) Reset(to Mark) { b.nodes = b.nodes[:to] }

// Leaf adds a node with no children.
func (b *Builder) Leaf(kind Kind, flags Flags, start, end int) {
	b.nodes = append(b.nodes, Node{Start: uint32(start), End: uint32(end), After: 1, Kind: kind, Flags: flags})
}

// Close adds a named node around the nodes from a mark on, of which there must be some.
func (b *Builder) Close(from Mark, kind Kind) {
	first := int(from)
	start := b.nodes[first].Start
	b.nodes = append(b.nodes, Node{Start: start, End: b.Last().End, After: uint32(len(b.nodes) - first + 1), Kind: kind, Flags: Named})
}

// Last is the node added last. The pointer holds until the next is added.
func (b *Builder) Last() *Node { return &b.nodes[len(b.nodes)-1] }

// At is the node added at a mark. The pointer holds until the next is added.
func (b *Builder) At(m Mark) *Node { return &b.nodes[m] }

// Finish lays the nodes out in preorder. The last node must hold all the others.
func (b *Builder) Finish() []Node {
	nodes := make([]Node, len(b.nodes))
	// A node's place in preorder is that of its first descendant in postorder, plus one for each ancestor.
	ancestors := make([]uint32, 0, 64)
	for i := len(b.nodes) - 1; i >= 0; i-- {
		for len(ancestors) > 0 && ancestors[len(ancestors)-1] > uint32(i) {
			ancestors = ancestors[:len(ancestors)-1]
		}
		node := b.nodes[i]
		size := node.After
		first := uint32(i) + 1 - size
		at := first + uint32(len(ancestors))
		node.After = at + size
		nodes[at] = node
		if size > 1 {
			ancestors = append(ancestors, first)
		}
	}
	return nodes
}
