package eval

// maxBatchedSteps ends batching before garbage is first collected, when one live object would keep its neighbours.
const maxBatchedSteps = 2_000_000

// batch makes objects many at a time, which costs far less than making each alone.
type batch[T any] struct {
	spare []T
	// size grows, so that a small program leaves little unused.
	size int
	// blocks are kept by a sliced run for the next. Objects have been given from the first used of them.
	blocks [][]T
	used   int
}

// next gives a zero object.
func (b *batch[T]) next(m *Machine) *T { return &b.take(m, 1)[0] }

// take gives zero objects, with no room to append.
func (b *batch[T]) take(m *Machine, count int) []T {
	if count > len(b.spare) {
		const least, most = 15, 127
		// An editor's scan lives long, and should hold no garbage.
		if count > least || m.steps > maxBatchedSteps || (m.Coverage != nil && m.Coverage.Slice == nil) {
			return make([]T, count)
		}
		if b.used < len(b.blocks) {
			b.spare, b.used = b.blocks[b.used], b.used+1
		} else {
			b.size = min(max(2*b.size+1, least), most)
			if b.spare = make([]T, b.size); m.Coverage.Sliced() {
				b.blocks, b.used = append(b.blocks, b.spare), b.used+1
			}
		}
	}
	taken := b.spare[:count:count]
	b.spare = b.spare[count:]
	return taken
}

// empty zeroes every object, to be given again.
func (b *batch[T]) empty() {
	for _, block := range b.blocks[:b.used] {
		clear(block)
	}
	b.spare, b.used = nil, 0
}

// Succeed has a new machine make its objects where a sliced one did, which spares the collector
// most of an edit's garbage. Neither that machine nor any of its values may be used afterwards.
func (m *Machine) Succeed(old *Machine) {
	b := &m.made
	*b, old.made = old.made, batches{}
	for _, each := range []interface{ empty() }{
		&b.unknowns, &b.histories, &b.calls, &b.values, &b.conditions, &b.guards, &b.arms, &b.choices, &b.options, &b.records, &b.fields,
		&b.tables, &b.lists, &b.items, &b.strings, &b.pieces, &b.returns, &b.sides, &b.truths, &b.excluded, &b.pointers,
	} {
		each.empty()
	}
}

// batches holds one for each of the commonest kinds of object.
type batches struct {
	unknowns   batch[Unknown]
	histories  batch[history]
	calls      batch[Call]
	values     batch[Value]
	conditions batch[Condition]
	guards     batch[Guard]
	arms       batch[Arm]
	choices    batch[Choice]
	options    batch[Option]
	records    batch[Record]
	fields     batch[Field]
	tables     batch[*Field]
	lists      batch[List]
	items      batch[Item]
	strings    batch[String]
	pieces     batch[Piece]
	returns    batch[Return]
	sides      batch[sides]
	truths     batch[Truth]
	excluded   batch[*Guard]
	pointers   batch[ownedCell]
}
