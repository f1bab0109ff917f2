package heap

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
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

func TestTheAdvisedRangeIsOneWholeStack(t *testing.T) {
	if _, err := os.Stat("/sys/kernel/mm/transparent_hugepage"); err != nil {
		t.Skip("this kernel has no huge pages:", err)
	}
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
