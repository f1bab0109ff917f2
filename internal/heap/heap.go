// Package heap fits Go's memory management to a scan, which makes many small
// values quickly and keeps most of them until it ends.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
)

// firstCollection is how large the heap grows before garbage is first sought.
// Most scans end below it, and never pay for a collection.
const firstCollection = 96 << 20

// Tune is for the start of a short-lived process. It yields to a GOGC that the user has set.
func Tune() {
	if os.Getenv("GOGC") != "" {
		return
	}
	usual := debug.SetGCPercent(-1)
	preferHugePages(firstCollection)
	// The runtime's least heap goal is 4 MB for each 100 percent.
	debug.SetGCPercent(firstCollection / (4 << 20) * 100)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
