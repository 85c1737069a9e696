package draft

import (
	"path"
	"regexp"
)

func (l *layout) readPackages() (all []pkg) {
	declared := regexp.MustCompile(`(?m)^(?:\s*"name":\s*"|name = "|module )([^"\s]+)`)
	for _, name := range []string{"package.json", "go.mod", "cargo.toml", "pyproject.toml", "composer.json"} {
		for _, file := range l.named[name] {
			p := pkg{dir: path.Dir(file), manifest: file}
			if m := declared.FindStringSubmatch(l.read(file)); m != nil {
				p.name = m[1]
			}
			all = append(all, p)
		}
	}
	return all
}
