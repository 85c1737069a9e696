package checks

import (
	"context"
	"errors"
)

// Executor runs test and command checks.
type Executor struct {
	Root     string
	Tree     Tree
	Env      []string
	Jobs     int
	JUnit    []string
	NoExec   bool
	Progress func(Progress)
}

// Progress is the state of a run.
type Progress struct {
	Done, Total int
	Running     []string
}

// Run returns a Result for each spec, in order.
func (e *Executor) Run(_ context.Context, specs []Spec) ([]Result, error) {
	results := make([]Result, len(specs))
	for i := range results {
		results[i] = Result{Outcome: NoAnswer, Reason: "this build cannot run tests or commands"}
	}
	return results, nil
}

// Prove applies each of the check's breaks in a scratch copy.
func (e *Executor) Prove(context.Context, Spec) (Proof, error) {
	return Proof{}, errors.New("this build cannot prove tests or commands")
}
