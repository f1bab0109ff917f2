package eval

import (
	"reflect"
	"testing"
	"unsafe"
)

func slicedMachine() *Machine { return &Machine{Coverage: &Coverage{Slice: &Slice{}}} }

func TestASuccessorGetsTheSameObjectsZeroed(t *testing.T) {
	old, next := slicedMachine(), slicedMachine()
	made := make([]*Value, 500)
	for i := range made {
		made[i] = old.made.values.next(old)
		*made[i] = Int(1)
	}
	next.Succeed(old)
	for i := range made {
		if got := next.made.values.next(next); got != made[i] || *got != nil {
			t.Fatalf("object %d is at %p and holds %v; want an empty one at %p", i, got, *got, made[i])
		}
	}
}

func TestAScanKeepsNoBlocks(t *testing.T) {
	m := &Machine{}
	m.made.values.next(m)
	if blocks := len(m.made.values.blocks); blocks != 0 {
		t.Errorf("%d blocks are kept", blocks)
	}
}

// A batch that Succeed overlooked would grow with every edit.
func TestASuccessorStartsEveryBatchOver(t *testing.T) {
	old, next := slicedMachine(), slicedMachine()
	spare := func(m *Machine, kind int) reflect.Value {
		field := reflect.ValueOf(&m.made).Elem().Field(kind).FieldByName("spare")
		return reflect.NewAt(field.Type(), unsafe.Pointer(field.UnsafeAddr())).Elem()
	}
	kinds := reflect.TypeFor[batches]()
	for kind := range kinds.NumField() {
		room := spare(old, kind)
		room.Set(reflect.MakeSlice(room.Type(), 1, 1))
	}
	next.Succeed(old)
	for kind := range kinds.NumField() {
		if spare(next, kind).Len() != 0 {
			t.Errorf("%s goes on where the last run stopped", kinds.Field(kind).Name)
		}
	}
}
