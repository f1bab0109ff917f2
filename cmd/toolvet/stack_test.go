package main

import "testing"

func TestGrowStackKeepsItsFrameOffTheHeap(t *testing.T) {
	if allocations := testing.AllocsPerRun(1, func() { growStack(true) }); allocations != 0 {
		t.Errorf("the frame cost %v allocations, so it is not on the stack", allocations)
	}
}
