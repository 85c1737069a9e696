package policies

import (
	"context"
	"errors"
	"fmt"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/storage/inmem"
	"github.com/open-policy-agent/opa/v1/topdown"

	"adrcheck/model"
)

// Evaluation is one input, ready for rules to be run over it. It is for one goroutine, and of no
// use after an error.
type Evaluation struct {
	set   *Set
	input *ast.Term
	cache topdown.VirtualCache
	// budget is for each of a user's rules.
	budget budget
}

// Evaluate prepares an input.
func (s *Set) Evaluate(input *model.Input) *Evaluation {
	return s.over(encode(input))
}

func (s *Set) over(input *ast.Term) *Evaluation {
	return &Evaluation{set: s, input: input, cache: newCache(), budget: defaultBudget()}
}

// SetHistory replaces the input's history, which is known only once the other rules have run.
func (e *Evaluation) SetHistory(history model.History) {
	input, _ := e.input.Value.(ast.Object)
	input.Insert(ast.StringTerm("history"), encode(history))
	e.cache = newCache()
}

// Findings runs one rule. An error means that the rule broke, and names its file and line.
func (e *Evaluation) Findings(ctx context.Context, rule Rule) ([]Finding, error) {
	limit := e.budget
	if rule.Path == "" {
		limit = unlimited()
	}
	value, err := e.query(ctx, limit, rule.pkg.Path.Append(ast.StringTerm(findingsName)))
	var findings []Finding
	if err == nil {
		findings, err = decodeFindings(rule.ID, value)
	}
	if failure, ok := errors.AsType[*topdown.Error](err); ok && failure.Location != nil {
		return nil, errorAt(failure.Location, "the rule %s failed: %s", rule.ID, failure.Message)
	}
	if err != nil && ctx.Err() == nil {
		return nil, errorAt(rule.pkg.Location, "the rule %s failed: %v", rule.ID, err)
	}
	return findings, err
}

func (e *Evaluation) query(ctx context.Context, limit budget, ref ast.Ref) (*ast.Term, error) {
	const answer = ast.Var("answer")
	cancel := topdown.NewCancel()
	return bounded(ctx, limit, cancel.Cancel, func() (*ast.Term, error) {
		store := inmem.New()
		transaction := storage.NewTransactionOrDie(ctx, store)
		defer store.Abort(ctx, transaction)
		results, err := topdown.NewQuery(ast.NewBody(ast.Equality.Expr(ast.NewTerm(answer), ast.NewTerm(ref)))).
			WithCompiler(e.set.compiler).WithStore(store).WithTransaction(transaction).
			WithInput(e.input).WithVirtualCache(e.cache).WithCancel(cancel).
			// Otherwise a bad regular expression gives no findings and no error.
			WithStrictBuiltinErrors(true).
			Run(ctx)
		if err != nil {
			return nil, err
		}
		if len(results) == 0 {
			return nil, fmt.Errorf("%s is undefined", ref)
		}
		return results[0][answer], nil
	})
}

// cache remembers the values of rules, and of functions that are called with one plain value.
// OPA's own remembers every call, which holds several kilobytes for each finding and never hits.
type cache struct{ topdown.VirtualCache }

func newCache() cache { return cache{topdown.NewVirtualCache()} }

func (c cache) Put(key ast.Ref, value *ast.Term) {
	_, isCall := key[0].Value.(ast.Ref)
	onePlainArgument := len(key) == 2 && ast.IsScalar(key[1].Value)
	if !isCall || onePlainArgument {
		c.VirtualCache.Put(key, value)
	}
}
