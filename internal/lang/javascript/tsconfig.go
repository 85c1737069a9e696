package javascript

import (
	"encoding/json"
	"path"
	"strings"

	"github.com/tidwall/jsonc"
)

// maxExtended bounds the files that one tsconfig brings in, which may form a cycle.
const maxExtended = 64

// tsconfig is a tsconfig.json or a jsconfig.json as it is written.
type tsconfig struct {
	Extends         json.RawMessage
	References      []struct{ Path string }
	CompilerOptions struct {
		BaseURL *string
		Paths   map[string][]string
	}
}

// aliases is what a tsconfig and those that it extends say of names.
type aliases struct {
	// base is the folder of baseUrl, or "". The targets of paths are relative to it, or else to from.
	base, from string
	paths      map[string][]string
}

// decode reads JSON with comments. A value of the wrong type is left out, and the rest still serves.
func decode[T any](data []byte) (value T) {
	_ = json.Unmarshal(jsonc.ToJSON(data), &value)
	return value
}

// stringsOf reads a string or a list of them.
func stringsOf(data json.RawMessage) []string {
	if one := decode[string](data); one != "" {
		return []string{one}
	}
	return decode[[]string](data)
}

// readAliases returns the aliases of a tsconfig, with targets from the root.
func (r *resolver) readAliases(file string) aliases {
	var found aliases
	folder, budget := path.Dir(file), maxExtended
	r.extend(&found, file, folder, &budget)
	// One that only lists projects leaves the aliases to those beside it.
	for _, reference := range r.tsconfig(file).References {
		if beside := path.Join(folder, reference.Path); found.paths == nil && path.Dir(beside) == folder {
			r.extend(&found, beside, folder, &budget)
		}
	}
	rooted := aliases{base: found.base, paths: map[string][]string{}}
	if found.base != "" {
		found.from = found.base
	}
	for pattern, targets := range found.paths {
		for _, target := range targets {
			rooted.paths[pattern] = append(rooted.paths[pattern], settingPath(target, found.from, folder))
		}
	}
	return rooted
}

// extend lays a file's settings over those of the files that it extends.
func (r *resolver) extend(found *aliases, file, project string, budget *int) {
	if *budget--; *budget < 0 {
		return
	}
	config := r.tsconfig(file)
	for _, name := range stringsOf(config.Extends) {
		r.extend(found, r.extendedFile(file, name), project, budget)
	}
	if base := config.CompilerOptions.BaseURL; base != nil {
		found.base = settingPath(*base, path.Dir(file), project)
	}
	if paths := config.CompilerOptions.Paths; paths != nil {
		found.paths, found.from = paths, path.Dir(file)
	}
}

func (r *resolver) extendedFile(file, name string) string {
	target := path.Join(path.Dir(file), name)
	if pkg, subpath := splitPackage(name); !strings.HasPrefix(name, ".") {
		folder := r.localPackage(path.Dir(file), pkg)
		if folder == "" {
			return ""
		}
		target = path.Join(folder, subpath)
	}
	for _, candidate := range []string{target, target + ".json", path.Join(target, "tsconfig.json")} {
		if r.tree.Has(candidate) {
			return candidate
		}
	}
	return ""
}

func settingPath(written, from, project string) string {
	if rest, ok := strings.CutPrefix(written, "${configDir}"); ok {
		return path.Join(project, rest)
	}
	return path.Join(from, written)
}

// substitute returns the targets of the pattern that fits a name best: itself, or else the one with
// the longest text before its star.
func substitute(patterns map[string][]string, name string) (targets []string, pattern string) {
	if targets, exact := patterns[name]; exact {
		return targets, name
	}
	longest, filling := -1, ""
	for candidate := range patterns {
		before, after, starred := strings.Cut(candidate, "*")
		rest, starts := strings.CutPrefix(name, before)
		rest, ends := strings.CutSuffix(rest, after)
		better := len(before) > longest || len(before) == longest && candidate > pattern
		if starred && starts && ends && better {
			longest, pattern, filling = len(before), candidate, rest
		}
	}
	for _, target := range patterns[pattern] {
		targets = append(targets, path.Clean(strings.ReplaceAll(target, "*", filling)))
	}
	return targets, pattern
}
