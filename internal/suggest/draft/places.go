package draft

import (
	"path"
	"slices"
	"strings"

	"adrcheck/internal/glob"
	"adrcheck/internal/suggest/rule"
)

// A place is the path of a file or a folder, or a glob.

func isGlob(place string) bool { return strings.ContainsAny(place, "*{") }

// places resolves every one of the names, or none. Near holds the places that settle a name which fits several.
func (l *layout) places(names []rule.Name, record string, near []string) []string {
	var all []string
	for _, name := range names {
		found := l.place(name, record, near)
		if len(found) == 0 {
			return nil
		}
		all = append(all, found...)
	}
	return all
}

func (l *layout) place(name rule.Name, record string, near []string) []string {
	text := strings.TrimPrefix(name.Text, "./")
	for _, ending := range []string{"/...", "/**", "/", ".*", "::*"} {
		text = strings.TrimSuffix(text, ending)
	}
	if text == "" || strings.ContainsAny(text, " ()<>\\") {
		return nil
	}
	if isGlob(text) {
		return l.globPlace(text)
	}
	// A record in a package speaks of that package first.
	for dir := path.Dir(record); name.Code || strings.Contains(text, "/"); dir = path.Dir(dir) {
		if full := path.Join(dir, text); l.folders[full] || l.hasFile(full) {
			if !within(record, full) || dir == "." {
				return []string{full}
			}
		}
		if dir == "." || dir == "/" {
			break
		}
	}
	if p, found := l.packageNamed(text); found && name.Code {
		return []string{p.dir}
	}
	return l.choose(l.endingIn(text, name.Code), near)
}

func (l *layout) globPlace(text string) []string {
	for _, pattern := range []string{text, "**/" + text} {
		if glob.ValidateFiles(pattern) != nil {
			return nil
		}
		if strings.HasSuffix(pattern, "/*") {
			pattern += "*"
		}
		if len(glob.Select(l.tree.Files(), pattern)) > 0 {
			return []string{pattern}
		}
	}
	return nil
}

// endingIn returns the folders of code, and for a code span the files, whose paths end in a name.
// The name may be spelt as a module: shop.billing, or crate::billing.
func (l *layout) endingIn(name string, code bool) []string {
	module := strings.NewReplacer("crate::", "", "::", "/", ".", "/").Replace(name)
	spellings := []string{name, l.inGoModule(name), module}
	if code {
		spellings = append(spellings, module+".py", module+".rs")
	}
	for _, spelling := range spellings {
		lower := strings.ToLower(spelling)
		found := filter(l.named[path.Base(lower)], func(entry string) bool {
			// In code, `Store` is a type and not the folder store.
			if code && !strings.HasSuffix("/"+entry, "/"+spelling) {
				return false
			}
			if !strings.HasSuffix("/"+strings.ToLower(entry), "/"+lower) {
				return false
			}
			return l.folders[entry] && len(l.sourcesIn(entry)) > 0 || !l.folders[entry] && code
		})
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// choose settles a name that fits several paths.
func (l *layout) choose(found, near []string) []string {
	narrow := func(keep func(string) bool) {
		if kept := filter(found, keep); len(kept) > 0 {
			found = kept
		}
	}
	narrow(func(entry string) bool {
		return slices.ContainsFunc(near, func(place string) bool { return within(entry, place) })
	})
	narrow(func(entry string) bool { return isProduct(entry + "/x") })
	narrow(func(entry string) bool { _, isPackage := l.packageAt(entry); return isPackage })
	if len(found) <= 1 {
		return found
	}
	if pattern := commonPattern(found); pattern != "" && l.folders[found[0]] {
		return []string{pattern + "/**"}
	}
	if atTop := filter(found, func(entry string) bool { return !strings.Contains(entry, "/") }); len(atTop) == 1 {
		return atTop
	}
	return nil
}

// commonPattern returns the glob of paths that differ in one part, such as a layer in each feature, or "".
func commonPattern(paths []string) string {
	pattern := strings.Split(paths[0], "/")
	for _, other := range paths[1:] {
		segments := strings.Split(other, "/")
		if len(segments) != len(pattern) {
			return ""
		}
		for i, segment := range segments {
			if segment != pattern[i] {
				pattern[i] = "*"
			}
		}
	}
	if joined := strings.Join(pattern, "/"); strings.Count(joined, "*") == 1 {
		return joined
	}
	return ""
}

func (l *layout) sourcesIn(place string) []string { return glob.Select(l.sources, place) }
