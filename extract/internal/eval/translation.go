package eval

import (
	"slices"
	"unsafe"
)

// Translation carries what one call made over to another call of the same shape:
// the new arguments take the old ones' places, and each condition is asked anew.
type Translation struct {
	m        *Machine
	era      int32
	from, to []Value
	// shallow is set where only what can change is copied: lists, records and pointers.
	shallow bool

	values     copies[Value]
	calls      copies[*Call]
	guards     copies[*Guard]
	arms       copies[*Arm]
	conditions copies[*Condition]
}

func (m *Machine) translation(era int32, from, to []Value, fromCall, toCall *Call) *Translation {
	t := &m.translating
	t.values.reset()
	t.calls.reset()
	t.guards.reset()
	t.arms.reset()
	t.conditions.reset()
	t.m, t.era, t.from, t.to, t.shallow = m, era, from, to, false
	t.calls.put(unsafe.Pointer(fromCall), toCall)
	for i, leaf := range from {
		t.values.put(addressOfCopyable(leaf), to[i])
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
	if marks == old {
		return old
	}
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
	call := t.calls.get(unsafe.Pointer(old))
	if call == nil {
		call = t.m.copyOf(old)
		t.calls.put(unsafe.Pointer(old), call)
		call.Within = t.Within(old.Within)
	}
	return call
}

// Value translates a value.
func (t *Translation) Value(old Value) Value {
	switch old := old.(type) {
	case *Unknown:
		if t.shallow {
			return old
		}
	case *String:
		if t.shallow || old.Known() {
			return old
		}
	}
	address := addressOfCopyable(old)
	if address == nil {
		return old
	}
	if v := t.values.get(address); v != nil {
		return v
	}
	t.m.steps++
	if t.values.count > maxTranslatedValues {
		return t.m.Unknown(SpanOf(old), "it depends on too many conditions")
	}
	v := t.copy(old)
	t.values.put(address, v)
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
		options := make([]Option, 0, 8)
		for _, option := range old.Options {
			options = append(options, Option{t.Value(option.Value), t.guard(option.Guard), t.returned(option.Return)})
		}
		return t.m.newChoice(options)
	case *Pointer:
		if old.Cell.era != t.era {
			return old
		}
		pointer := t.m.NewPointer(nil)
		t.values.put(unsafe.Pointer(old), pointer)
		pointer.Cell.value = t.Value(old.Cell.value)
		return pointer
	case *List:
		return t.list(old)
	case *Record:
		return t.record(old)
	}
	return old
}

func (t *Translation) returned(old *Return) *Return {
	if old == nil || t.shallow {
		return old
	}
	returned := t.m.made.returns.next(t.m)
	returned.Span, returned.Within = old.Span, t.Within(old.Within)
	return returned
}

func (t *Translation) list(old *List) *List {
	if old.era != t.era {
		return old
	}
	list := t.m.made.lists.next(t.m)
	*list = *old
	list.born, list.era, list.items = t.m.guard, t.m.era, t.m.made.items.take(t.m, len(old.items))
	t.values.put(unsafe.Pointer(old), list)
	for i, item := range old.items {
		list.items[i] = Item{t.Value(item.Value), t.guard(item.Guard)}
	}
	return list
}

func (t *Translation) record(old *Record) *Record {
	if old.era != t.era {
		return old
	}
	record := t.m.made.records.next(t.m)
	*record = *old
	record.born, record.era, record.table = t.m.guard, t.m.era, table{}
	t.values.put(unsafe.Pointer(old), record)
	record.reserve(t.m, len(old.fields))
	for _, field := range old.fields {
		record.add(t.m, Field{field.Name, field.key, field.Span, Cell{value: t.Value(field.value), born: t.m.guard, era: t.m.era}})
	}
	record.Base = t.Value(old.Base)
	record.Open, _ = t.Value(old.openValue()).(*Unknown)
	return record
}

