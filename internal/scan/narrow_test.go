package scan

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"toolvet/analyzers"
)

func sessionOver(t *testing.T, files fstest.MapFS) *session {
	s := &session{T: t, files: files}
	s.result = s.scan(Options{Revisable: true, Cache: &s.cache})
	if tools := len(s.result.Project.Servers[0].Tools); tools != largeTools {
		t.Fatalf("the server has %d tools", tools)
	}
	return s
}

// replacement is an edit to the first place in a file that holds a text.
type replacement struct{ why, file, old, new string }

func (s *session) texts(edit replacement) (before, after string) {
	s.Helper()
	before = string(s.files[edit.file].Data)
	if !strings.Contains(before, edit.old) {
		s.Fatalf("%s does not hold %q", edit.file, edit.old)
	}
	return before, strings.Replace(before, edit.old, edit.new, 1)
}

func (s *session) reviseAndUndo(edits ...replacement) {
	s.Helper()
	for _, edit := range edits {
		s.Log(edit.why)
		if before, after := s.texts(edit); !s.revise(edit.file, after) || !s.revise(edit.file, before) {
			s.Fatalf("%s in %s, or its undoing, was not taken", edit.why, edit.file)
		}
	}
}

// large holds edits to each of the large servers.
var large = map[string]struct {
	files func() fstest.MapFS
	// quick holds those that give a scan's report at once, and slow those that wait for a scan.
	quick, slow, unfinished []replacement
	// shared is a print in the helper of every tool, and mended makes that helper's error a good one.
	shared, mended replacement
}{
	"python": {
		files: largePython,
		quick: []replacement{
			{"a name", "shop/tools/part000.py", `"list_kind007"`, `"list kind"`},
			{"a name that is taken", "shop/tools/part000.py", `"list_kind008"`, `"list_kind003"`},
			{"a new parameter", "shop/tools/part010.py", "list_012(self, ", "list_012(self, api_key: str, "},
			{"a parameter's name", "shop/tools/part010.py", "list_012(self, owner", "list_012(self, user"},
			{"a parameter's type", "shop/tools/part010.py", "list_013(self, owner: Annotated[str", "list_013(self, owner: Annotated[dict"},
			{"a parameter's description", "shop/tools/part020.py", "The id of the owner of kind020.", "Owner"},
			{"a handler after its parameters", "shop/tools/part010.py", `        return fetch("kind012"`, "        print(1)\n" + `        return fetch("kind012"`},
			{"a new tool", "shop/tools/part030.py", "\n\ndef register", "\n    @tool\n    def list_more(self):\n        print(1)\n\n\ndef register"},
			{"a decorator that goes", "shop/tools/part040.py", "    @tool(name=\"list_kind041\")\n", ""},
			{"a print on import", "shop/tools/part050.py", "VERBOSE = 1\n", "VERBOSE = 1\nprint(VERBOSE)\n"},
			{"a print at start-up", "shop/main.py", "    mcp.run()", "    print(1)\n    mcp.run()"},
		},
		slow: []replacement{
			{"what registers every tool", "shop/client.py", `"list_"`, `"get_"`},
			{"the transport", "shop/main.py", "mcp.run()", `mcp.run(transport="http")`},
		},
		unfinished: []replacement{
			{"a parameter", "shop/tools/part010.py", "list_012(self, ", "list_012(self, extra: (, "},
			{"a statement", "shop/client.py", "    return response", "    if path\n    return response"},
			{"a function", "shop/client.py", "def label", "def more(\n\n\ndef label"},
		},
		shared: replacement{"", "shop/client.py", "    response =", "    print(1)\n    response ="},
		mended: replacement{"", "shop/client.py", `"Error"`, `"No such owner exists. Call list_owners to find its id."`},
	},
	"typescript": {
		files: largeTypeScript,
		quick: []replacement{
			{"a name, which loses its hint and its case", "table.ts", `name: "list_kind007"`, `name: "list_other"`},
			{"a name in a set", "table.ts", `"list_kind001", `, ""},
			{"a new parameter", "schemas.ts", "Kind012 = Paged.extend({", "Kind012 = Paged.extend({ api_key: z.string(),"},
			{"a parameter's name", "schemas.ts", "Kind013 = Paged.extend({\n  owner", "Kind013 = Paged.extend({\n  user"},
			{"a parameter's type", "schemas.ts", "Kind014 = Paged.extend({\n  owner: z.string()", "Kind014 = Paged.extend({\n  owner: z.any()"},
			{"a parameter's description", "schemas.ts", "The id of the owner of kind020.", "Owner"},
			{"a new tool", "table.ts", "\n];", "\n  { name: \"more\", inputSchema: { type: \"object\" } },\n];"},
			{"a case", "index.ts", `case "list_kind030":`, `case "list_other":`},
			{"a print at start-up", "index.ts", "  await server", "  console.log(1);\n  await server"},
		},
		slow: []replacement{
			{"the transport", "index.ts", "await server.connect(new StdioServerTransport());", ""},
		},
		unfinished: []replacement{
			{"a parameter", "schemas.ts", "Kind012 = Paged.extend({", "Kind012 = Paged.extend({ extra: z.string("},
			{"a statement", "client.ts", "  const response", "  if (path) {\n  const response"},
			{"a name", "table.ts", `"list_kind007",` + "\n", `"list_kind007,` + "\n"},
		},
		shared: replacement{"", "client.ts", "  const response", "  console.log(1);\n  const response"},
		mended: replacement{"", "client.ts", `"Error"`, `"No such owner exists. Call list_owners to find its id."`},
	},
	"go": {
		files: largeGo,
		quick: []replacement{
			{"a name", "tools.go", `"list_kind007"`, `"list kind"`},
			{"a name that is taken", "tools.go", `"list_kind008"`, `"list_kind003"`},
			{"a new parameter", "tools.go", `"list_kind012",`, `"list_kind012", mcp.WithString("api_key"),`},
			{"a parameter's name", "tools.go", `"owner", mcp.Description("The id of the owner of kind013`, `"user", mcp.Description("The id of the owner of kind013`},
			{"a parameter's type", "tools.go", `String("owner", mcp.Description("The id of the owner of kind014`, `Object("owner", mcp.Description("The id of the owner of kind014`},
			{"a parameter's description", "tools.go", "The id of the owner of kind020.", "Owner"},
			{"a handler after its parameters", "tools.go", "\t\t\treturn load(\"kind012\"", "\t\t\tfmt.Println(1)\n\t\t\treturn load(\"kind012\""},
			{"a tool that goes", "main.go", "\t\tkind030(),\n", ""},
			{"a print at start-up", "main.go", "\tserver.ServeStdio", "\tfmt.Println(1)\n\tserver.ServeStdio"},
		},
		slow: []replacement{
			{"the transport", "main.go", "server.ServeStdio(shop)", `server.NewSSEServer(shop).Start(":80")`},
		},
		unfinished: []replacement{
			{"a parameter", "tools.go", `"list_kind012",`, `"list_kind012", mcp.WithString(`},
			{"a statement", "client.go", "\tresponse, err", "\tif path {\n\tresponse, err"},
		},
		shared: replacement{"", "client.go", "\tresponse, err", "\tfmt.Println(1)\n\tresponse, err"},
		mended: replacement{"", "client.go", `"Error"`, `"No such owner exists. Call list_owners to find its id."`},
	},
}

