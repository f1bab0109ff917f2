package handlers

import (
	"strings"

	"toolvet/extract/internal/eval"
	"toolvet/extract/model"
	"toolvet/internal/facts"
)

func classifyJavaScript(s site) (sink, bool) {
	if callee, ok := s.Callee.(*eval.Unknown); ok && callee.Call != nil && lastName(callee.Call) == "promisify" {
		s.path = s.pathOf(callee.Call.Arg(0, ""))
		s.name = s.path[strings.LastIndexByte(s.path, '.')+1:]
	}
	if s.path == "" {
		return sink{}, false
	}
	for _, classify := range [...]func(site) (sink, bool){nodeStdout, nodeProcess, nodeFile, nodeNetwork} {
		if found, ok := classify(s); ok {
			found.API = strings.ReplaceAll(s.path, "()", "")
			return found, true
		}
	}
	return sink{}, false
}

// option reads a key of the options object among a call's arguments. It is nil
// where the key is known to be absent.
func (s site) option(first int, key string) eval.Value {
	for _, argument := range s.Args[min(first, len(s.Args)):] {
		switch options := s.w.m.Plain(argument).(type) {
		case *eval.Record, *eval.Choice:
			if v := s.w.m.Get(options, key); !eval.IsNull(v) {
				return v
			}
		case *eval.Unknown:
			return options
		}
	}
	return nil
}

func nodeStdout(s site) (sink, bool) {
	logger := sinkOf(model.Stdout, model.Writes, nil)
	switch {
	case s.is("console.log", "console.info", "console.debug", "console.table", "console.dir", "process.stdout.write"):
		return sinkOf(model.Stdout, model.Writes, s.Arg(0, "")), true
	case s.is("dotenv.config"):
		version := s.w.registry.Version("dotenv", s.Span)
		return logger, version != "" && facts.Major(version) >= 17 && s.option(0, "quiet") == nil
	case s.is("pino", "pino.pino"):
		_, hasOptions := s.w.m.Plain(s.Arg(0, "")).(*eval.Record)
		return logger, len(s.Args) == 0 || (len(s.Args) == 1 && hasOptions && s.option(0, "transport") == nil && s.option(0, "enabled") == nil)
	case s.is("winston.transports.Console"):
		return logger, s.option(0, "stderrLevels") == nil && s.option(0, "silent") == nil && s.option(0, "log") == nil
	}
	return logger, false
}

func nodeProcess(s site) (sink, bool) {
	found := sinkOf(model.Process, model.UnknownChange, s.Arg(0, ""))
	if !s.from("child_process", "execa") || strings.Contains(s.path, "(") {
		return found, false
	}
	m := s.w.m
	switch words := append([]eval.Value{s.Arg(0, "")}, elementsOf(m, s.Arg(1, ""))...); {
	case s.named("exec", "execSync"):
		found.Kind = model.Shell
	case !s.named("spawn", "spawnSync", "execFile", "execFileSync", "fork", "execa", "execaSync"):
		return found, false
	case shellScript(m, words) != nil:
		found.Kind, found.subject = model.Shell, shellScript(m, words)
	default:
		if found.subject = m.NewList(s.Span, words...); s.isTrue(s.option(1, "shell")) {
			found.Kind = model.Shell
		}
	}
	stdio := s.option(1, "stdio")
	if streams := elementsOf(m, stdio); len(streams) > 0 {
		stdio = streams[0]
	}
	input, _ := m.AsString(stdio)
	found.InheritsStdin = input == "inherit"
	// A spawned process is not waited for by the call itself.
	found.NoTimeout = !s.named("spawn", "fork") && s.option(1, "timeout") == nil && s.option(1, "signal") == nil
	return found, true
}

func nodeFile(s site) (sink, bool) {
	if !s.from("fs", "fs-extra") || strings.Contains(s.path, "(") {
		return sink{}, false
	}
	switch strings.TrimSuffix(s.name, "Sync") {
	case "readFile", "readdir", "createReadStream", "readJson":
		return sinkOf(model.FileRead, model.Reads, s.Arg(0, "")), true
	case "writeFile", "appendFile", "createWriteStream", "writeJson", "outputFile", "truncate":
		return sinkOf(model.FileWrite, model.Writes, s.Arg(0, "")), true
	case "rename", "copyFile", "cp", "copy", "move":
		return sinkOf(model.FileWrite, model.Writes, s.Arg(1, "")), true
	case "unlink", "rm", "rmdir", "remove", "emptyDir":
		return sinkOf(model.FileWrite, model.Deletes, s.Arg(0, "")), true
	}
	return sink{}, false
}

func nodeNetwork(s site) (sink, bool) {
	found := sinkOf(model.Network, changeByMethod(s.name), s.Arg(0, ""))
	byOption := func(first int) model.Change {
		if s.option(first, "method") == nil {
			return model.Reads
		}
		method, _ := s.w.m.AsString(s.option(first, "method"))
		return changeByMethod(method)
	}
	switch {
	case s.is("fetch", "globalThis.fetch", "node-fetch", "cross-fetch", "undici.fetch", "undici.request"):
		found.Change, found.NoTimeout = byOption(1), s.option(1, "signal") == nil && s.option(1, "timeout") == nil
	case s.is("axios", "axios.request", "axios.create()", "axios.create().request", "http.request", "https.request"):
		found.Change = byOption(0)
	case s.from("axios", "got", "ky", "superagent", "http", "https") && s.named("get", "post", "put", "patch", "delete", "head") && isClientCall(s.path):
		if s.from("axios") {
			create := s.origin("create")
			hasDefault := create != nil && (site{Call: create, w: s.w}).option(0, "timeout") != nil
			found.NoTimeout = !hasDefault && s.option(1, "timeout") == nil && s.option(1, "signal") == nil
		}
	case s.from("@octokit", "octokit", "googleapis", "openai", "@anthropic-ai", "@aws-sdk", "@slack", "@notionhq", "@supabase", "mongodb", "redis", "ioredis") &&
		strings.Contains(s.path, "()."):
		found.Change, found.subject = model.UnknownChange, nil
	default:
		return found, false
	}
	return found, true
}
