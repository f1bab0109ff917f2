//go:build !linux || android

package scan

import (
	"io/fs"
	"os"
)

// confine gives a root's files, and what closes them.
func confine(root *os.Root) (fs.FS, func() error) { return root.FS(), root.Close }
