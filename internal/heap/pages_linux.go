package heap

import (
	"runtime"
	"syscall"
	"unsafe"
)

// hugeRoom is the size of a block of heap in huge pages. It is a power of two.
const hugeRoom = 128 << 20

// preferHugePages asks for 2 MB pages under the next blocks of heap, since a fault for each 4 kB
// costs more than filling them. Go offers no such setting, so a block is taken untouched, advised,
// and given back. The block is a goroutine's stack, the only kind that is freed without a collection.
func preferHugePages(blocks int) {
	if blocks == 0 {
		return
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		adviseOwnStack()
		preferHugePages(blocks - 1) // While this block is held, the next is another.
	}()
	<-done
	runtime.Gosched()
}

// adviseOwnStack grows the stack to hugeRoom, and gives the range that it advised.
func adviseOwnStack() (start, end uintptr) {
	enlargeStack(false)
	var nearTop byte
	end = uintptr(unsafe.Pointer(&nearTop)) &^ uintptr(syscall.Getpagesize()-1)
	// Only advice: a refusal, or a stack of another size, costs speed alone.
	_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, end-hugeRoom, hugeRoom, syscall.MADV_HUGEPAGE)
	return end - hugeRoom, end
}

// enlargeStack reserves room for the results of a call that it does not make. Stacks double, so just over half is enough.
//
//go:noinline
func enlargeStack(call bool) {
	if call {
		_ = overHalf()
	}
}

//go:noinline
func overHalf() (block [hugeRoom/2 + 1]byte) { return block }
