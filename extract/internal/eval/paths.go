package eval

// byPath holds models by import path. Most paths that are asked for have none,
// and their length and last byte show that without hashing them.
type byPath[T any] struct {
	models  map[string]T
	lengths [256]uint64
}

func (b *byPath[T]) put(path string, model T) {
	if b.models == nil {
		b.models = map[string]T{}
	}
	b.models[path] = model
	b.lengths[path[len(path)-1]] |= 1 << (len(path) % 64)
}

func (b *byPath[T]) get(path string) (model T) {
	if path == "" || b.lengths[path[len(path)-1]]&(1<<(len(path)%64)) == 0 {
		return model
	}
	return b.models[path]
}

// recentPaths spares spelling out a path anew at each call of the same library function.
type recentPaths [512]string

// longerPath is a value's path with one more step, such as "." and a name, or "" where it has none.
func (m *Machine) longerPath(u *Unknown, sign, name string) string {
	path := u.Path
	if path == "" || len(path) > maxPathBytes {
		return ""
	}
	known := &m.recentPaths[(sample(path)*31+sample(name)+uint(sign[0]))%uint(len(m.recentPaths))]
	if end := len(path) + len(sign); len(*known) != end+len(name) || (*known)[end:] != name || (*known)[len(path):end] != sign || (*known)[:len(path)] != path {
		*known = path + sign + name
	}
	return *known
}

// sample hashes a few bytes of a text.
func sample(text string) uint {
	if text == "" {
		return 0
	}
	return ((uint(len(text))*33+uint(text[0]))*33+uint(text[len(text)/2]))*33 + uint(text[len(text)-1])
}
