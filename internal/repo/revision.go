package repo

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"
)

// Revision is the files of a commit below the root. Only those that differ from the work tree are
// read from git, so it costs in proportion to the change.
type Revision struct {
	*WorkTree
	// Renamed maps a file of the commit to its path today.
	Renamed map[string]string
}

// Close ends the git process. It returns the first failure of git, after which what was read
// is not the whole revision.
func (r *Revision) Close() error { return r.objects.close() }

// At opens a commit, which the caller must close. If the root's folder had another name then, it is
// found by where one of the markers, which are files in the root, came from.
func (w *WorkTree) At(ctx context.Context, commit string, markers ...string) (*Revision, error) {
	scope, then := ".", w.Prefix
	differences, err := w.Git.differences(ctx, commit, scope)
	isNewMarker := func(d difference) bool {
		return d.from != d.to && path.Dir(d.to) == w.Prefix && slices.Contains(markers, path.Base(d.to))
	}
	if err == nil && slices.ContainsFunc(differences, isNewMarker) {
		all := differences
		if w.Prefix != "." {
			all, err = w.Git.differences(ctx, commit, ":/")
		}
		if then = formerRoot(all, w.Prefix, markers); then != w.Prefix {
			scope, differences = ":/", all
		}
	}
	if err != nil {
		return nil, err
	}

	over, renamed := layer{}, map[string]string{}
	for _, file := range w.listing().untracked {
		over[file] = laid{absent: true}
	}
	for _, d := range differences {
		if to, inRoot := below(w.Prefix, d.to); inRoot {
			over[to] = laid{absent: true}
		}
	}
	for _, d := range differences {
		from, inRoot := below(then, d.from)
		if !inRoot || d.blob == "" {
			continue
		}
		over[from] = laid{blob: d.blob, isLink: d.isLink}
		if to, stays := below(w.Prefix, d.to); stays && to != from {
			renamed[from] = to
		}
	}
	blobs := w.Git.objects(ctx, func() { w.Git.prefetch(ctx, commit, scope) })
	return &Revision{w.with(over, blobs, func(string) bool { return true }), renamed}, nil
}

// formerRoot returns the folder from which most files moved to root unrenamed, if a marker left it too.
// Git's pairing of the markers alone would not do, since the packages of a monorepo often have equal ones.
func formerRoot(differences []difference, root string, markers []string) string {
	votes := map[string]int{}
	for _, d := range differences {
		if d.from != d.to && slices.Contains(markers, path.Base(d.from)) {
			votes[path.Dir(d.from)] = 0
		}
	}
	for _, d := range differences {
		file, inRoot := below(root, d.to)
		folder, sameName := strings.CutSuffix("./"+d.from, "/"+file)
		if _, wasRoot := votes[path.Clean(folder)]; inRoot && sameName && wasRoot {
			votes[path.Clean(folder)]++
		}
	}
	best := root
	for _, folder := range slices.Sorted(maps.Keys(votes)) {
		if votes[folder] > votes[best] {
			best = folder
		}
	}
	return best
}

// below turns a path from the top of the repository into one from a folder.
func below(folder, file string) (string, bool) {
	if folder == "." {
		return file, file != ""
	}
	return strings.CutPrefix(file, folder+"/")
}

// difference is a file that may not be on disk as a commit has it. Paths are from the top of the
// repository: from is empty for an added file, and to for a deleted one.
type difference struct {
	from, to string
	// blob is its content in the commit, and empty if it was no file there.
	blob   string
	isLink bool
}

// differences uses plumbing, since git diff writes to the index. So a file that was only touched is listed too.
func (g *Git) differences(ctx context.Context, commit, scope string) (found []difference, err error) {
	output, err := g.output(ctx, "diff-index", "--raw", "-z", "-M", "--ignore-submodules=dirty", commit, "--", scope)
	for fields := splitNUL(output); len(fields) >= 2; fields = fields[2:] {
		// The old and the new mode, the old and the new id, and what happened.
		about := strings.Fields(strings.TrimPrefix(fields[0], ":"))
		if len(about) != 5 {
			break
		}
		d := difference{from: fields[1], to: fields[1], isLink: about[0] == "120000"}
		if d.isLink || strings.HasPrefix(about[0], "100") {
			d.blob = about[2]
		}
		switch status := about[4][0]; {
		case status == 'A':
			d.from = ""
		case status == 'D':
			d.to = ""
		case status == 'R' && len(fields) > 2:
			d.to, fields = fields[2], fields[1:]
		}
		found = append(found, d)
	}
	return found, err
}

// prefetch has a partial clone fetch the commit's versions of the changed files in one request, which
// git does before it counts changed lines. Should it fail, each is fetched when it is read.
func (g *Git) prefetch(ctx context.Context, commit, scope string) {
	const promises = `^(remote\..*\.promisor|extensions\.partialclone)$`
	if _, err := g.output(ctx, "config", "--get-regexp", promises); err == nil {
		_, _ = g.output(ctx, "diff-index", "--shortstat", "--no-ext-diff", "--no-textconv", commit, "--", scope)
	}
}
