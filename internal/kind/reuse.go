package kind

import (
	"bytes"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"adrcheck/internal/parallel"
	"adrcheck/model"
)

// Changing is a source that can tell how it differs from an earlier one without reading it all.
type Changing interface {
	// Changed returns the sorted paths that may have been added, removed or edited, if it knows them.
	Changed(since model.Tree) (paths []string, known bool)
}

// delta is how a tree differs from another. The nil delta is unknown: everything may have changed.
type delta struct {
	paths []string
	// relisted is true when a file came or went.
	relisted bool
}

func (d *delta) touches(path string) bool { return d == nil || contains(d.paths, path) }

func contains(sorted []string, path string) bool {
	_, found := slices.BinarySearch(sorted, path)
	return found
}

func (s *state) since(earlier Changing) *delta {
	if s.changing == nil || earlier == nil {
		return nil
	}
	d, _ := remember(&s.deltas, earlier, func() (*delta, error) {
		then := earlier.(model.Tree)
		paths, known := s.changing.Changed(then)
		if !known {
			return nil, nil
		}
		relisted := func(path string) bool { return contains(then.Files(), path) != contains(s.source.Files(), path) }
		return &delta{paths, slices.ContainsFunc(paths, relisted)}, nil
	})
	return d
}

// reads is what one view of a tree has been asked for.
type reads struct {
	listed atomic.Bool
	// paths holds the files that were opened, and lenders the *reads of the views whose TreeFacts were used.
	paths, lenders sync.Map
}

// needs is the part of a tree that an answer was derived from.
type needs struct {
	listing bool
	paths   map[string]bool
}

func (n *needs) add(r *reads, seen map[*reads]bool) {
	if seen[r] {
		return
	}
	seen[r], n.listing = true, n.listing || r.listed.Load()
	for path := range r.paths.Range {
		n.paths[path.(string)] = true
	}
	for lender := range r.lenders.Range {
		n.add(lender.(*reads), seen)
	}
}

func (n *needs) survive(d *delta) bool {
	if d == nil || n.listing && d.relisted {
		return false
	}
	return !slices.ContainsFunc(d.paths, func(path string) bool { return n.paths[path] })
}

// inspected is one call of InspectCached, kept for the same call on a later tree.
type inspected struct {
	source   Changing
	settings Settings
	needs    needs
	// files are sorted by path. Of most there is nothing to say, and found holds the rest.
	files []*File
	found map[string]Inspection
}

// call names the nth call of InspectCached in a run of a check.
type call struct {
	check string
	n     int32
}

// InspectCached is Inspect that does not look again at what is unchanged since the check's last run.
// So look must have no effect but its result, which the caller must not change. That may depend on the
// file, the check's id and settings, and what is read through p.Tree, but not on Claims, on Files or
// on another Inspect.
func (p *Pass) InspectCached(look func(*File) Inspection) []Inspection {
	t, key := p.Tree, call{p.ID, p.Tree.calls.Add(1)}
	last := &inspected{}
	if kept, found := t.kept.inspected.Load(key); found {
		last = kept.(*inspected)
	}
	d := t.since(last.source)
	if !last.needs.survive(d) || !reflect.DeepEqual(last.settings, p.Settings) {
		last = &inspected{}
	}

	seen, files := make([]Inspection, len(p.Files)), make([]*File, len(p.Files))
	var fresh []int
	rest := last.files
	for i, path := range p.Files {
		for len(rest) > 0 && rest[0].Path < path {
			rest = rest[1:]
		}
		if len(rest) > 0 && rest[0].Path == path && !d.touches(path) {
			seen[i], files[i] = last.found[path], rest[0]
			seen[i].Path, seen[i].Text, seen[i].Unmarked = path, rest[0].Text, rest[0].unmarked()
		} else {
			fresh = append(fresh, i)
		}
	}
	err := parallel.Each(p.Context, p.Jobs, len(fresh), func(n int) {
		i := fresh[n]
		if files[i], seen[i].Err = t.Peek(p.Files[i]); seen[i].Err == nil {
			seen[i] = look(files[i])
			seen[i].Text, seen[i].Unmarked = files[i].Text, files[i].unmarked()
		}
		seen[i].Path = p.Files[i]
	})
	if err == nil && t.changing != nil {
		t.kept.inspected.Store(key, p.keep(seen, files, last.needs))
	}
	return seen
}

// unmarked searches a file for allowances once, however many checks and runs read it.
func (f *File) unmarked() bool {
	type key struct{}
	lacks, _ := Fact(f, key{}, func() (bool, error) { return !bytes.Contains(f.Text, []byte(AllowMarker)), nil })
	return lacks
}

func (p *Pass) keep(seen []Inspection, files []*File, inherited needs) *inspected {
	kept := &inspected{
		source: p.Tree.changing, settings: p.Settings, found: map[string]Inspection{},
		files: slices.DeleteFunc(files, func(file *File) bool { return file == nil }),
		needs: needs{inherited.listing, map[string]bool{}},
	}
	for path := range inherited.paths {
		kept.needs.paths[path] = true
	}
	kept.needs.add(p.Tree.reads, map[*reads]bool{})
	var bare Inspection
	for _, one := range seen {
		bare = one
		bare.Path, bare.Text, bare.Unmarked = "", nil, false
		if !reflect.ValueOf(&bare).Elem().IsZero() {
			kept.found[one.Path] = one
		}
	}
	return kept
}
