//go:build unix

package lsp

import (
	"flag"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"toolvet/internal/heap"
)

var compare = flag.Int("compare", 9, "hold every Nth edit of a benchmark against a full scan; an odd number takes in undoing too")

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
		text := "from pydantic import Field\n\nfrom app import fetch, mcp\n\nPAGE = 20\n"
		for tool := range tools {
			text += strings.ReplaceAll(`

@mcp.tool()
def list_KIND(owner: str, limit: int = Field(20, description="The most records to give.")) -> list[dict]:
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

// startTyping has no debounce, and no full scan but for the edits that need one, which it counts.
func startTyping(t testing.TB, folder string) (typing *typist, scans *atomic.Int32) {
	root, result := scanFolder(t, folder)
	scans = new(atomic.Int32)
	e := connect(t, root, Options{Confirm: time.Hour, scanned: func() { scans.Add(1) }})
	e.target, _ = within(root, realPath(folder))
	typing = newTypist(e.initialize(modernClient, e.target), result)
	e.lenses(typing.pick("registration").name)
	scans.Store(0)
	return typing, scans
}

func benchmarkFolder(b *testing.B) string {
	if *folder != "" {
		return *folder
	}
	return project(b, generatedServer(30, 10))
}

// processorTime counts all threads: the server's, the collector's and this client's.
func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only on a bad argument.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkEdit times an edit from its notification until the client has decoded every diagnostic that it changed.
// A sample of the edits, which pile up with no scan to confirm them, is held against a new session.
func BenchmarkEdit(b *testing.B) {
	// As `toolvet lsp` does.
	heap.Tune()
	heap.ForEditor()
	kinds := []string{"all"}
	for _, kind := range editKinds {
		kinds = append(kinds, kind.name)
	}
	for _, kind := range kinds {
		b.Run(kind, func(b *testing.B) {
			typing, scans := startTyping(b, benchmarkFolder(b))
			var wall, processor []time.Duration
			var sample agreement
			for b.Loop() {
				next := kind
				if kind == "all" {
					// Each kind gets two edits in turn: most are an edit and its undoing.
					next = editKinds[len(wall)/2%len(editKinds)].name
				}
				began, used := time.Now(), processorTime()
				typing.await(typing.do(next))
				wall, processor = append(wall, time.Since(began)), append(processor, processorTime()-used)
				if *compare > 0 && len(wall)%*compare == 0 {
					sample.add(b, typing.shown, typing.cold())
					runtime.GC() // The new session's garbage is no part of the next edit.
				}
			}
			for clock, times := range map[string][]time.Duration{"wall": wall, "cpu": processor} {
				slices.Sort(times)
				for _, percentile := range []int{50, 95} {
					b.ReportMetric(times[(len(times)*percentile-1)/100].Seconds()*1000, fmt.Sprintf("p%d-%s-ms", percentile, clock))
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(100*float64(scans.Load())/float64(len(wall)), "%-full-scan")
			b.ReportMetric(float64(sample.compared), "compared")
			b.ReportMetric(float64(sample.differed), "differed")
			b.ReportMetric(float64(sample.extra), "with-extra")
			b.ReportMetric(float64(sample.missing), "with-missing")
		})
	}
}

// agreement counts the edits that were compared with a full scan, those after which anything
// differed, and those after which a rule marked a place too many or too few.
type agreement struct{ compared, differed, extra, missing int }

func (a *agreement) add(b *testing.B, session, cold map[string]publishParams) {
	a.compared++
	if found := differences(session, cold, inFull); len(found) > 0 {
		if a.differed++; testing.Verbose() {
			slices.SortFunc(found, func(a, b string) int { return strings.Compare(a[2:], b[2:]) })
			b.Logf("%d differences:\n%s", len(found), strings.Join(found[:min(len(found), 10)], "\n"))
		}
	}
	marks := differences(session, cold, func(d diagnostic) string { return fmt.Sprint(d.Range, d.Code) })
	if testing.Verbose() && len(marks) > 0 {
		b.Logf("marks:\n%s", strings.Join(marks[:min(len(marks), 10)], "\n"))
	}
	for sign, count := range map[byte]*int{'+': &a.extra, '-': &a.missing} {
		if slices.ContainsFunc(marks, func(mark string) bool { return mark[0] == sign }) {
			*count++
		}
	}
}

func liveMegabytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / (1 << 20)
}

// heapOverEdits gives the live heap after each 200 of 1,000 edits of all kinds.
func heapOverEdits(typing *typist) (megabytes []float64) {
	for edit := 1; edit <= 1000; edit++ {
		kind := editKinds[typing.count%len(editKinds)].name
		if typing.await(typing.do(kind)); edit%200 == 0 {
			megabytes = append(megabytes, liveMegabytes())
		}
	}
	return megabytes
}

func BenchmarkMemory(b *testing.B) {
	typing, _ := startTyping(b, benchmarkFolder(b))
	for b.Loop() {
		for i, size := range heapOverEdits(typing) {
			b.ReportMetric(size, fmt.Sprintf("MB-at-%04d", (i+1)*200))
		}
	}
}

func TestMemoryIsFlatOverAThousandEdits(t *testing.T) {
	typing, _ := startTyping(t, project(t, generatedServer(2, 5)))
	if sizes := heapOverEdits(typing); sizes[len(sizes)-1] > sizes[0]+1 {
		t.Errorf("the live heap grows, in MB: %.1f", sizes)
	}
	if found := differences(typing.shown, typing.cold(), inFull); len(found) > 0 {
		t.Errorf("+ only after the edits, - only in a new session:\n%s", strings.Join(found, "\n"))
	}
}

func TestEachKindOfEditIsAnsweredWithoutAScan(t *testing.T) {
	typing, scans := startTyping(t, project(t, generatedServer(30, 10)))
	for _, kind := range editKinds {
		typing.await(typing.do(kind.name))
		marks := func(d diagnostic) string { return fmt.Sprint(d.Range, d.Code) }
		if found := differences(typing.shown, typing.cold(), marks); len(found) > 0 || scans.Load() > 0 {
			t.Fatalf("%s took %d scans. + only after the edit, - only in a new session:\n%s", kind.name, scans.Load(), strings.Join(found, "\n"))
		}
		if typing.undo != nil {
			typing.await(typing.do(kind.name))
		}
	}
}
