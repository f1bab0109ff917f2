//go:build unix

package scan

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestConfineAnswersAsRootDoes(t *testing.T) {
	outside := t.TempDir()
	at := func(name string) string { return filepath.Join(outside, name) }
	err := errors.Join(
		os.MkdirAll(at("root/a/b"), 0o755), os.WriteFile(at("root/a/b/file"), []byte("inside"), 0o644), os.WriteFile(at("other"), []byte("outside"), 0o644),
		os.Symlink("b", at("root/a/near")), os.Symlink("..", at("root/up")), os.Symlink(at("other"), at("root/absolute")), os.Symlink("loop", at("root/loop")),
	)
	if err != nil {
		t.Fatal(err)
	}
	root, err := os.OpenRoot(at("root"))
	if err != nil {
		t.Fatal(err)
	}
	files, closeFiles := confine(root)
	answer := func(files fs.FS, name string) string {
		text, readErr := fs.ReadFile(files, name)
		entries, listErr := fs.ReadDir(files, name)
		link, _ := fs.ReadLink(files, name)
		return fmt.Sprint(string(text), errors.Unwrap(readErr), entries, errors.Unwrap(listErr), link)
	}
	for _, name := range []string{".", "a", "a/b/file", "a/near", "a/near/file", "up", "up/other", "absolute", "loop", "missing", "../other", "a/../a", at("other"), ""} {
		if got, want := answer(files, name), answer(root.FS(), name); got != want {
			t.Errorf("%q gave %s, want %s", name, got, want)
		}
	}
	if err := closeFiles(); err != nil {
		t.Fatal(err)
	}
	if _, err := files.Open("a/b/file"); !errors.Is(err, fs.ErrClosed) {
		t.Errorf("opening after Close gave %v", err)
	}
}
