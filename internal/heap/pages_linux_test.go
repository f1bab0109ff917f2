package heap

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"unsafe"
)

// flagsAt gives the kernel's flags for the mapping that holds an address.
func flagsAt(t *testing.T, address uintptr) []string {
	t.Helper()
	maps, err := os.ReadFile("/proc/self/smaps")
	if err != nil {
		t.Skip("this system does not list its mappings:", err)
	}
	holds := false
	for line := range strings.Lines(string(maps)) {
		var start, end uintptr
		if _, err := fmt.Sscanf(line, "%x-%x ", &start, &end); err == nil {
			holds = start <= address && address < end
		} else if flags, ok := strings.CutPrefix(line, "VmFlags:"); ok && holds {
			return strings.Fields(flags)
		}
	}
	return nil
}

func needHugePages(t *testing.T) {
	t.Helper()
	if _, err := os.Stat("/sys/kernel/mm/transparent_hugepage"); err != nil {
		t.Skip("this kernel has no huge pages:", err)
	}
}

func TestTheAdvisedRangeIsOneWholeStack(t *testing.T) {
	needHugePages(t)
	// A collection would shrink the stack.
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	start, end := adviseOwnStack()
	var stats runtime.MemStats
	if runtime.ReadMemStats(&stats); stats.StackInuse < hugeRoom || stats.StackInuse >= 2*hugeRoom {
		t.Errorf("stacks take %d MB, want just over %d", stats.StackInuse>>20, hugeRoom>>20)
	}
	for _, address := range []uintptr{start + 1<<20, end - 1} {
		if flags := flagsAt(t, address); !slices.Contains(flags, "hg") {
			t.Errorf("the mapping at %#x has the flags %v, want hg among them", address, flags)
		}
	}
}

func TestTheHeapGrowsIntoEachAdvisedBlock(t *testing.T) {
	needHugePages(t)
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	const blocks, piece = 3, hugeRoom / 4
	preferHugePages(blocks)
	advised := 0
	for range 2 * blocks * hugeRoom / piece {
		if room := make([]byte, piece); slices.Contains(flagsAt(t, uintptr(unsafe.Pointer(&room[piece/2]))), "hg") {
			advised += piece
		}
	}
	if advised <= (blocks-1)*hugeRoom {
		t.Errorf("%d MB of the heap are advised, want about %d", advised>>20, blocks*hugeRoom>>20)
	}
}
