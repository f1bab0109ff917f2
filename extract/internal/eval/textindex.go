package eval

import (
	"slices"

	"toolvet/extract/internal/ir"
)

// textIndex finds a text in a large set without going over every element.
type textIndex struct {
	// first and count say which items it covers. A set only ever grows in place.
	first  *Item
	count  int
	texts  map[string][]Item
	others []Item
}

// candidates lists the items that may equal a value, in no set order.
func (m *Machine) candidates(l *List, v Value) []Item {
	const scanned = 16
	text, ok := v.(*String)
	if !ok || !text.Known() || l.Kind != ir.Set || len(l.items) <= scanned {
		m.steps += len(l.items) / scanned
		return l.items
	}
	if l.index == nil || l.index.first != &l.items[0] || l.index.count > len(l.items) {
		l.index = &textIndex{first: &l.items[0], texts: make(map[string][]Item, cap(l.items))}
	}
	index := l.index
	for ; index.count < len(l.items); index.count++ {
		item := l.items[index.count]
		if own, ok := item.Value.(*String); !ok || !own.Known() {
			index.others = append(index.others, item)
		} else if same := index.texts[own.Text]; same != nil {
			index.texts[own.Text] = append(same, item)
		} else {
			index.texts[own.Text] = l.items[index.count : index.count+1 : index.count+1]
		}
	}
	if len(index.others) == 0 {
		return index.texts[text.Text]
	}
	m.steps += len(index.others) / scanned
	return slices.Concat(index.texts[text.Text], index.others)
}
