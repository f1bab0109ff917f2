package driver

import "toolvet/extract/internal/eval"

// watchDefinitions counts building a tool or a schema as progress, so that a long
// conversion of an API description is not taken for work that leads nowhere.
func (r *run) watchDefinitions() {
	m, outer := r.machine, r.machine.Hooks.Built
	m.Hooks.Built = func(record *eval.Record) {
		for _, key := range [...]string{"inputSchema", "input_schema", "InputSchema", "properties", "Properties"} {
			if record.Field(key) != nil {
				m.Progress()
				break
			}
		}
		if outer != nil {
			outer(record)
		}
	}
}
