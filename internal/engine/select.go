package engine

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"adrcheck/internal/config"
	"adrcheck/internal/discover"
	"adrcheck/internal/glob"
	"adrcheck/internal/repo"
)

// source is a file to be read as a record.
type source struct {
	discover.Candidate
	// named is true when the user named this very file, so that it is a record whatever it looks like.
	named bool
	read  func(path string) ([]byte, error)
}

func sourcesOf(candidates []discover.Candidate, read func(string) ([]byte, error)) []source {
	sources := make([]source, len(candidates))
	for i, candidate := range candidates {
		sources[i] = source{Candidate: candidate, named: candidate.Named, read: read}
	}
	return sources
}

func distinct(sources []source) []source {
	slices.SortStableFunc(sources, func(a, b source) int { return strings.Compare(a.Path, b.Path) })
	return slices.CompactFunc(sources, func(a, b source) bool { return a.Path == b.Path })
}

// selectRecords returns the files of a request: those it names, or all the project's records.
func (p *Project) selectRecords(req Request) ([]source, error) {
	if req.Focus != nil {
		return p.selectFocused(req.Focus), nil
	}
	if !req.partial() {
		found, empty := p.discover(p.Tree, p.Config)
		var errs []error
		for _, entry := range empty {
			why := p.whyEmpty(entry.Value)
			errs = append(errs, p.Config.Errorf(entry.Position, "no records found in %q%s", entry.Value, why))
		}
		return sourcesOf(found, p.Tree.ReadFile), errors.Join(errs...)
	}
	var sources []source
	for _, named := range req.Paths {
		more, err := p.selectNamed(named, req)
		if err != nil {
			return nil, err
		}
		sources = append(sources, more...)
	}
	return distinct(sources), nil
}

func (p *Project) whyEmpty(entry string) string {
	info, err := os.Lstat(p.onDisk(entry))
	switch {
	case strings.ContainsAny(entry, "*?[{"):
		return ": the glob matches no record that git does not ignore"
	case err != nil:
		return ": " + repo.Cause(err).Error()
	case info.Mode()&os.ModeSymlink != 0:
		return ": it is a symbolic link, and links to folders are not followed; name the folder itself"
	default:
		return ": " + emptyFolder
	}
}

const emptyFolder = "the folder holds no documents besides READMEs, indexes, templates and ignored files"

func (p *Project) selectNamed(named string, req Request) ([]source, error) {
	if named == "-" {
		name := "<stdin>"
		if req.StdinPath != "" {
			name = p.fromRoot(req.StdinPath)
		}
		data, err := repo.ReadStream(req.Stdin)
		if err == nil && len(bytes.TrimSpace(data)) == 0 {
			// Most likely the program before the pipe failed.
			return nil, errors.New("standard input is empty, so there is no record to check")
		}
		read := func(string) ([]byte, error) { return data, err }
		return []source{{Candidate: discover.Candidate{Path: name}, named: true, read: read}}, nil
	}
	target := p.fromRoot(named)
	if _, err := os.Lstat(p.onDisk(target)); err != nil && !p.Tree.Exists(target) {
		return nil, fmt.Errorf("%s: %w", named, repo.Cause(err))
	}
	// Whatever else it is, reading it will say.
	if info, _ := os.Stat(p.onDisk(target)); info == nil || !info.IsDir() {
		return []source{{Candidate: discover.Candidate{Path: target}, named: true, read: p.readNamed}}, nil
	}

	// In a folder that has the project's records somewhere below it, those are what is meant.
	found, _ := p.discover(p.Tree, p.Config)
	found = slices.DeleteFunc(found, func(c discover.Candidate) bool {
		return target != "." && !strings.HasPrefix(c.Path, target+"/")
	})
	if len(found) == 0 {
		for _, file := range discover.InFolder(p.listNamed(target), target) {
			if !glob.Covers(p.Config.Exclude, file) {
				found = append(found, discover.Candidate{Path: file})
			}
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("%s: no records found: %s", named, emptyFolder)
	}
	return sourcesOf(found, p.readNamed), nil
}

// listNamed lists a folder that the user named, even one that is ignored or outside the root.
func (p *Project) listNamed(folder string) []string {
	if listed := repo.Under(p.Tree.Files(), folder); len(listed) > 0 {
		return listed
	}
	files := repo.List(p.onDisk(folder)).Files
	for i, file := range files {
		files[i] = path.Join(folder, file)
	}
	return files
}

// ErrNoRecords is the error for a project that neither has records nor says where they are.
var ErrNoRecords = errors.New("no decision records found")

func (p *Project) errNoRecords() error {
	if len(p.Config.Docs) > 0 || len(p.Config.Exclude) > 0 {
		return fmt.Errorf("%s: no records found; docs and exclude leave none", p.configPath())
	}
	return fmt.Errorf("%s: %w\n"+
		"adrcheck looks in folders such as docs/adr, docs/decisions and .agents/notes, and for logs such as DECISIONS.md.\n"+
		"Name yours (adrcheck PATH), or list them under docs in %s", p.Tree.Dir, ErrNoRecords, config.FileName)
}
