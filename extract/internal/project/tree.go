// Package project is the scanned file tree: which files are source, their
// decoded text and IR, and what manifests, lock files and READMEs say of them.
// Paths are relative to the root, with forward slashes; the root is ".".
package project

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"toolvet/extract/model"
	"toolvet/internal/facts"
)

// maxLinks bounds the symbolic links followed for one path, which ends loops.
const maxLinks = 16

// Options configures a Tree. The zero value is ready to use.
type Options struct {
	// Versions overrides the inferred version of a dependency, by name.
	Versions map[string]string
	// Cache keeps parsed files between scans; it may be nil.
	Cache *Cache
}

// Tree reads a file system lazily and remembers what it read. It never reads
// outside its root, and is safe for concurrent use.
type Tree struct {
	fsys    fs.FS
	options Options

	folders   memo[string, []Entry]
	sources   memo[string, *source]
	manifests memo[manifestKey, *Manifest]
	locks     memo[manifestKey, *lock]
	versions  memo[dependencyKey, inferred]
	pins      memo[dependencyKey, string]
	packages  memo[manifestKey, *model.Package]

	mu      sync.Mutex
	fits    map[dependencyKey]facts.Range
	skipped []model.Unread
	bugs    []model.Unread
}

// New reads the project whose root is fsys.
func New(fsys fs.FS, options Options) *Tree {
	return &Tree{fsys: fsys, options: options}
}

// Entry is a file or a folder.
type Entry struct {
	Name  string
	IsDir bool
	// link is the real path of an entry that is a symbolic link.
	link string
}

// List gives a folder's regular files and folders, sorted by name; nil where there is no such folder.
func (t *Tree) List(dir string) []Entry {
	real, isDir, ok := t.resolve(dir)
	if !ok || !isDir {
		return nil
	}
	return t.entries(real)
}

// Exists reports whether there is a file or a folder at the path.
func (t *Tree) Exists(name string) bool {
	_, _, ok := t.resolve(name)
	return ok
}

// IsDir reports whether there is a folder at the path.
func (t *Tree) IsDir(name string) bool {
	_, isDir, ok := t.resolve(name)
	return ok && isDir
}

// IsFile reports whether there is a regular file at the path.
func (t *Tree) IsFile(name string) bool {
	_, isDir, ok := t.resolve(name)
	return ok && !isDir
}

// resolve finds a path through folder listings, so that the many misses of
// module resolution cost no system call and case matters on every platform.
func (t *Tree) resolve(name string) (real string, isDir, ok bool) {
	name = path.Clean(name)
	if !fs.ValidPath(name) {
		return "", false, false
	}
	if name == "." {
		return ".", true, true
	}
	real, isDir = ".", true
	for step := range strings.SplitSeq(name, "/") {
		if !isDir {
			return "", false, false
		}
		entries := t.entries(real)
		at, found := find(entries, step)
		if !found {
			return "", false, false
		}
		real, isDir = join(real, step), entries[at].IsDir
		if link := entries[at].link; link != "" {
			real = link
		}
	}
	return real, isDir, true
}

func find(entries []Entry, name string) (at int, found bool) {
	return slices.BinarySearchFunc(entries, name, func(e Entry, name string) int { return strings.Compare(e.Name, name) })
}

func (t *Tree) entries(dir string) []Entry {
	return t.folders.get(dir, func() []Entry {
		listed, err := fs.ReadDir(t.fsys, dir)
		if err != nil {
			t.skipPath(dir, "the folder cannot be read: "+cause(err))
		}
		entries := make([]Entry, 0, len(listed))
		for _, item := range listed {
			entry, mode := Entry{Name: item.Name()}, item.Type()
			if mode&fs.ModeSymlink != 0 {
				entry.link, mode = t.follow(join(dir, entry.Name))
			}
			entry.IsDir = mode.IsDir()
			if entry.IsDir || mode.IsRegular() {
				entries = append(entries, entry)
			}
		}
		slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
		return entries
	})
}

