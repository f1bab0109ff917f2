package revise

import (
	"iter"
	"reflect"

	"toolvet/extract/model"
)

// index lists every span and text within a part of the model, or within one node of IR. It is found by
// reflection, so that a new field of the model needs no code here.
type index struct {
	sheets []sheet
	texts  []*model.Text
	// stores put back the values of maps, which have no address and so are indexed as copies.
	stores []func()
}

// sheet holds an index's spans in one file, so that an edit passes the others by.
type sheet struct {
	file  *model.File
	spans []*model.Span
}

// indexOf leaves out the tools and handlers below its root.
func indexOf(root any) *index {
	x := &index{}
	x.addFields(reflect.ValueOf(root).Elem(), map[any]bool{})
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
				x.note(part)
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

// move changes each span.
func (x *index) move(to func(model.Span) model.Span) {
	old := x.sheets
	x.sheets = nil
	for _, each := range old {
		for _, span := range each.spans {
			*span = to(*span)
			x.note(span)
		}
	}
	x.store()
}

// carry moves the spans in an edit's file. One that is shared is seen again after it has moved.
func (x *index) carry(e *edit) {
	if edited := x.sheetOf(e.before); edited != nil {
		for _, span := range edited.spans {
			*span = e.carry(*span)
		}
		edited.file = e.draft
		x.store()
	}
}

func (x *index) store() {
	for _, store := range x.stores {
		store()
	}
}

func (x *index) note(span *model.Span) {
	if held := x.sheetOf(span.File); held != nil {
		held.spans = append(held.spans, span)
	} else {
		x.sheets = append(x.sheets, sheet{span.File, []*model.Span{span}})
	}
}

func (x *index) sheetOf(file *model.File) *sheet {
	for i := range x.sheets {
		if x.sheets[i].file == file {
			return &x.sheets[i]
		}
	}
	return nil
}

// within yields the spans that lie in a region.
func (x *index) within(region model.Span) iter.Seq[model.Span] {
	return func(yield func(model.Span) bool) {
		if held := x.sheetOf(region.File); held != nil {
			for _, span := range held.spans {
				if region.Contains(*span) && !yield(*span) {
					return
				}
			}
		}
	}
}

// enters reports whether some span lies in a region.
func (x *index) enters(region model.Span) bool {
	for range x.within(region) {
		return true
	}
	return false
}
