package extract

import (
	"toolvet/extract/internal/driver"
)

// languages lists each front end with its models. To add an SDK, add its Install here.
func languages() []driver.Language {
	return []driver.Language{
		// Python.

		// TypeScript and JavaScript.

		// Go.
	}
}
