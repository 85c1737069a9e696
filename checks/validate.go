package checks

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"adrcheck/internal/typo"
)

// keysOfKind lists the configuration keys that each kind of check takes.
var keysOfKind = map[Kind][]string{
	Call:    {"files", "except", "preset", "module", "calls", "option", "must_be"},
	Forbid:  {"files", "except", "module", "calls", "imports", "pattern"},
	Each:    {"files", "except", "contains", "sibling", "key", "equals"},
	Test:    {"runner", "tests", "command", "dir", "env", "timeout", "platforms", "breaks"},
	Command: {"run", "output", "dir", "env", "timeout", "platforms", "breaks"},
}

// Validate returns a *SpecError for the first fault in the spec, or nil.
func (s Spec) Validate() error {
	kinds := []string{string(Call), string(Forbid), string(Each), string(Test), string(Command)}
	if s.Kind == "" {
		return keyFault("kind", "kind is missing; expected one of %s", strings.Join(kinds, ", "))
	}
	if err := knownChoice("kind", string(s.Kind), kinds); err != nil {
		return err
	}
	for _, key := range s.givenKeys() {
		if own := keysOfKind[s.Kind]; !slices.Contains(own, key) {
			return keyFault(key, "%s does not belong to kind %s, which takes %s", key, s.Kind, strings.Join(own, ", "))
		}
	}
	if !s.Kind.Static() {
		return s.validateExec()
	}
	if err := s.validateGlobs(); err != nil {
		return err
	}
	switch s.Kind {
	case Call:
		return s.validateCall()
	case Forbid:
		return s.validateForbid()
	default:
		return s.validateEach()
	}
}

// givenKeys returns the configuration keys that have a value, sorted.
func (s Spec) givenKeys() []string {
	sizes := map[string]int{
		"files": len(s.Files), "except": len(s.Except), "preset": len(s.Preset), "module": len(s.Module),
		"calls": len(s.Calls), "option": len(s.Option), "must_be": len(s.MustBe), "imports": len(s.Imports),
		"pattern": len(s.Pattern), "contains": len(s.Contains), "sibling": len(s.Sibling), "key": len(s.Key),
		"equals": len(s.Equals), "runner": len(s.Runner), "tests": len(s.Tests), "run": len(s.Run),
		"output": len(s.Output), "command": len(s.Command), "dir": len(s.Dir), "env": len(s.Env),
		"platforms": len(s.Platforms), "breaks": len(s.Breaks),
	}
	if s.Timeout != 0 {
		sizes["timeout"] = 1
	}
	maps.DeleteFunc(sizes, func(_ string, size int) bool { return size == 0 })
	return slices.Sorted(maps.Keys(sizes))
}

func (s Spec) validateGlobs() error {
	if len(s.Files) == 0 {
		return keyFault("files", "files is missing; give the globs of the files to check")
	}
	if err := validateEvery("files", s.Files, fileGlobFault); err != nil {
		return err
	}
	return validateEvery("except", s.Except, fileGlobFault)
}

func (s Spec) validateCall() error {
	if s.Preset != "" {
		if err := knownChoice("preset", s.Preset, slices.Sorted(maps.Keys(callPresets))); err != nil {
			return err
		}
	}
	s = s.withPreset()
	switch {
	case len(s.Calls) == 0:
		return keyFault("calls", "calls is missing; give the functions to watch, or a preset")
	case s.Option == "":
		return keyFault("option", "option is missing; give the option that each call must set, or a preset")
	case strings.ContainsAny(s.Option, ".:= \t"):
		return keyFault("option", "option %q must be the bare name of a top-level option", s.Option)
	}
	if err := knownChoice("must_be", s.MustBe, []string{mustBeTrue, mustBePositive, mustBePresent}); err != nil {
		return err
	}
	return s.validateCallNames()
}

func (s Spec) validateCallNames() error {
	if strings.ContainsAny(s.Module, "*,\"' \t\n") {
		return keyFault("module", "module %q must be the name of one module, as it is imported", s.Module)
	}
	shape := regexp.MustCompile(`^\.?[\pL_$][\pL\pN_$]*((\.|::|/|-)[\pL\pN_$]+)*!?$`)
	return validateEvery("calls", s.Calls, func(name string) string {
		switch {
		case !shape.MatchString(name):
			return "is not a function's name; write it like spawn, os.Exit or Command::new"
		case name[0] == '.' && (s.Module != "" || strings.ContainsAny(name[1:], ".:/-")):
			return "starts with a dot, so it must be one method's name, in a check without a module"
		}
		return ""
	})
}

func (s Spec) validateForbid() error {
	if err := s.exactlyOneOf("calls", "imports", "pattern"); err != nil {
		return err
	}
	switch {
	case len(s.Calls) > 0:
		return s.validateCallNames()
	case s.Module != "":
		return keyFault("module", "module goes only with calls")
	case s.Pattern != "":
		return validateLineRegexp("pattern", s.Pattern)
	}
	return validateEvery("imports", s.Imports, globSyntaxFault)
}

func (s Spec) validateEach() error {
	if err := s.exactlyOneOf("contains", "sibling", "key"); err != nil {
		return err
	}
	switch {
	case s.Key == "" && s.Equals != "":
		return keyFault("equals", "equals goes only with key")
	case s.Contains != "":
		return validateLineRegexp("contains", s.Contains)
	case s.Sibling != "":
		return validateEvery("sibling", []string{s.Sibling}, siblingFault)
	case s.Equals == "":
		return keyFault("equals", "equals is missing; give the value that %s must have", s.Key)
	case !json.Valid([]byte(s.Equals)):
		return keyFault("equals", "equals %q is not a JSON value", s.Equals)
	}
	return nil
}

func (s Spec) exactlyOneOf(keys ...string) error {
	given := slices.DeleteFunc(s.givenKeys(), func(key string) bool { return !slices.Contains(keys, key) })
	switch len(given) {
	case 0:
		return keyFault("", "kind %s needs one of %s", s.Kind, strings.Join(keys, ", "))
	case 1:
		return nil
	}
	return keyFault(given[1], "%s and %s cannot share a check; make it two", given[0], given[1])
}

func validateLineRegexp(key, expression string) error {
	if _, err := regexp.Compile(expression); err != nil {
		cause := strings.TrimPrefix(err.Error(), "error parsing regexp: ")
		return keyFault(key, "%s is not a valid RE2 regular expression: %s", key, cause)
	}
	return nil
}

// validateEvery reports the first value of a key for which fault has something to say.
func validateEvery(key string, values []string, fault func(string) string) error {
	for _, value := range values {
		if message := fault(value); message != "" {
			return keyFault(key, "%s: %q %s", key, value, message)
		}
	}
	return nil
}

func knownChoice(key, value string, choices []string) error {
	if slices.Contains(choices, value) {
		return nil
	}
	return keyFault(key, "unknown %s %q; %s", key, value, typo.Advice(value, choices))
}

func keyFault(key, format string, args ...any) error {
	return &SpecError{Key: key, Message: fmt.Sprintf(format, args...)}
}
