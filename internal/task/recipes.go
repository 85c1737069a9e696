package task

import (
	"regexp"
	"strings"
	"sync"
)

// recipeAt returns what follows the colon of the rule at this index, and the indented lines below it.
func recipeAt(lines []string, at int, afterColon string) string {
	end := at + 1
	for end < len(lines) && (lines[end] == "" || lines[end][0] == '\t' || lines[end][0] == ' ') {
		end++
	}
	return strings.TrimSpace(afterColon + "\n" + strings.Join(lines[at+1:end], "\n"))
}

func readMakefile(text string) (read File) {
	lines, seen := strings.Split(text, "\n"), map[string]bool{}
	for i, line := range lines {
		targets, rest, hasColon := strings.Cut(line, ":")
		assigns := strings.ContainsAny(targets, "=#") || strings.HasPrefix(strings.TrimLeft(rest, ":"), "=")
		if !hasColon || line[0] == '\t' || assigns {
			continue
		}
		body := ""
		if line[0] != ' ' { // an indented rule is part of the recipe above it, too
			body = recipeAt(lines, i, rest)
		}
		for name := range strings.FieldsSeq(targets) {
			if before, _, computed := strings.Cut(name, "$"); computed {
				name = before + "%"
			}
			switch {
			case name == "%" || name == ".PHONY" || seen[name]: // a rule that could make anything says nothing
			case strings.Contains(name, "%"):
				read.Patterns = append(read.Patterns, name)
			default:
				read.Tasks = append(read.Tasks, Task{Name: name, Line: i + 1, Body: body})
			}
			seen[name] = true
		}
	}
	return read
}

var (
	// justRecipe finds a name, its parameters with their defaults, and a colon that assigns nothing.
	justRecipe = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^@?([A-Za-z_][\w-]*)(?:\s(?:[^:'"#]|'[^']*'|"[^"]*")*)?:($|[^=].*)`)
	})
	justAlias  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^alias\s+([\w-]+)\s*:=\s*(\S+)`) })
	justModule = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^mod\??\s+([\w-]+)\s*($|['"#])`) })
	justImport = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^import\??\s+x?['"]`) })
)

func readJustfile(text string) (read File) {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if alias := justAlias().FindStringSubmatch(line); alias != nil {
			read.Tasks = append(read.Tasks, Task{Name: alias[1], Line: i + 1, Body: alias[2]})
		} else if module := justModule().FindStringSubmatch(line); module != nil {
			// Both `just docs::lint` and `just docs lint` name a module's recipe.
			read.Elsewhere = append(read.Elsewhere, module[1]+"::%", module[1])
		} else if justImport().MatchString(line) {
			read.Elsewhere = append(read.Elsewhere, "%")
		} else if recipe := justRecipe().FindStringSubmatch(line); recipe != nil {
			read.Tasks = append(read.Tasks, Task{Name: recipe[1], Line: i + 1, Body: recipeAt(lines, i, recipe[2])})
		}
	}
	return read
}
