package kind

import (
	"errors"

	"adrcheck/internal/lang"
	"adrcheck/internal/lang/languages"
)

type (
	outlineKey  struct{}
	resolverKey struct{}
)

// ErrNoScanner is the error for the outline of a file whose language adrcheck does not read.
var ErrNoScanner = errors.New("no scanner knows this file's language")

// Outline returns the file's comments, strings, declarations and imports, which must not be changed.
// Its error is ErrNoScanner or a *scan.Error.
func (f *File) Outline() (lang.Outline, error) {
	return Fact(f, outlineKey{}, func() (lang.Outline, error) {
		language := languages.Of(f.Path)
		if language == nil {
			return lang.Outline{}, ErrNoScanner
		}
		return language.Outline(f.Path, string(f.Text))
	})
}

// Resolver returns the resolver of the tree's imports, which all checks share.
func (t *Tree) Resolver() lang.Resolver {
	type viewed struct {
		lang.Resolver
		reads *reads
	}
	// It reads through a view of its own, so that its users depend on manifests alone.
	resolver, _ := remember(&t.facts, resolverKey{}, func() (viewed, error) {
		view := t.View()
		return viewed{languages.NewResolver(view), view.reads}, nil
	})
	t.reads.lenders.LoadOrStore(resolver.reads, true)
	return resolver.Resolver
}
