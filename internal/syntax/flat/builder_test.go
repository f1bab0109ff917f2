package flat

import (
	"slices"
	"testing"
)

func TestBuilderWrapsWhatItHasRead(t *testing.T) {
	const name, plus, sum = 1, 2, 3
	b := NewBuilder()
	defer b.Release()
	// a+b+c
	left := b.Mark()
	b.Leaf(name, Named, 0, 1)
	for at := 1; at < 5; at += 2 {
		b.Leaf(plus, 0, at, at+1)
		b.Leaf(name, Named, at+1, at+2)
		b.Close(left, sum)
	}
	want := []Node{
		{0, 5, 7, sum, 0, Named},
		{0, 3, 5, sum, 0, Named},
		{0, 1, 3, name, 0, Named}, {1, 2, 4, plus, 0, 0}, {2, 3, 5, name, 0, Named},
		{3, 4, 6, plus, 0, 0}, {4, 5, 7, name, 0, Named},
	}
	if got := b.Finish(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
