//go:build unix

package lsp

import (
	"flag"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

var folder = flag.String("folder", "", "the server to edit in benchmarks, which write nothing to it; the default is a generated one")

// generatedServer has many tools, spread over files, whose handlers share a helper.
func generatedServer(files, tools int) map[string]string {
	all := map[string]string{
		"pyproject.toml": "[project]\nname = \"shop\"\nversion = \"1.0.0\"\ndependencies = [\"mcp>=1.28,<2\", \"httpx<1\"]\n",
		"app.py": `import httpx
from mcp.server.fastmcp import FastMCP

mcp = FastMCP("shop")


def fetch(path, **query):
    response = httpx.get("http://localhost/" + path, params=query, timeout=5)
    if response.status_code == 404:
        raise ValueError(f"Nothing is at {path}. List the records first.")
    return response.json()
`,
	}
	for file := range files {
		text := "from app import fetch, mcp\n"
		for tool := range tools {
			text += strings.ReplaceAll(`

@mcp.tool()
def list_KIND(owner: str, limit: int = 20) -> list[dict]:
    """List the records of KIND that an owner has, newest first.

    Args:
        owner: The id of the owner.
    """
    if limit > 100:
        raise ValueError("limit is at most 100")
    try:
        records = fetch("KIND", owner=owner, limit=limit)
    except OSError as error:
        return [{"error": str(error)}]
    return records
`, "KIND", fmt.Sprintf("kind_%d_%d", file, tool))
		}
		all[fmt.Sprintf("tools_%d.py", file)] = text
		all["main.py"] += fmt.Sprintf("import tools_%d\n", file)
	}
	all["main.py"] += "from app import mcp\n\nif __name__ == \"__main__\":\n    mcp.run()\n"
	return all
}

// startTyping has no debounce, and no full scan but for the edits that need one.
func startTyping(t testing.TB, folder string) *typist {
	root, result := scanFolder(t, folder)
	e := connect(t, root, Options{Confirm: time.Hour})
	e.target, _ = within(root, realPath(folder))
	typing := newTypist(e.initialize(modernClient, e.target), result)
	e.lenses(typing.pick(typing.names).name)
	return typing
}

func benchmarkFolder(b *testing.B) string {
	if *folder != "" {
		return *folder
	}
	return project(b, generatedServer(20, 10))
}

// processorTime counts all threads: the server's, the collector's and this client's.
func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only on a bad argument.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkEdit times an edit from its notification until the client has decoded
// every diagnostic that it changed. At the end it counts the diagnostics in which
// the session differs from a new one over the same buffers.
func BenchmarkEdit(b *testing.B) {
	for _, kind := range []string{"description", "handler", "comment", "name"} {
		b.Run(kind, func(b *testing.B) {
			typing := startTyping(b, benchmarkFolder(b))
			var wall, processor []time.Duration
			for b.Loop() {
				began, used := time.Now(), processorTime()
				typing.await(typing.do(kind))
				wall, processor = append(wall, time.Since(began)), append(processor, processorTime()-used)
			}
			for clock, times := range map[string][]time.Duration{"wall": wall, "cpu": processor} {
				slices.Sort(times)
				for _, percentile := range []int{50, 95} {
					b.ReportMetric(times[(len(times)*percentile-1)/100].Seconds()*1000, fmt.Sprintf("p%d-%s-ms", percentile, clock))
				}
			}
			under, _ := slices.BinarySearch(wall, 100*time.Millisecond)
			b.ReportMetric(float64(100*under)/float64(len(wall)), "%-under-100ms")
			b.ReportMetric(float64(len(typing.differences())), "differences")
		})
	}
}

func liveMegabytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / (1 << 20)
}

// heapOverEdits gives the live heap after each 200 of 1,000 edits, a few of which take a full scan.
func heapOverEdits(typing *typist) (megabytes []float64) {
	kinds := []string{"description", "handler", "comment"}
	for edit := 1; edit <= 1000; edit++ {
		kind := kinds[edit/2%len(kinds)]
		if edit%200 == 100 || edit%200 == 101 {
			kind = "name"
		}
		if typing.await(typing.do(kind)); edit%200 == 0 {
			megabytes = append(megabytes, liveMegabytes())
		}
	}
	return megabytes
}

func BenchmarkMemory(b *testing.B) {
	typing := startTyping(b, benchmarkFolder(b))
	for b.Loop() {
		for i, size := range heapOverEdits(typing) {
			b.ReportMetric(size, fmt.Sprintf("MB-at-%04d", (i+1)*200))
		}
	}
}

func TestMemoryIsFlatOverAThousandEdits(t *testing.T) {
	typing := startTyping(t, project(t, generatedServer(2, 5)))
	if sizes := heapOverEdits(typing); sizes[len(sizes)-1] > sizes[0]+1 {
		t.Errorf("the live heap grows, in MB: %.1f", sizes)
	}
	if found := typing.differences(); len(found) > 0 {
		t.Errorf("+ only after the edits, - only in a new session:\n%s", strings.Join(found, "\n"))
	}
}
