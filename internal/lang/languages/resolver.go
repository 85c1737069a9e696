package languages

import (
	"adrcheck/internal/lang"
	"adrcheck/model"
)

// NewResolver returns a resolver for the imports of every language in a tree.
func NewResolver(tree model.Tree) lang.Resolver {
	return resolvers(lang.Memo(func(language *lang.Language) lang.Resolver {
		if language == nil || language.NewResolver == nil {
			return nil
		}
		return language.NewResolver(lang.Tree{Tree: tree})
	}))
}

type resolvers func(*lang.Language) lang.Resolver

func (of resolvers) Resolve(file string, imported lang.Import) lang.Target {
	if resolver := of(Of(file)); resolver != nil {
		return resolver.Resolve(file, imported)
	}
	return lang.Target{}
}

func (of resolvers) Spell(file, target string) string {
	if resolver := of(Of(file)); resolver != nil && Of(file) == Of(target) {
		return resolver.Spell(file, target)
	}
	return ""
}

func (of resolvers) Renames(file, module string) bool {
	renamer, ok := of(Of(file)).(lang.Renamer)
	return !ok || renamer.Renames(file, module)
}