// Each edit is undone, and all pile up in one result.
func TestANarrowRunGivesAColdScansReport(t *testing.T) {
	for language, server := range large {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			sessionOver(t, server.files()).reviseAndUndo(server.quick...)
		})
	}
}

func TestEachOfTwoServersIsRevisedWithoutTheOther(t *testing.T) {
	files := largeTypeScript()
	files["side.ts"] = &fstest.MapFile{Data: []byte(`import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const server = new McpServer({ name: "side", version: "1.0.0" });
server.tool("read_note", "Read a note.", { id: z.string() }, async ({ id }) => ({ content: [{ type: "text", text: id }] }));
server.tool("count_notes", "Count the notes.", {}, async () => ({ content: [{ type: "text", text: "0" }] }));
await server.connect(new StdioServerTransport());
`)}
	s := sessionOver(t, files)
	if servers := len(s.result.Project.Servers); servers != 2 {
		t.Fatalf("found %d servers", servers)
	}
	s.reviseAndUndo(append([]replacement{
		{"a name", "side.ts", `"read_note"`, `"read note"`},
		{"a parameter's type", "side.ts", "z.string()", "z.any()"},
		{"a print at start-up", "side.ts", "await server", "console.log(1);\nawait server"},
		{"a constant in a file that only declares", "client.ts", "export function label", "const LIMIT = 1;\nexport function label"},
		{"a print in such a file", "client.ts", "export function label", "console.log(1);\nexport function label"},
	}, large["typescript"].quick...)...)
}