// follow resolves links one step at a time, so that the system never follows
// one for us. A link that dangles, loops or leaves the root is irregular.
func (t *Tree) follow(link string) (real string, mode fs.FileMode) {
	real, mode = path.Dir(link), fs.ModeDir
	steps := []string{path.Base(link)}
	for links := 0; len(steps) > 0; {
		next := path.Join(real, steps[0])
		steps = steps[1:]
		if !fs.ValidPath(next) {
			return "", fs.ModeIrregular
		}
		info, err := fs.Lstat(t.fsys, next)
		if err != nil {
			return "", fs.ModeIrregular
		}
		if info.Mode()&fs.ModeSymlink == 0 {
			real, mode = next, info.Mode()
			continue
		}
		target, err := fs.ReadLink(t.fsys, next)
		if links++; err != nil || links > maxLinks || path.IsAbs(target) {
			return "", fs.ModeIrregular
		}
		steps = append(strings.Split(target, "/"), steps...)
	}
	return real, mode
}

// Skip records a file or a value that could not be read.
func (t *Tree) Skip(unread model.Unread) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.skipped = append(t.skipped, unread)
}

func (t *Tree) skipPath(name, reason string) {
	t.Skip(model.Unread{Reason: reason, Span: model.Span{File: &model.File{Path: name}}})
}

// Skipped lists what could not be read, by path.
func (t *Tree) Skipped() []model.Unread { return t.sorted(&t.skipped) }

// Bugs lists the panics that Guard caught, by path.
func (t *Tree) Bugs() []model.Unread { return t.sorted(&t.bugs) }

func (t *Tree) sorted(list *[]model.Unread) []model.Unread {
	t.mu.Lock()
	defer t.mu.Unlock()
	compare := func(a, b model.Unread) int {
		return cmp.Or(strings.Compare(a.Span.Path(), b.Span.Path()), cmp.Compare(a.Span.Start, b.Span.Start), strings.Compare(a.Reason, b.Reason))
	}
	return slices.CompactFunc(slices.SortedFunc(slices.Values(*list), compare), func(a, b model.Unread) bool { return compare(a, b) == 0 })
}

// Guard runs work, and records a panic in it as toolvet's own bug at a place.
func (t *Tree) Guard(where model.Span, work func()) {
	defer func() {
		if failure := recover(); failure != nil {
			t.mu.Lock()
			defer t.mu.Unlock()
			t.bugs = append(t.bugs, model.Unread{Reason: fmt.Sprintf("panic: %v (%s)", failure, panicSite()), Span: where})
		}
	}()
	work()
}

// panicSite names the function and line that panicked. Only Guard's deferred function may call it.
func panicSite() string {
	var callers [32]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers[:])])
	for {
		frame, more := frames.Next()
		if !more || strings.HasPrefix(frame.Function, "toolvet/") {
			return fmt.Sprintf("%s, %s:%d", path.Base(frame.Function), path.Base(frame.File), frame.Line)
		}
	}
}

// Within reports whether name is dir or lies below it.
func Within(name, dir string) bool {
	return dir == "." || name == dir || (strings.HasPrefix(name, dir) && name[len(dir)] == '/')
}

func join(dir, name string) string {
	if dir == "." {
		return name
	}
	return dir + "/" + name
}

// cause is an error's text without the path, which the span already gives.
func cause(err error) string {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err.Error()
	}
	return err.Error()
}

// memo computes each key's value once, and lets different keys compute at the same time.
type memo[K comparable, V any] struct {
	mu    sync.Mutex
	cells map[K]*cell[V]
}

type cell[V any] struct {
	once  sync.Once
	value V
}

func (m *memo[K, V]) get(key K, compute func() V) V {
	m.mu.Lock()
	found := m.cells[key]
	if found == nil {
		if m.cells == nil {
			m.cells = map[K]*cell[V]{}
		}
		found = &cell[V]{}
		m.cells[key] = found
	}
	m.mu.Unlock()
	found.once.Do(func() { found.value = compute() })
	return found.value
}
