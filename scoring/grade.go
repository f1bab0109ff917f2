package scoring

import (
	"toolvet/analyzers"
	"toolvet/extract/model"
)

// Grade scores a server. It takes every finding of analyzers.Run, before any
// is suppressed or has its severity changed, and skips those of other servers.
func Grade(server *model.Server, _ []analyzers.Finding) Card {
	return Card{RubricVersion: RubricVersion, Withheld: "the rubric has no lines", Coverage: Coverage{Tools: len(server.Tools)}}
}
