package python

import "adrcheck/internal/lang"

// Language is Python.
var Language = &lang.Language{
	Name:       "Python",
	Extensions: []string{".py", ".pyi", ".pyw"},
	Scan:       Scan,
	AddUse:     AddUse,
	Builtins: []string{
		"breakpoint", "compile", "delattr", "dict", "eval", "exec", "exit", "getattr", "globals", "hasattr",
		"hash", "id", "input", "isinstance", "list", "locals", "open", "print", "quit", "set", "setattr", "type",
		"vars", "__import__",
		"datetime.now", "os.getenv", "os.system", "pickle.loads", "subprocess.Popen", "subprocess.run",
		"sys.exit", "time.sleep", "time.time",
	},
	Outline:     readOutline,
	Separator:   ".",
	NewResolver: newResolver,
	IsStandard:  isStandard,
	AddImport:   addImport,
	IsTestFile:  isTestFile,
	Tests:       readTests,
	MayBeTest:   mayBeTest,
	Runner:      "pytest",
}
