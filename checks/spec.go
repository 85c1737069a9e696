package checks

import (
	"iter"
	"maps"
	"reflect"
	"slices"
	"strings"

	"adrcheck/checks/internal/runner"
	"adrcheck/internal/glob"
	"adrcheck/internal/kind"
	"adrcheck/internal/kind/kinds"
)

// Static reports whether checks of this kind only read files.
func (k Kind) Static() bool {
	known := kinds.Named(string(k))
	return known != nil && known.Run != nil
}

// ReadsClaims reports whether checks of this kind need the claims that are pinned to them, even for a proof.
func (k Kind) ReadsClaims() bool { return k.Static() && kinds.Named(string(k)).ReadsClaims }

// Globs yields each list of globs by which a static check chooses files, with those that it leaves out.
func (s Spec) Globs() iter.Seq2[[]string, []string] {
	return func(yield func(files, except []string) bool) {
		settings := kind.Settings(s.Settings())
		for _, set := range []kind.Settings{settings, settings.Object("these"), settings.Object("those")} {
			files := slices.Concat(set.List("files"), set.List("paths"))
			if len(files) > 0 && !yield(files, set.List("except")) {
				return
			}
		}
	}
}

// Reads reports whether a static check looks at a file, or would if it were there.
func (s Spec) Reads(file string) bool {
	selects := func(pattern string) bool { return glob.Selects(pattern, file) }
	if s.More["unit"] == "folder" {
		selects = func(pattern string) bool { return glob.Covers([]string{pattern}, file) }
	}
	for files, except := range s.Globs() {
		if slices.ContainsFunc(files, selects) && !slices.ContainsFunc(except, selects) {
			return true
		}
	}
	return false
}

// RunnerNames lists the test runners that a Spec may name.
func RunnerNames() []string { return runner.Names() }

// fields returns the address of each key that has a field of its own.
func (s *Spec) fields() map[string]any {
	return map[string]any{
		"kind": (*string)(&s.Kind), "files": &s.Files, "except": &s.Except, "preset": &s.Preset, "module": &s.Module,
		"option": &s.Option, "must_be": &s.MustBe, "calls": &s.Calls, "imports": &s.Imports, "pattern": &s.Pattern,
		"contains": &s.Contains, "sibling": &s.Sibling, "key": &s.Key, "equals": &s.Equals, "runner": &s.Runner,
		"tests": &s.Tests, "run": &s.Run, "output": &s.Output, "command": &s.Command, "dir": &s.Dir, "env": &s.Env,
		"timeout": &s.Timeout, "platforms": &s.Platforms, "breaks": &s.Breaks,
		"ratchet": &s.Ratchet, "due": &s.Due, "debt": &s.Debt,
	}
}

// With returns the spec with a configuration key set, in its field or else in More.
func (s Spec) With(key string, value any) Spec {
	if field := s.fields()[key]; field != nil && reflect.TypeOf(field).Elem() == reflect.TypeOf(value) {
		reflect.ValueOf(field).Elem().Set(reflect.ValueOf(value))
		return s
	}
	more := map[string]any{}
	maps.Copy(more, s.More)
	more[key], s.More = value, more
	return s
}

// Settings returns the configuration keys that have a value, kind among them.
func (s Spec) Settings() map[string]any {
	settings := map[string]any{}
	for key, field := range s.fields() {
		settings[key] = reflect.ValueOf(field).Elem().Interface()
	}
	maps.Copy(settings, s.More)
	maps.DeleteFunc(settings, func(_ string, value any) bool {
		v := reflect.ValueOf(value)
		return !v.IsValid() || v.IsZero() || (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) && v.Len() == 0
	})
	return settings
}

// expand returns the settings with presets and defaults filled in.
func (s Spec) expand() kind.Settings {
	settings := s.Settings()
	if k := kinds.Named(string(s.Kind)); k != nil && k.Expand != nil {
		k.Expand(settings)
	}
	return settings
}

// Expanded returns the spec with its preset and defaults spelt out, so that two spellings of one
// check can be compared.
func (s Spec) Expanded() Spec {
	for key, value := range s.expand() {
		s = s.With(key, value)
	}
	s.Preset = ""
	return s
}

// Validate returns a *SpecError for the first fault in the spec, or nil.
func (s Spec) Validate() error {
	var names []string
	for _, k := range kinds.All() {
		names = append(names, k.Name)
	}
	k := kinds.Named(string(s.Kind))
	switch {
	case s.Kind == "":
		return kind.Faultf("kind", "kind is missing; expected one of %s", strings.Join(names, ", "))
	case k == nil:
		return kind.Unknown("kind", "kind", string(s.Kind), names)
	}
	own := kind.Names(k.Keys)
	for _, key := range slices.Sorted(maps.Keys(s.Settings())) {
		if key != "kind" && !slices.Contains(own, key) && !slices.Contains(kind.Names(kind.Debt), key) {
			return kind.Faultf(key, "%s does not belong to kind %s, which takes %s", key, s.Kind, strings.Join(own, ", "))
		}
	}
	if err := k.Check(s.expand()); err != nil {
		return err
	}
	if s.Ratchet && k.Run == nil && s.Output == "" {
		return kind.Faultf("ratchet", "ratchet needs violations to record: a static check, or a command with `output: sarif`")
	}
	return nil
}
