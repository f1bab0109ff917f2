// Command listtools starts a fixture server on stdio and saves its answer to tools/list.
//
//	listtools OUT.json COMMAND [ARG...]
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
)

type object = map[string]any

func main() {
	if len(os.Args) < 3 {
		fmt.Fprintln(os.Stderr, "usage: listtools OUT.json COMMAND [ARG...]")
		os.Exit(2)
	}
	if err := save(os.Args[1], os.Args[2:]); err != nil {
		fmt.Fprintln(os.Stderr, "listtools:", err)
		os.Exit(1)
	}
}

func save(path string, command []string) error {
	tools, err := ask(command)
	if err != nil {
		return err
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(object{"tools": tools}); err != nil {
		return err
	}
	return os.WriteFile(path, out.Bytes(), 0o644)
}

// ask runs the server until it has listed its tools.
func ask(command []string) ([]json.RawMessage, error) {
	ctx, stop := context.WithTimeout(context.Background(), 3*time.Minute)
	defer stop()
	var log bytes.Buffer
	server := exec.CommandContext(ctx, command[0], command[1:]...)
	server.Stderr, server.WaitDelay = &log, time.Second
	in, inErr := server.StdinPipe()
	out, outErr := server.StdoutPipe()
	if err := errors.Join(inErr, outErr, server.Start()); err != nil {
		return nil, err
	}
	tools, err := (&session{in: in, out: json.NewDecoder(out)}).list()
	stop()
	_ = server.Wait() // It was stopped, so its status says nothing.
	if err != nil {
		return nil, fmt.Errorf("%w\n%s", err, &log)
	}
	return tools, nil
}

type session struct {
	in     io.Writer
	out    *json.Decoder
	lastID int
}

type page struct {
	Tools      []json.RawMessage
	NextCursor string
}

func (s *session) list() ([]json.RawMessage, error) {
	client := object{"name": "listtools", "version": "1"}
	var err error
	// Some SDKs refuse a revision that they do not know, where the rest answer with their own.
	for _, revision := range []string{"2025-11-25", "2025-03-26"} {
		if _, err = s.call("initialize", object{"protocolVersion": revision, "capabilities": object{}, "clientInfo": client}); err == nil {
			break
		}
	}
	if err != nil {
		return nil, err
	}
	if err := s.send(object{"method": "notifications/initialized"}); err != nil {
		return nil, err
	}
	tools, params := []json.RawMessage{}, object{}
	for {
		result, err := s.call("tools/list", params)
		tools = append(tools, result.Tools...)
		if err != nil || result.NextCursor == "" {
			return tools, err
		}
		params["cursor"] = result.NextCursor
	}
}

func (s *session) send(message object) error {
	message["jsonrpc"] = "2.0"
	return json.NewEncoder(s.in).Encode(message)
}

func (s *session) call(method string, params object) (page, error) {
	s.lastID++
	if err := s.send(object{"id": s.lastID, "method": method, "params": params}); err != nil {
		return page{}, fmt.Errorf("%s: %w", method, err)
	}
	for {
		var reply struct {
			Method string
			Result page
			Error  json.RawMessage
		}
		switch err := s.out.Decode(&reply); {
		case err != nil:
			return page{}, fmt.Errorf("%s: %w", method, err)
		case reply.Error != nil:
			return page{}, fmt.Errorf("%s: %s", method, reply.Error)
		case reply.Method == "":
			return reply.Result, nil
		}
	}
}
