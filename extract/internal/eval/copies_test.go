package eval

import (
	"testing"
	"unsafe"
)

func TestCopiesGrowAndAreForgotten(t *testing.T) {
	var table copies[int]
	objects := make([]int, 1000)
	for round := range 3 {
		table.reset()
		for i := range objects {
			if got := table.get(unsafe.Pointer(&objects[i])); got != 0 {
				t.Fatalf("object %d has the stale copy %d", i, got)
			}
			table.put(unsafe.Pointer(&objects[i]), round+i+1)
		}
		for i := range objects {
			if got := table.get(unsafe.Pointer(&objects[i])); got != round+i+1 {
				t.Fatalf("object %d has the copy %d in round %d", i, got, round)
			}
		}
	}
}
