//go:build !android

package scan

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// confine gives a root's files, and what closes them.
func confine(root *os.Root) (fs.FS, func() error) {
	top, err := root.Open(".")
	if err != nil {
		return root.FS(), root.Close
	}
	return beneath{root.FS().(rootFS), top}, func() error {
		_ = top.Close() // It was only read.
		return root.Close()
	}
}

type rootFS interface {
	fs.ReadDirFS
	fs.ReadLinkFS
	fs.StatFS
}

// beneath has the kernel keep a path within the root, in one call. An os.Root opens
// each folder on the way, and examines every name that it lists. It still answers
// whenever the kernel refuses: for a link, a missing file, or a Linux before 5.6.
type beneath struct {
	rootFS
	top *os.File
}

func (b beneath) Open(name string) (fs.File, error) {
	if file := b.open(name, ""); file != nil {
		return file, nil
	}
	return b.rootFS.Open(name)
}

func (b beneath) ReadDir(name string) ([]fs.DirEntry, error) {
	// The dot fails on what is no folder, and on one that may be listed but not entered.
	folder := b.open(name, "/.")
	if folder == nil {
		return b.rootFS.ReadDir(name)
	}
	defer folder.Close()
	entries, err := folder.ReadDir(-1)
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, err
}

// open is nil on any failure.
func (b beneath) open(name, suffix string) (file *os.File) {
	top, err := b.top.SyscallConn()
	if err != nil || !fs.ValidPath(name) {
		return nil
	}
	// Control keeps the descriptor from being closed and reused meanwhile.
	_ = top.Control(func(top uintptr) {
		how := unix.OpenHow{Flags: unix.O_RDONLY | unix.O_CLOEXEC | unix.O_LARGEFILE, Resolve: unix.RESOLVE_BENEATH | unix.RESOLVE_NO_SYMLINKS}
		if fd, err := unix.Openat2(int(top), name+suffix, &how); err == nil {
			file = os.NewFile(uintptr(fd), path.Join(b.top.Name(), name))
		}
	})
	return file
}
