package golang

import (
	"strings"

	"adrcheck/internal/lang"
)

// Language is Go.
var Language = &lang.Language{
	Name:       "Go",
	Extensions: []string{".go"},
	Scan:       Scan,
	AddUse:     AddUse,
	Builtins: []string{
		"append", "clear", "close", "copy", "delete", "make", "new", "panic", "print", "println", "recover",
		"context.Background", "context.TODO", "exec.Command", "fmt.Print", "fmt.Printf", "fmt.Println",
		"http.Get", "log.Fatal", "log.Fatalf", "log.Printf", "os.Chdir", "os.Exit", "os.Getenv", "os.Setenv",
		"time.Now", "time.Sleep",
	},
	Outline:     readOutline,
	Separator:   "/",
	NewResolver: newResolver,
	IsStandard:  isStandard,
	AddImport:   addImport,
	IsTestFile:  func(file string) bool { return strings.HasSuffix(file, "_test.go") },
	Tests:       readTests,
	MayBeTest:   isTest,
	Runner:      "go",
}
