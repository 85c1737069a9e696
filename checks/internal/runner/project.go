package runner

import (
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

func (s Setup) has(file string) bool {
	_, found := slices.BinarySearch(s.Tree.Files(), file)
	return found
}

// mentions reports whether the file exists and holds the text.
func (s Setup) mentions(file, text string) bool {
	if !s.has(file) {
		return false
	}
	content, _ := s.Tree.ReadFile(file)
	return strings.Contains(string(content), text)
}

// startingWith returns the files whose paths have the prefix.
func (s Setup) startingWith(prefix string) []string {
	files := s.Tree.Files()
	start, _ := slices.BinarySearch(files, prefix)
	end := start
	for end < len(files) && strings.HasPrefix(files[end], prefix) {
		end++
	}
	return files[start:end]
}

// nearest returns the closest folder above file that accept takes, or "".
func nearest(file string, accept func(dir string) bool) string {
	for dir := path.Dir(file); ; dir = path.Dir(dir) {
		if accept(dir) {
			return dir
		}
		if dir == "." || dir == "/" {
			return ""
		}
	}
}

// projectDir is the working folder of an interpreter. A configured command may hold paths of its
// own, so it runs where it was written for. Otherwise the first test that any folder meets decides.
func (s Setup) projectDir(file string, tests ...func(dir string) bool) string {
	if s.Dir == "" && len(s.Command) == 0 {
		for _, accept := range tests {
			if dir := nearest(file, accept); dir != "" {
				return dir
			}
		}
	}
	return path.Clean(s.Dir)
}

// moduleDir is the working folder of a compiler, which has to run inside the file's module.
func (s Setup) moduleDir(file, manifest string) string {
	module, dir := nearest(file, func(dir string) bool { return s.has(path.Join(dir, manifest)) }), path.Clean(s.Dir)
	if module == "" || module == "." || strings.HasPrefix(dir+"/", module+"/") {
		return dir
	}
	return module
}

// toolWords returns the words that start "go test" or "cargo test" in b.dir.
func (b Batch) toolWords(tool string) []string {
	words := slices.Clone(b.setup.Command)
	if len(words) == 0 {
		words = []string{tool}
	}
	if program := words[0]; filepath.Base(program) != program && !filepath.IsAbs(program) {
		words[0] = b.argument(path.Join(b.setup.Dir, program))
	}
	last := words[len(words)-1]
	if strings.TrimSuffix(filepath.Base(last), ".exe") == tool || strings.HasPrefix(last, "+") {
		words = append(words, "test")
	}
	return words
}

// installed looks for a file that git ignores, such as a dependency, in b.dir and the folders above it.
func (b Batch) installed(stop string, candidates ...string) string {
	for dir := b.absolute(b.dir); ; dir = filepath.Dir(dir) {
		for _, candidate := range candidates {
			file := filepath.Join(dir, filepath.FromSlash(candidate))
			if _, err := os.Stat(file); err == nil {
				return b.relative(file)
			}
		}
		if dir == stop || dir == filepath.Dir(dir) {
			return ""
		}
	}
}

// ShellLine writes a command as it would be typed at the root: for PowerShell on Windows, and else for sh.
func ShellLine(dir string, settings, words []string) string {
	return shellLine(runtime.GOOS == "windows", dir, settings, words)
}

func shellLine(powerShell bool, dir string, settings, words []string) string {
	apostrophe, safe := `'\''`, "_-./:=,+@%"
	if powerShell {
		apostrophe, safe = "''", "_/"
	}
	quoteAlways := func(word string) string { return "'" + strings.ReplaceAll(word, "'", apostrophe) + "'" }
	quote := func(word string) string {
		special := func(r rune) bool { return !isAlphanumeric(r) && !strings.ContainsRune(safe, r) }
		if word == "" || strings.ContainsFunc(word, special) {
			return quoteAlways(word)
		}
		return word
	}
	var line []string
	if dir = path.Clean(dir); dir != "." {
		if strings.HasPrefix(dir, "-") {
			dir = "./" + dir
		}
		if powerShell {
			line = append(line, "cd", quote(dir)+";")
		} else {
			line = append(line, "cd", quote(dir), "&&")
		}
	}
	for _, setting := range settings {
		if name, value, _ := strings.Cut(setting, "="); powerShell {
			line = append(line, "${env:"+name+"}="+quoteAlways(value)+";")
		} else {
			line = append(line, quote(name)+"="+quote(value))
		}
	}
	if powerShell {
		line = append(line, "&")
	}
	for _, word := range words {
		line = append(line, quote(word))
	}
	return strings.Join(line, " ")
}

func isAlphanumeric(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
}
