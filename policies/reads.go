package policies

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
)

// listsOf returns, for each definition of findings, a list of the input that it goes through, so
// that the rule has nothing to find when they are all empty. It returns nil when a definition has none.
func listsOf(modules []*ast.Module) []ast.Ref {
	var lists []ast.Ref
	for _, module := range modules {
		for _, definition := range module.Rules {
			if !isFindings(definition) {
				continue
			}
			at := slices.IndexFunc(definition.Body, func(expr *ast.Expr) bool { return iterated(expr) != nil })
			if at < 0 || definition.Head.RuleKind() != ast.MultiValue {
				return nil
			}
			lists = append(lists, iterated(definition.Body[at]))
		}
	}
	return lists
}

// iterated returns the path in "some x in input.PATH", and nil for any other expression.
func iterated(expr *ast.Expr) ast.Ref {
	some, ok := expr.Terms.(*ast.SomeDecl)
	if !ok || len(expr.With) > 0 {
		return nil
	}
	call, ok := some.Symbols[0].Value.(ast.Call)
	if !ok {
		return nil
	}
	list, ok := call[len(call)-1].Value.(ast.Ref)
	if !ok || !list.HasPrefix(ast.InputRootRef) || !list.IsGround() {
		return nil
	}
	return list[1:]
}

// idle reports whether all the lists that a rule goes through are empty.
func (r Rule) idle(input ast.Value) bool {
	return r.lists != nil && !slices.ContainsFunc(r.lists, func(path ast.Ref) bool {
		value, _ := input.Find(path)
		list, ok := value.(*ast.Array)
		return !ok || list.Len() > 0
	})
}

// occasional is true for a rule that is idle in a run with only records: no checks, faults or history.
func (r Rule) occasional() bool {
	return r.lists != nil && !slices.ContainsFunc(r.lists, func(path ast.Ref) bool {
		return path[0].Value == ast.String("documents") || path[0].Value == ast.String("claims")
	})
}

// vocabularyOf returns every string in the modules' rules. The built-in rules spell out each field
// that they read, so a field with another name need not be given to them.
func vocabularyOf(modules []*ast.Module) map[string]bool {
	names := map[string]bool{}
	for _, module := range modules {
		for _, rule := range module.Rules {
			ast.WalkTerms(rule, func(term *ast.Term) bool {
				if name, ok := term.Value.(ast.String); ok {
					names[string(name)] = true
				}
				return false
			})
		}
	}
	return names
}
