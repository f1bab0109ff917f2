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