func (t *Translation) unknown(old *Unknown) *Unknown {
	if old.IsSymbol() || old.Setting() != "" {
		return old
	}
	u := t.m.made.unknowns.next(t.m)
	*u = *old
	t.values.put(unsafe.Pointer(old), u)
	u.history, u.tested = nil, nil
	if old.history != nil && old.history.handler != nil {
		t.m.asked(u).handler = old.history.handler
	}
	if old.isTest {
		u.tested = t.condition(old.tested)
	}
	if u.Marks = t.Marks(old.Marks); old.Marks == 0 {
		return u
	}
	u.From, u.Inputs = t.origin(old.From), t.origins(old.Inputs)
	if call := old.Call; call != nil {
		this, args := t.origin(call.This), u.Inputs
		if !isSameSlice(call.Args, old.Inputs) {
			args = t.origins(call.Args)
		}
		if this != call.This || !isSameSlice(args, call.Args) {
			u.Call = t.m.copyOf(call)
			u.Call.This, u.Call.Args = this, args
		}
	}
	return u
}

// origin translates what an unknown value was made from. That is only ever searched
// for a request's arguments and errors, so data that holds neither is shared.
func (t *Translation) origin(old Value) Value {
	u, _ := old.(*Unknown)
	if mayBeError := u != nil && u.history != nil && u.history.isNull != nil; !mayBeError && MarksOf(old) == 0 && t.values.get(addressOfCopyable(old)) == nil {
		return old
	}
	return t.Value(old)
}

func (t *Translation) origins(old []Value) []Value {
	values := slices.Clip(old)
	for i, v := range old {
		if translated := t.origin(v); differs(translated, v) {
			if isSameSlice(values, old) {
				values = t.m.made.values.take(t.m, len(old))
				copy(values, old)
			}
			values[i] = translated
		}
	}
	return values
}

func isSameSlice(a, b []Value) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }

func (t *Translation) thrown(old *Thrown) *Thrown {
	return &Thrown{t.Value(old.Value), old.Span, t.Within(old.Within), t.guard(old.Guard), old.Note}
}

func (t *Translation) guard(old *Guard) *Guard {
	if old == nil || t.shallow {
		return old
	}
	guard := t.guards.get(unsafe.Pointer(old))
	if guard == nil {
		guard = t.m.made.guards.next(t.m)
		guard.depth = old.depth
		if t.guards.put(unsafe.Pointer(old), guard); old.arm != nil {
			guard.arm = t.arm(old.arm)
			guard.parent = t.guard(old.parent)
		}
	}
	return guard
}

func (t *Translation) arm(old *Arm) *Arm {
	arm := t.arms.get(unsafe.Pointer(old))
	if arm == nil {
		arm = t.m.made.arms.next(t.m)
		*arm = Arm{Truth: Truth{t.condition(old.Cond), old.Value}, Span: old.Span, Negated: old.Negated, Rest: old.Rest, state: old.state}
		if t.arms.put(unsafe.Pointer(old), arm); arm.state != dead {
			arm.copied = arm
		}
	}
	return arm
}

func (t *Translation) condition(old *Condition) *Condition {
	cond := t.conditions.get(unsafe.Pointer(old))
	if cond != nil {
		return cond
	}
	cond = t.m.made.conditions.next(t.m)
	*cond = *old
	t.conditions.put(unsafe.Pointer(old), cond)
	cond.assumed, cond.sides, cond.Marks = Even, nil, t.Marks(old.Marks)
	if old.Subject != nil {
		// Only what an error test asks is worth its subject's history.
		if cond.Subject, _ = t.values.get(unsafe.Pointer(old.Subject)).(*Unknown); cond.Subject == nil && IsNull(old.Equals) && old.Equals != nil {
			cond.Subject, _ = t.Value(old.Subject).(*Unknown)
		}
	}
	if cond.Subject == nil {
		cond.Equals = nil
	}
	return cond
}
