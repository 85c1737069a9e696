package scratch

import (
	"os"
	"path/filepath"
	"strings"
)

// Move returns the copy's counterpart of an absolute path in the work tree, and any other text unchanged.
func (c *Copy) Move(name string) string {
	if !filepath.IsAbs(name) {
		return name
	}
	// The end of the path may not exist yet, and its start may be a link to the tree.
	for head, rest := filepath.Clean(name), ""; head != filepath.Dir(head); head, rest = filepath.Dir(head), filepath.Join(filepath.Base(head), rest) {
		if resolved, err := filepath.EvalSymlinks(head); err == nil {
			if relative, inside := below(c.origin, resolved); inside {
				return filepath.Join(c.Root, relative, rest)
			}
		}
	}
	return name
}

func below(folder, name string) (relative string, inside bool) {
	relative, err := filepath.Rel(folder, name)
	return relative, err == nil && filepath.IsLocal(relative)
}

// copyLink makes a link that leads to the copy wherever the original leads to the work tree.
func (c *Copy) copyLink(from, to string) error {
	target, err := filepath.EvalSymlinks(from)
	if spelt, _ := os.Readlink(from); spelt != "" && (err != nil || target == from) { // it dangles, loops or is a junction
		if target = spelt; !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(from), target)
		}
	}
	if _, holdsTree := below(target, c.origin); target == "" || holdsTree && target != c.origin {
		return nil
	}
	moved := c.Move(target)
	if _, inside := below(c.Root, moved); inside {
		moved, _ = filepath.Rel(filepath.Dir(to), moved) // both are absolute, in one folder
	}
	return os.Symlink(moved, to)
}

// linkHoistedPackages supplies the packages that Node would find above the work tree, when that
// is a member of a larger workspace.
func (c *Copy) linkHoistedPackages() error {
	for dir := c.origin; dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		if err := c.linkPackages(filepath.Join(dir, "node_modules"), filepath.Join(filepath.Dir(c.Root), "node_modules")); err != nil {
			return err
		}
	}
	return nil
}

func (c *Copy) linkPackages(from, to string) error {
	entries, _ := os.ReadDir(from) // most folders have none
	for _, entry := range entries {
		name := entry.Name()
		source, target := filepath.Join(from, name), filepath.Join(to, name)
		err := os.MkdirAll(to, 0o777)
		_, missing := os.Lstat(target)
		switch {
		case err != nil:
		case strings.HasPrefix(name, "@") || name == ".bin":
			err = c.linkPackages(source, target)
		case missing != nil && !strings.HasPrefix(name, "."): // the nearest one wins; caches stay behind
			err = c.copyLink(source, target)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
