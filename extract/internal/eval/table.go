package eval

// Field is one field or variable.
type Field struct {
	Name string
	// key is set where the key is more than its Name: a number, an enum member, an object.
	key  *Value
	Span Span
	Cell
}

// SetKey gives the field a key that is more than its name.
func (f *Field) SetKey(key Value) { f.key = &key }

type table struct {
	fields []*Field
	index  map[string]*Field
	// names has the nameBit of each field, which settles most misses at once.
	names uint64
}

func nameBit(name string) uint64 {
	if name == "" {
		return 1
	}
	return 1 << ((uint(len(name))*7 + uint(name[0])*3 + uint(name[len(name)-1])) % 64)
}

func (t *table) find(name string) *Field {
	if t.names&nameBit(name) == 0 {
		return nil
	}
	return t.search(name)
}

func (t *table) search(name string) *Field {
	if t.index != nil {
		return t.index[name]
	}
	for _, field := range t.fields {
		if field.Name == name {
			return field
		}
	}
	return nil
}

// reserve makes room for the next fields.
func (t *table) reserve(m *Machine, count int) { t.fields = m.made.tables.take(m, count)[:0] }

// add uses a field that is left from a scope's last use, where there is one. The machine may be nil.
func (t *table) add(m *Machine, content Field) *Field {
	var field *Field
	if count := len(t.fields); count < cap(t.fields) {
		field = t.fields[:count+1][count]
	} else if m != nil {
		const least = 4
		t.fields = append(m.made.tables.take(m, max(2*count, least))[:0], t.fields...)
	}
	if field == nil && m != nil {
		field = m.made.fields.next(m)
	} else if field == nil {
		field = new(Field)
	}
	*field = content
	return t.share(field)
}

// share adds a field that another table may hold too.
func (t *table) share(field *Field) *Field {
	const scanned = 16
	t.fields, t.names = append(t.fields, field), t.names|nameBit(field.Name)
	if t.index != nil {
		t.index[field.Name] = field
	} else if len(t.fields) > scanned {
		t.index = make(map[string]*Field, 2*scanned)
		for _, each := range t.fields {
			t.index[each.Name] = each
		}
	}
	return field
}
