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
	resolver, _ := TreeFact(t, resolverKey{}, func() (lang.Resolver, error) { return languages.NewResolver(t), nil })
	return resolver
}
