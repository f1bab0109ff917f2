package heap

import (
	"runtime"
	"syscall"
)

// preferHugePages asks for 2 MB pages under the next bytes of heap, since a fault
// for each 4 kB costs more than filling them. Go offers no such setting, so a
// block is taken untouched, advised, and given back for reuse.
func preferHugePages(bytes int) {
	_ = syscall.Madvise(make([]byte, bytes), syscall.MADV_HUGEPAGE) // Only advice: a refusal costs speed alone.
	// On one thread, collecting an empty heap does not wait for others.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	runtime.GC()
}
