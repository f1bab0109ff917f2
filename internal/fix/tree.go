package fix

import (
	"path"
	"slices"

	"toolvet/extract/model"
	"toolvet/internal/syntax"
)

// tree is a Python or TypeScript file, parsed. Its root does not exist for any other file.
type tree struct {
	file *model.File
	root syntax.Node
}

func grammarOf(name string) *syntax.Grammar {
	switch path.Ext(name) {
	case ".py":
		return syntax.Python
	case ".ts", ".mts", ".cts":
		return syntax.TypeScript
	case ".tsx", ".js", ".jsx", ".mjs", ".cjs":
		return syntax.TSX
	}
	return nil
}

func (x *Fixer) tree(file *model.File) *tree {
	if known := x.trees[file]; known != nil {
		return known
	}
	parsed := &tree{file: file}
	if grammar := grammarOf(file.Path); grammar != nil {
		parsed.root, _ = grammar.Parse(file) // Without a root no fix finds its place.
	}
	if x.trees == nil {
		x.trees = map[*model.File]*tree{}
	}
	x.trees[file] = parsed
	return parsed
}

// around lists the nodes that contain a span, innermost first.
func (t *tree) around(at model.Span) []syntax.Node {
	var nodes []syntax.Node
	for node := t.root; node.Span().Contains(at); {
		nodes = append(nodes, node)
		parent := node
		node = syntax.Node{}
		for child := range parent.Named() {
			if child.Span().Contains(at) {
				node = child
				break
			}
		}
	}
	slices.Reverse(nodes)
	return nodes
}

// at is the innermost node that contains a span.
func (t *tree) at(span model.Span) syntax.Node {
	if nodes := t.around(span); len(nodes) > 0 {
		return nodes[0]
	}
	return syntax.Node{}
}
