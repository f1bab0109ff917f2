package revise

import (
	"reflect"
	"slices"

	"toolvet/extract/model"
)

// index lists every span and text within a part of the model, or within one node of IR. It is found by
// reflection, so that a new field of the model needs no code here.
type index struct {
	spans []*model.Span
	texts []*model.Text
	// files holds those that its spans lie in, so that most edits pass it by.
	files []*model.File
	// stores put back the values of maps, which have no address and so are indexed as copies.
	stores []func()
}

// indexOf leaves out the tools and handlers below its root.
func indexOf(root any) *index {
	x := &index{}
	x.addFields(reflect.ValueOf(root).Elem(), map[any]bool{})
	x.noteFiles()
	return x
}

func (x *index) add(value reflect.Value, seen map[any]bool) {
	switch value.Kind() {
	case reflect.Pointer:
		if !value.IsNil() && !seen[value.Interface()] {
			seen[value.Interface()] = true
			x.add(value.Elem(), seen)
		}
	case reflect.Slice:
		for i := range value.Len() {
			x.add(value.Index(i), seen)
		}
	case reflect.Map:
		for key, element := range value.Seq2() {
			held := reflect.New(element.Type()).Elem()
			held.Set(element)
			x.add(held, seen)
			x.stores = append(x.stores, func() { value.SetMapIndex(key, held) })
		}
	case reflect.Struct:
		switch part := value.Addr().Interface().(type) {
		case *model.Span:
			if part.IsValid() {
				x.spans = append(x.spans, part)
			}
		case *model.Tool, *model.Handler, *model.File:
		case *model.Text:
			if part.Value != "" {
				x.texts = append(x.texts, part)
			}
			x.addFields(value, seen)
		default:
			x.addFields(value, seen)
		}
	}
}

func (x *index) addFields(value reflect.Value, seen map[any]bool) {
	for i := range value.NumField() {
		if field := value.Field(i); field.CanSet() {
			x.add(field, seen)
		}
	}
}

// move changes each span. One that is shared is seen again after it has moved.
func (x *index) move(to func(model.Span) model.Span) {
	for _, span := range x.spans {
		*span = to(*span)
	}
	for _, store := range x.stores {
		store()
	}
	x.noteFiles()
}

func (x *index) noteFiles() {
	clear(x.files)
	x.files = x.files[:0]
	for _, span := range x.spans {
		if !slices.Contains(x.files, span.File) {
			x.files = append(x.files, span.File)
		}
	}
}

// mentions reports whether some span lies in a file.
func (x *index) mentions(file *model.File) bool { return slices.Contains(x.files, file) }
