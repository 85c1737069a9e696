package golang

import "adrcheck/internal/lang"

// Language is Go.
var Language = &lang.Language{
	Name:       "Go",
	Extensions: []string{".go"},
	Scan:       Scan,
	AddUse:     AddUse,
}
