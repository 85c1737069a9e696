package uses

import (
	"regexp"
	"strings"
	"sync"

	"adrcheck/internal/glob"
	"adrcheck/internal/kind"
)

// The keys that name calls and imports.
var (
	Module = kind.Key{
		Name: "module", With: []string{"calls"}, Doc: "The module that the calls must come from, as it is imported.",
	}
	Calls = kind.Key{
		Name: "calls", Type: kind.List, Weakens: kind.Shrunk, Check: callFault,
		Doc: "The functions to watch, such as spawn, os.Exit or Command::new.",
	}
	Imports = kind.Key{
		Name: "imports", Type: kind.List, Weakens: kind.Shrunk, Check: importFault,
		Doc: "The modules, packages, folders or files that may not be imported, as globs.",
	}
	Allow = kind.Key{
		Name: "allow", Type: kind.List, With: []string{"imports"}, Check: importFault,
		Doc: "The only ones, of those that are forbidden, that may be used all the same.",
	}
	Transitive = kind.Key{
		Name: "transitive", Type: kind.Flag, With: []string{"imports"}, Weakens: kind.Unset,
		Doc: "Also forbid importing a file that leads to a forbidden import.",
	}
)

var callShape = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[.\\]?[\pL_$][\pL\pN_$]*((\.|::|->|/|-|\\)[\pL\pN_$]+)*!?$`)
})

func callFault(name string) string {
	if !callShape().MatchString(name) {
		return "is not a function's name; write it like spawn, os.Exit or Command::new"
	}
	return ""
}

func importFault(name string) string {
	// In PHP's names a backslash escapes nothing.
	if err := glob.Validate(strings.ReplaceAll(name, `\`, "/")); err != nil {
		return "is not a valid glob: " + err.Error()
	}
	return ""
}

// Validate holds module and calls to each other.
func Validate(s kind.Settings) error {
	if module := s.Text("module"); strings.ContainsAny(module, "*,\"' \t\n") {
		return kind.Faultf("module", "module %q must be the name of one module, as it is imported", module)
	}
	for _, name := range s.List("calls") {
		if name[0] == '.' && (s.Has("module") || strings.ContainsAny(name[1:], `.:/-\`)) {
			const rule = "so it must be one method's name, in a check without a module"
			return kind.Faultf("calls", "calls: %q starts with a dot, %s", name, rule)
		}
	}
	return nil
}
