package kind

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"adrcheck/internal/glob"
	"adrcheck/internal/typo"
)

// Type is the shape of a key's value.
type Type int

// The types, with the Go type that Settings holds for each.
const (
	Text     Type = iota // string
	Regexp               // string
	Path                 // string
	JSON                 // string
	Day                  // string
	Reason               // string
	List                 // []string
	Globs                // []string
	Tests                // []string
	Argv                 // []string
	Flag                 // bool
	Duration             // time.Duration
	Env                  // map[string]string
	Breaks               // []Break
)

// Weakening is the sort of change to a key that may loosen a check. The weakened-check rule reads it.
type Weakening string

// The weakenings. A key that names none has Changed.
const (
	Changed Weakening = "changed"
	Set     Weakening = "set"
	Unset   Weakening = "unset"
	// Raised includes the removal of the limit.
	Raised Weakening = "raised"
	Shrunk Weakening = "shrunk"
	// Never is for a key that is not compared, since it loosens nothing or expands into others.
	Never Weakening = "never"
)

// Key is one key of a check. Kinds that share a name must give it the same Type.
type Key struct {
	Name, Doc string
	Type      Type
	// Missing makes the key required, and tells the user what to give.
	Missing string
	// With names the keys of which it needs one.
	With []string
	// Choices, if any, are the values that it takes.
	Choices []string
	// Check, if set, says what is wrong with the text or with an item of the list, or returns "".
	Check func(string) string

	Weakens Weakening
	// Weakest is a value from which no change weakens.
	Weakest string
}

// Required returns the key with Missing set.
func (k Key) Required(missing string) Key {
	k.Missing = missing
	return k
}

// The keys that choose the files of a static check.
var (
	Files = Key{
		Name: "files", Type: Globs, Weakens: Shrunk, Missing: "give the globs of the files to check",
		Doc: "The files that a static check reads.",
	}
	Except = Key{
		Name: "except", Type: Globs,
		Doc: "Files left out. In a forbid check, the only places where the thing may stand.",
	}
)

// Debt holds the keys that every kind takes.
var Debt = []Key{
	{Name: "ratchet", Type: Flag, Weakens: Set, Doc: "Let today's violations stand in the baseline."},
	{Name: "due", Type: Day, Weakens: Raised, Doc: "The day (UTC) after which the check's debt is overdue."},
	{Name: "debt", Type: Reason, Weakens: Unset, Doc: "Why a pass counts only as debt, such as an allow-list."},
}

// Settings holds the keys of a check that have a value, by name.
type Settings map[string]any

// Has reports whether a key is set.
func (s Settings) Has(key string) bool { return s[key] != nil }

// Default sets the keys that have no value yet.
func (s Settings) Default(values Settings) {
	for key, value := range values {
		if !s.Has(key) {
			s[key] = value
		}
	}
}

// Text returns a key's text, or "".
func (s Settings) Text(key string) string { return Value[string](s, key) }

// List returns a key's items, or nil.
func (s Settings) List(key string) []string { return Value[[]string](s, key) }

// Regexp compiles a valid key of that type, with ^ and $ matching at each line.
func (s Settings) Regexp(key string) *regexp.Regexp { return regexp.MustCompile("(?m)" + s.Text(key)) }

// Value returns a key's value, or the zero of its type.
func Value[T any](s Settings, key string) T {
	value, _ := s[key].(T)
	return value
}

// Break is an edit that must turn a check red.
type Break struct {
	File, Find, Replace string
}

// Apply replaces every occurrence, since the first may be in a comment.
func (b Break) Apply(text string) (broken string, places int) {
	if !strings.Contains(text, b.Find) { // the file may have Windows line ends
		b.Find, b.Replace = strings.ReplaceAll(b.Find, "\n", "\r\n"), strings.ReplaceAll(b.Replace, "\n", "\r\n")
	}
	return strings.ReplaceAll(text, b.Find, b.Replace), strings.Count(text, b.Find)
}

// Fault is an error in a check. Key is the configuration key at fault, or "" for the whole check.
type Fault struct {
	Key, Message string
}

func (f *Fault) Error() string { return f.Message }

// Faultf returns a *Fault.
func Faultf(key, format string, args ...any) error {
	return &Fault{Key: key, Message: fmt.Sprintf(format, args...)}
}

// Unknown returns the *Fault for a value that is not among the choices.
func Unknown(key, what, value string, choices []string) error {
	return Faultf(key, "unknown %s %q; %s", what, value, typo.Advice(value, choices))
}

// Check returns a *Fault for the first fault in expanded settings, or nil.
func (k *Kind) Check(s Settings) error {
	for _, key := range k.Keys {
		if err := key.check(s); err != nil {
			return err
		}
	}
	switch given := slices.DeleteFunc(slices.Clone(k.OneOf), func(key string) bool { return !s.Has(key) }); {
	case len(k.OneOf) > 0 && len(given) == 0:
		return Faultf("", "kind %s needs one of %s", k.Name, strings.Join(k.OneOf, ", "))
	case len(given) > 1:
		return Faultf(given[1], "%s and %s cannot share a check; make it two", given[0], given[1])
	case k.Validate != nil:
		return k.Validate(s)
	}
	return nil
}

func (k Key) check(s Settings) error {
	switch {
	case !s.Has(k.Name) && k.Missing != "":
		return Faultf(k.Name, "%s is missing; %s", k.Name, k.Missing)
	case s.Has(k.Name) && len(k.With) > 0 && !slices.ContainsFunc(k.With, s.Has):
		return Faultf(k.Name, "%s goes only with %s", k.Name, strings.Join(k.With, " or "))
	}
	values := s.List(k.Name)
	if text := s.Text(k.Name); text != "" {
		values = []string{text}
	}
	for _, value := range values {
		if err := k.checkValue(value); err != nil {
			return err
		}
	}
	return nil
}

func (k Key) checkValue(value string) error {
	switch {
	case len(k.Choices) > 0 && k.Type == Text && !slices.Contains(k.Choices, value):
		return Unknown(k.Name, k.Name, value, k.Choices)
	case k.Check != nil && k.Check(value) != "":
		return Faultf(k.Name, "%s: %q %s", k.Name, value, k.Check(value))
	case k.Type == Globs:
		if err := glob.ValidateFiles(value); err != nil {
			return Faultf(k.Name, "%s: %q is not a valid glob: %v", k.Name, value, err)
		}
	case k.Type == Regexp:
		if _, err := regexp.Compile(value); err != nil {
			cause := strings.TrimPrefix(err.Error(), "error parsing regexp: ")
			return Faultf(k.Name, "%s is not a valid RE2 regular expression: %s", k.Name, cause)
		}
	}
	return nil
}

// Names returns the names of the keys.
func Names(keys []Key) (names []string) {
	for _, key := range keys {
		names = append(names, key.Name)
	}
	return names
}
