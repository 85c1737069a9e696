package kind

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"adrcheck/internal/glob"
	"adrcheck/internal/typo"
)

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
	if err := checkKeys("kind "+k.Name, k.Keys, k.OneOf, s); err != nil || k.Validate == nil {
		return err
	}
	return k.Validate(s)
}

func checkKeys(owner string, keys []Key, oneOf []string, s Settings) error {
	for _, key := range keys {
		if err := key.check(s); err != nil {
			return err
		}
	}
	switch given := slices.DeleteFunc(slices.Clone(oneOf), func(key string) bool { return !s.Has(key) }); {
	case len(oneOf) > 0 && len(given) == 0:
		return Faultf("", "%s needs one of %s", owner, strings.Join(oneOf, ", "))
	case len(given) > 1:
		return Faultf(given[1], "%s and %s cannot share a check; make it two", given[0], given[1])
	}
	return nil
}

func (k Key) check(s Settings) error {
	switch {
	case !s.Has(k.Name) && k.Missing != "" && !s.Has(k.Unless):
		return Faultf(k.Name, "%s is missing; %s", k.Name, k.Missing)
	case s.Has(k.Name) && len(k.With) > 0 && !slices.ContainsFunc(k.With, s.Has):
		return Faultf(k.Name, "%s goes only with %s", k.Name, strings.Join(k.With, " or "))
	}
	if err := k.checkType(s[k.Name]); err != nil {
		return err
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

// checkType is for the values that a program, and not the decoder, has set.
func (k Key) checkType(value any) error {
	var fits bool
	switch value := value.(type) {
	case nil:
		return nil
	case string:
		fits = k.Type <= Reason
	case []string:
		fits = List <= k.Type && k.Type <= Argv
	case bool:
		fits = k.Type == Flag
	case int:
		fits = k.Type == Limit && value > 0
	case map[string]any:
		if k.Type == Object {
			return k.checkObject(value)
		}
	default:
		fits = k.Type >= Duration
	}
	if !fits {
		return Faultf(k.Name, "%s cannot be %v", k.Name, value)
	}
	return nil
}

func (k Key) checkObject(s Settings) error {
	for _, name := range slices.Sorted(maps.Keys(s)) {
		if !slices.Contains(Names(k.Keys), name) {
			return Unknown(k.Name, "key of "+k.Name, name, Names(k.Keys))
		}
	}
	if err := checkKeys("it", k.Keys, k.OneOf, s); err != nil {
		return Faultf(k.Name, "%s: %v", k.Name, err)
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
