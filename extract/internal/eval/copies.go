package eval

import "unsafe"

// copies maps objects to their copies during one translation. A Go map costs
// more to fill and clear than the copying does.
type copies[V any] struct {
	slots []copySlot[V]
	count int
	// round tells the current translation's slots from stale ones.
	round uint32
}

type copySlot[V any] struct {
	original unsafe.Pointer
	copied   V
	round    uint32
}

func (c *copies[V]) reset() {
	if c.slots == nil {
		c.slots = make([]copySlot[V], 64)
	}
	c.round, c.count = c.round+1, 0
}

func (c *copies[V]) slot(original unsafe.Pointer) *copySlot[V] {
	const goldenRatio = 0x9e3779b97f4a7c15
	for i := uint64(uintptr(original)) * goldenRatio >> 32; ; i++ {
		if slot := &c.slots[i&uint64(len(c.slots)-1)]; slot.round != c.round || slot.original == original {
			return slot
		}
	}
}

// get gives the zero value for an object with no copy.
func (c *copies[V]) get(original unsafe.Pointer) (copied V) {
	if slot := c.slot(original); slot.round == c.round {
		return slot.copied
	}
	return copied
}

func (c *copies[V]) put(original unsafe.Pointer, copied V) {
	slot := c.slot(original)
	if slot.round != c.round {
		c.count++
	}
	if *slot = (copySlot[V]{original, copied, c.round}); 2*c.count > len(c.slots) {
		full := c.slots
		c.slots = make([]copySlot[V], 2*len(full))
		for _, each := range full {
			if each.round == c.round {
				*c.slot(each.original) = each
			}
		}
	}
}

// addressOfCopyable is nil for a value that translation never copies.
func addressOfCopyable(v Value) unsafe.Pointer {
	switch v := v.(type) {
	case *Unknown:
		return unsafe.Pointer(v)
	case *String:
		return unsafe.Pointer(v)
	case *Choice:
		return unsafe.Pointer(v)
	case *List:
		return unsafe.Pointer(v)
	case *Record:
		return unsafe.Pointer(v)
	case *Pointer:
		return unsafe.Pointer(v)
	case *Func:
		return unsafe.Pointer(v)
	}
	return nil
}
