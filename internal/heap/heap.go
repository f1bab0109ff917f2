// Package heap fits Go's memory management to a scan, which makes many small
// values quickly and keeps most of them until it ends.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

const (
	// room is how large the heap may grow before garbage is sought. Most scans
	// end below it, and never pay for a collection.
	room = 256 << 20
	// The runtime's least heap goal is 4 MB for each 100 percent.
	firstPercent = room / (4 << 20) * 100
	scanPercent  = 60
	// editorPercent is the headroom of a process that keeps its scan. Each collection marks all of that, and slows the edits that meet it.
	editorPercent = 300
	// A virtual machine may have handed its free huge pages back to its host, and then each costs several times
	// what small pages do. So a scan asks for few, and an editor, which uses each again and again, for its whole heap.
	scanBlocks, editorBlocks = 1, 5
)

var leastPercent atomic.Int32

// ForEditor trades memory for fewer collections.
func ForEditor() {
	if !userTuned() {
		leastPercent.Store(editorPercent)
		preferHugePages(editorBlocks)
	}
}

func userTuned() bool { return os.Getenv("GOGC") != "" }

// Tune is for the start of a process. It yields to a GOGC that the user has set.
func Tune() {
	if userTuned() {
		return
	}
	debug.SetGCPercent(firstPercent)
	preferHugePages(scanBlocks)
	afterCollection()
}

// afterCollection keeps the heap's goal at room until the live data needs more.
func afterCollection() {
	runtime.AddCleanup(new([64]byte), func(struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		percent := int(room*100/max(live[0].Value.Uint64(), 1<<20)) - 100
		debug.SetGCPercent(min(max(percent, scanPercent, int(leastPercent.Load())), firstPercent))
		afterCollection()
	}, struct{}{})
}
