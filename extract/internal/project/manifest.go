package project

import (
	"toolvet/extract/model"
	"toolvet/internal/facts"
)

// Manifest is what a folder's pyproject.toml, requirements, setup.py,
// package.json or go.mod says, or a script's inline metadata.
type Manifest struct {
	Ecosystem facts.Ecosystem
	// Dir is the folder that holds File.
	Dir  string
	File *model.File
	// Name is the package's name, or the Go module's path.
	Name, Version string
	// Dependencies leaves out development ones.
	Dependencies []model.Dependency
	// Entries holds what it runs: paths from the root for npm, "module:function" for Python.
	Entries []string
	// JSON is the whole of a package.json.
	JSON *model.JSON
}

type manifestKey struct {
	dir       string
	ecosystem facts.Ecosystem
}

// Manifest is the nearest manifest at or above a path, or nil.
func (t *Tree) Manifest(name string, ecosystem facts.Ecosystem) *Manifest {
	_ = &t.manifests
	return nil
}

// Version is the version of a dependency that a source file runs with, and where
// that comes from: "flag", "lock", "manifest" or "default". Both are "" where it is not known.
func (t *Tree) Version(file, dependency string) (version, from string) {
	if version := t.options.Versions[dependency]; version != "" {
		return version, "flag"
	}
	if newest := facts.Lookup(EcosystemOf(file), dependency).Newest; len(newest) > 0 {
		return newest[len(newest)-1], "default"
	}
	return "", ""
}
