package ir

// Blocks gives the places of the statement lists that a node holds itself. Only
// the sole owner of a file's IR may write to them.
func Blocks(node Node) []*[]Stmt {
	switch n := node.(type) {
	case *Func:
		n.Body()
		return []*[]Stmt{&n.body}
	case *Block:
		return []*[]Stmt{&n.Body}
	case *If:
		return []*[]Stmt{&n.Then, &n.Else}
	case *ForEach:
		return []*[]Stmt{&n.Body}
	case *Loop:
		return []*[]Stmt{&n.Body}
	case *Switch:
		blocks := make([]*[]Stmt, len(n.Cases))
		for i := range n.Cases {
			blocks[i] = &n.Cases[i].Body
		}
		return blocks
	case *Try:
		blocks := []*[]Stmt{&n.Body, &n.Else, &n.Finally}
		for i := range n.Catches {
			blocks = append(blocks, &n.Catches[i].Body)
		}
		return blocks
	}
	return nil
}
