package kind

import (
	"strings"
)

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

// Object returns the keys of an Object.
func (s Settings) Object(key string) Settings { return Value[map[string]any](s, key) }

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
