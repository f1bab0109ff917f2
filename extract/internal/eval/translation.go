package eval

import "slices"

// Translation carries what one call made over to another call of the same shape:
// the new arguments take the old ones' places, and each condition is asked anew.
type Translation struct {
	m        *Machine
	era      int32
	from, to []Value
	// shallow is set where only what can change is copied: lists, records and pointers.
	shallow bool

	values     map[Value]Value
	calls      map[*Call]*Call
	guards     map[*Guard]*Guard
	conditions map[*Condition]*Condition
}

func (m *Machine) translation(era int32, from, to []Value, fromCall, toCall *Call) *Translation {
	t := &m.sandbox.translation
	if t.m == nil {
		*t = Translation{values: map[Value]Value{}, calls: map[*Call]*Call{}, guards: map[*Guard]*Guard{}, conditions: map[*Condition]*Condition{}}
	}
	clear(t.values)
	clear(t.calls)
	clear(t.guards)
	clear(t.conditions)
	t.m, t.era, t.from, t.to, t.shallow, t.calls[fromCall] = m, era, from, to, false, toCall
	for i, leaf := range from {
		t.values[leaf] = to[i]
	}
	return t
}

func (t *Translation) shallowly() *Translation {
	t.shallow = true
	return t
}

// Marks gives the new arguments' marks for the old ones'.
func (t *Translation) Marks(old Marks) Marks {
	marks := old & reservedMarks
	for i, leaf := range t.from {
		if u, ok := leaf.(*Unknown); ok && u.Marks&old&^reservedMarks != 0 {
			marks |= MarksOf(t.to[i]) &^ reservedMarks
		}
	}
	return marks
}

// Within gives a call that was running, as the new call would have made it.
func (t *Translation) Within(old *Call) *Call {
	if old == nil || t.shallow {
		return old
	}
	if t.calls[old] == nil {
		call := *old
		t.calls[old] = &call
		call.Within = t.Within(old.Within)
	}
	return t.calls[old]
}

// Value translates a value.
func (t *Translation) Value(old Value) Value {
	switch old.(type) {
	case *Unknown, *String:
		if t.shallow {
			return old
		}
	case *Choice, *List, *Record, *Pointer, *Func:
	default:
		return old
	}
	if text, ok := old.(*String); ok && text.Known() {
		return old
	}
	if v, ok := t.values[old]; ok {
		return v
	}
	t.m.steps++
	if len(t.values) > maxTranslatedValues {
		return t.m.Unknown(SpanOf(old), "it depends on too many conditions")
	}
	v := t.copy(old)
	t.values[old] = v
	return v
}

func (t *Translation) copy(old Value) Value {
	switch old := old.(type) {
	case *Unknown:
		return t.unknown(old)
	case *String:
		text := *old
		text.Pieces, text.marks = append([]Piece(nil), old.Pieces...), t.Marks(old.marks)
		for i, piece := range old.Pieces {
			text.Pieces[i].Hole = t.Value(piece.Hole)
		}
		return &text
	case *Choice:
		if t.shallow && !slices.ContainsFunc(old.Options, func(option Option) bool { return t.Value(option.Value) != option.Value }) {
			return old
		}
		options := make([]Option, len(old.Options))
		for i, option := range old.Options {
			options[i] = Option{t.Value(option.Value), t.guard(option.Guard), option.Span, t.Within(option.Within)}
		}
		return newChoice(options)
	case *Pointer:
		if old.Cell.era != t.era {
			return old
		}
		pointer := t.m.NewPointer(nil)
		t.values[old] = pointer
		pointer.Cell.value = t.Value(old.Cell.value)
		return pointer
	case *List:
		return t.list(old)
	case *Record:
		return t.record(old)
	}
	return old
}

func (t *Translation) list(old *List) *List {
	if old.era != t.era {
		return old
	}
	list := *old
	list.born, list.era, list.items = t.m.guard, t.m.era, make([]Item, len(old.items))
	t.values[old] = &list
	for i, item := range old.items {
		list.items[i] = Item{t.Value(item.Value), t.guard(item.Guard)}
	}
	return &list
}

func (t *Translation) record(old *Record) *Record {
	if old.era != t.era {
		return old
	}
	record := *old
	record.born, record.era, record.table = t.m.guard, t.m.era, table{}
	t.values[old] = &record
	record.reserve(len(old.fields))
	for _, field := range old.fields {
		record.add(Field{field.Name, field.key, field.Span, Cell{value: t.Value(field.value), born: t.m.guard, era: t.m.era}})
	}
	record.Base = t.Value(old.Base)
	record.Open, _ = t.Value(old.openValue()).(*Unknown)
	return &record
}

func (t *Translation) unknown(old *Unknown) *Unknown {
	if old.IsSymbol() || old.Setting != "" {
		return old
	}
	u := *old
	t.values[old] = &u
	u.history, u.tested = nil, nil
	if old.history != nil && old.history.handler != nil {
		u.asked().handler = old.history.handler
	}
	if old.isTest {
		u.tested = t.condition(old.tested)
	}
	if u.Marks = t.Marks(old.Marks); old.Marks == 0 {
		return &u
	}
	u.From, u.Inputs = t.origin(old.From), t.origins(old.Inputs)
	if old.Call != nil {
		call := *old.Call
		call.This, call.Args, u.Call = t.origin(call.This), t.origins(call.Args), &call
	}
	return &u
}

// origin translates what an unknown value was made from. That is only ever searched
// for a request's arguments and errors, so data that holds neither is shared.
func (t *Translation) origin(old Value) Value {
	if _, isUnknown := old.(*Unknown); !isUnknown && MarksOf(old) == 0 && t.values[old] == nil {
		return old
	}
	return t.Value(old)
}

func (t *Translation) origins(old []Value) []Value {
	if len(old) == 0 {
		return nil
	}
	values := make([]Value, len(old))
	for i, v := range old {
		values[i] = t.origin(v)
	}
	return values
}

func (t *Translation) thrown(old *Thrown) *Thrown {
	return &Thrown{t.Value(old.Value), old.Span, t.Within(old.Within), t.guard(old.Guard), old.Note}
}

func (t *Translation) guard(old *Guard) *Guard {
	if old == nil || t.shallow {
		return old
	}
	if t.guards[old] == nil {
		guard := &Guard{depth: old.depth}
		if t.guards[old] = guard; old.arm != nil {
			arm := *old.arm
			arm.Cond, arm.afterReturn, arm.copied = t.condition(arm.Cond), 0, nil
			guard.parent, guard.arm = t.guard(old.parent), &arm
		}
	}
	return t.guards[old]
}

func (t *Translation) condition(old *Condition) *Condition {
	if t.conditions[old] == nil {
		cond := *old
		t.conditions[old] = &cond
		cond.assumed, cond.sides, cond.Marks = Even, nil, t.Marks(old.Marks)
		if old.Subject != nil {
			// Only what an error test asks is worth its subject's history.
			if cond.Subject, _ = t.values[old.Subject].(*Unknown); cond.Subject == nil && IsNull(old.Equals) && old.Equals != nil {
				cond.Subject, _ = t.Value(old.Subject).(*Unknown)
			}
		}
		if cond.Subject == nil {
			cond.Equals = nil
		}
	}
	return t.conditions[old]
}