func TestANarrowRunStillComesToWhatOnlyALifespanOrAnotherToolsModuleRuns(t *testing.T) {
	files := largePython()
	s := &session{T: t, files: files}
	for _, edit := range []replacement{
		{"", "shop/main.py", `label("shop"))`, `label("shop"), lifespan=lifespan)`},
		{"", "shop/main.py", "from shop import tools\n", "from shop import tools\nfrom shop.life import lifespan\n"},
		{"", "shop/tools/part050.py", "VERBOSE = 1\n", "try:\n    import shop.extra\nexcept ImportError:\n    pass\n"},
		// A module that is asked for a member by name must run, though no wanted tool is in it.
		{"", "shop/main.py", "        for name in dir(module):", "        if found.name == \"part010\" and not hasattr(module, \"Tools\"):\n            raise SystemExit\n        for name in dir(module):"},
	} {
		_, after := s.texts(edit)
		files[edit.file] = &fstest.MapFile{Data: []byte(after)}
	}
	maps.Copy(files, filesOf(map[string]string{
		"shop/extra.py": "LIMIT = 1\n\n\ndef note(late):\n    return late\n\n\nnote(False)\n",
		"shop/cache.py": "SIZE = 1\n\n\ndef warm():\n    if SIZE > 1:\n        print(SIZE)\n    return SIZE\n",
		"shop/life.py": `from contextlib import asynccontextmanager


@asynccontextmanager
async def lifespan(server):
    from shop.cache import warm
    from shop.extra import note
    note(True)
    warm()
    yield
`,
	}))
	s = sessionOver(t, files)
	s.reviseAndUndo(
		replacement{"a print in the lifespan", "shop/life.py", "    warm()", "    print(1)\n    warm()"},
		replacement{"a print in what it calls", "shop/cache.py", "    return", "    print(1)\n    return"},
		replacement{"a print that only its call comes to", "shop/extra.py", "    return", "    if late:\n        print(1)\n    return"},
		replacement{"a print in what a tool's module imports", "shop/extra.py", "LIMIT = 1\n", "LIMIT = 1\nprint(1)\n"},
		replacement{"a print before the lifespan", "shop/client.py", "\n\n\ndef label", "\nprint(1)\n\n\ndef label"},
		large["python"].quick[0],
	)
	if _, after := s.texts(replacement{"", "shop/cache.py", "SIZE = 1", "SIZE = 2"}); !s.revise("shop/cache.py", after) {
		t.Error("a constant that only the lifespan reads was not taken")
	}
}

func TestHalfTypedCodeIsToldWithinALongSwitch(t *testing.T) {
	source := `import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema } from "@modelcontextprotocol/sdk/types.js";

new Server({ name: "shop", version: "1.0.0" }).setRequestHandler(CallToolRequestSchema, async (request) => {
  switch (request.params.name) {
` + repeat(0, 400, `    case "list_kindNN": {
      const text = "The records of kindNN.";
      return { content: [{ type: "text", text }] };
    }
`) + "  }\n});\n"
	s := &session{T: t, files: filesOf(map[string]string{"index.ts": source})}
	s.result = s.scan(Options{Revisable: true})
	const line = `      const text = "The records of kind200`
	for typed, broken := range map[string]bool{"if (request) {": true, "fetch(1,": true, "fetch(1);": false} {
		if _, unfinished := s.result.Revise("index.ts", strings.Replace(source, line, "      "+typed+"\n"+line, 1)); unfinished != broken {
			t.Errorf("after %s, unfinished is %v", typed, unfinished)
		}
	}
}

func TestARefusedEditChangesNothing(t *testing.T) {
	for language, server := range large {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			s := sessionOver(t, server.files())
			for i, edit := range slices.Concat(server.slow, server.unfinished) {
				_, after := s.texts(edit)
				if taken, unfinished := s.result.Revise(edit.file, after); taken || unfinished != (i >= len(server.slow)) {
					t.Fatalf("%s: taken is %v, and unfinished %v", edit.why, taken, unfinished)
				}
			}
			if _, after := s.texts(server.quick[0]); !s.revise(server.quick[0].file, after) {
				t.Error("a later edit was not taken")
			}
		})
	}
}

func TestASharedHelperIsFollowedForSomeOfItsCallers(t *testing.T) {
	for language, server := range large {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			s := sessionOver(t, server.files())
			count := func(edit replacement, text, rule string) int {
				if taken, _ := s.result.Revise(edit.file, text); !taken {
					t.Fatalf("the edit was not taken:\n%s", text)
				}
				return len(slices.DeleteFunc(slices.Clone(s.result.Findings), func(f analyzers.Finding) bool { return f.Rule != rule }))
			}
			before, after := s.texts(server.shared)
			if writes := count(server.shared, after, "stdout-write"); writes == 0 || writes == largeTools {
				t.Errorf("%d tools write to stdout", writes)
			}
			if writes := count(server.shared, before, "stdout-write"); writes > 0 {
				t.Errorf("%d tools still write to stdout", writes)
			}
			// What the followed tools lose, the others lose too, until it comes back.
			before, after = s.texts(server.mended)
			if errors := count(server.mended, after, "missing-error-guidance"); errors > 0 {
				t.Errorf("%d tools still give no guidance", errors)
			}
			if errors := count(server.mended, before, "missing-error-guidance"); errors == 0 {
				t.Error("every tool gives guidance")
			}
		})
	}
}

func TestASharedParameterIsReadForSomeOfItsTools(t *testing.T) {
	s := sessionOver(t, largeTypeScript())
	_, after := s.texts(replacement{"", "schemas.ts", `"Cursor"`, `"Where the last page ended, as its answer gave it."`})
	if taken, _ := s.result.Revise("schemas.ts", after); !taken {
		t.Fatal("the edit was not taken")
	}
	if at := slices.IndexFunc(s.result.Findings, func(f analyzers.Finding) bool { return f.Rule == "weak-parameter-description" }); at >= 0 {
		t.Errorf("%s", s.result.Findings[at].Message)
	}
}
