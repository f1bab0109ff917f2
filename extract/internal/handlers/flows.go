package handlers

import (
	"slices"
	"strings"

	"toolvet/extract/internal/eval"
	"toolvet/extract/model"
)

// lastName is the name of the function or method that a call names.
func lastName(call *eval.Call) string {
	if callee, ok := call.Callee.(*eval.Unknown); ok && callee.Member != "" {
		return callee.Member
	}
	path := eval.PathOf(call.Callee)
	return path[strings.LastIndexByte(path, '.')+1:]
}

// passage says what a call does to text on its way to a sink.
type passage uint8

const (
	// stops is any call not known to pass text on: its result is not claimed to be the argument.
	stops passage = iota
	passes
	// joins combines it with other text or with a base path.
	joins
	cleans
)

func passageOf(call *eval.Call) passage {
	switch lastName(call) {
	case "str", "String", "string", "toString", "strip", "lstrip", "rstrip", "trim", "TrimSpace", "lower", "upper",
		"toLowerCase", "toUpperCase", "ToLower", "ToUpper", "encode", "decode", "expanduser", "abspath", "realpath",
		"normpath", "normalize", "absolute", "Clean", "Abs", "FromSlash", "text", "get", "split", "with_suffix", "fspath":
		return passes
	case "join", "Join", "joinpath", "resolve", "Path", "PurePath", "format", "Sprintf", "Sprint", "concat":
		return joins
	case "quote", "Quote", "int", "float", "Number", "parseInt", "parseFloat", "Atoi", "ParseInt", "Itoa", "basename", "Base",
		"encodeURIComponent", "QueryEscape", "PathEscape", "escape", "escapeId", "replace", "replaceAll", "ReplaceAll", "sub":
		return cleans
	}
	return stops
}

type flowFinder struct {
	t     *trace
	seen  map[eval.Value]bool
	flows []model.Flow
}

// flowsInto finds the arguments whose text reaches a value.
func (t *trace) flowsInto(v eval.Value) []model.Flow {
	if eval.MarksOf(v)&argumentMarks == 0 {
		return nil
	}
	finder := flowFinder{t: t, seen: map[eval.Value]bool{}}
	finder.follow(v, model.Flow{Whole: true, Leads: true})
	return finder.flows
}

// follow walks from the sink back to the arguments; flow describes the way so far.
func (f *flowFinder) follow(v eval.Value, flow model.Flow) {
	const maxVisits = 400
	if eval.MarksOf(v)&argumentMarks == 0 || f.seen[v] || len(f.seen) > maxVisits {
		return
	}
	f.seen[v] = true
	switch v := f.t.m.Plain(v).(type) {
	case *eval.String:
		flow.Whole = flow.Whole && strings.TrimSpace(v.Text) == "" && len(v.Pieces) == 1
		flow.Steps = step(flow.Steps, v.Span)
		for _, piece := range v.Pieces {
			f.follow(piece.Hole, flow)
			flow.Leads = flow.Leads && piece.Hole == nil && piece.Text == ""
		}
	case *eval.Choice:
		for _, leaf := range f.t.m.Leaves(v) {
			f.follow(leaf.Value, flow)
		}
	case *eval.List:
		flow.Whole = flow.Whole && len(v.Items()) == 1
		for _, item := range v.Items() {
			f.follow(item.Value, flow)
		}
	case *eval.Unknown:
		f.followUnknown(v, flow)
	}
}

func (f *flowFinder) followUnknown(v *eval.Unknown, flow model.Flow) {
	if name, ok := f.t.arguments.names[v]; ok {
		flow.Argument, flow.Steps = name, step(flow.Steps, v.Span)
		flow.Safe = flow.Safe || f.t.isClosedSet(name)
		f.add(flow)
		return
	}
	if v.Call == nil {
		// An element that an argument merely selects is not the argument.
		if isOperator := v.Member == "+" || v.Member == "/" || v.Member == "%"; isOperator || v.From == nil {
			flow.Whole = flow.Whole && !isOperator
			for _, input := range v.Inputs {
				right := flow
				right.Leads = flow.Leads && v.From == nil
				f.follow(input, right)
			}
		}
		flow.Safe = flow.Safe || v.Member == "name" && v.Path != "" || v.Member == "length"
		f.follow(v.From, flow)
		return
	}
	operands := v.Call.Values()
	switch passageOf(v.Call) {
	case stops:
		return
	case passes:
		if lastName(v.Call) == "get" {
			operands = nil
		}
	case joins:
		flow.Whole = flow.Whole && countOperands(v.Call) == 1
		flow.Steps = step(flow.Steps, v.Span)
	case cleans:
		flow.Safe = true
	}
	f.follow(v.Call.This, flow)
	flow.Leads = flow.Leads && countOperands(v.Call) == len(v.Call.Values())
	for _, operand := range operands {
		f.follow(operand, flow)
		flow.Leads = false
	}
}

// countOperands counts what a call joins; a module that holds the function is not among them.
func countOperands(call *eval.Call) int {
	count := len(call.Values())
	if receiver, ok := call.This.(*eval.Unknown); ok && !receiver.IsSymbol() {
		count++
	}
	return count
}

func (f *flowFinder) add(flow model.Flow) {
	position := slices.IndexFunc(f.flows, func(seen model.Flow) bool { return seen.Argument == flow.Argument })
	if position < 0 {
		f.flows = append(f.flows, flow)
	} else if f.flows[position].Safe && !flow.Safe {
		f.flows[position] = flow
	}
}

func step(later []model.Span, at model.Span) []model.Span {
	if !at.IsValid() || slices.Contains(later, at) {
		return later
	}
	return append([]model.Span{at}, later...)
}

// isClosedSet reports an argument whose schema leaves no room for hostile text, or could not be read.
func (t *trace) isClosedSet(name string) bool {
	schema := t.declaration(name).Value
	if schema == nil {
		return t.tool.InputSchema != nil && t.tool.InputSchema.Unread != nil
	}
	free, limited := false, false
	schema.Walk("", func(_ string, part *model.JSON) {
		isLimited := part.Unread != nil || slices.ContainsFunc([]string{"enum", "const", "pattern", "format", "$ref"}, func(key string) bool {
			return part.Get(key) != nil
		})
		switch kind := part.Get("type").Str(); {
		case isLimited || kind == "integer" || kind == "number" || kind == "boolean":
			limited = true
		case kind == "string":
			free = true
		}
	})
	return limited && !free
}
