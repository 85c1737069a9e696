package policies

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
)

const violationsName = "violations"

// Check is the compiled policy of a check of kind rego. It may be used concurrently.
type Check struct {
	set    *Set
	module *ast.Module
}

// Violation is a member of a check's set violations.
type Violation struct {
	Path    string `json:"path"`
	Message string `json:"message"`
	// Line counts from 1, and is 0 if the violation names none.
	Line int `json:"line"`
	// Key is a path into the file's data: a text with dots, or an array of names and indexes.
	Key json.RawMessage `json:"key"`
}

// LoadCheck compiles a check's policy by itself, in the sandbox. The JSON Schema describes its
// input, so that a misspelt field is an error and not a rule that never fires.
func LoadCheck(policy File, inputSchema []byte) (*Check, error) {
	capabilities := sandbox()
	modules, err := parseFiles([]File{policy}, capabilities)
	if err != nil {
		return nil, err
	}
	if err := checkShape(modules[0]); err != nil {
		return nil, err
	}
	var schema any
	if err := json.Unmarshal(inputSchema, &schema); err != nil {
		return nil, fmt.Errorf("the schema of the input: %w", err)
	}
	schemas := ast.NewSchemaSet()
	schemas.Put(ast.SchemaRootRef, schema)
	compiler := sandboxedCompiler(capabilities).WithSchemas(schemas)
	if compiler.Compile(byPath(modules)); compiler.Failed() {
		return nil, placed(compiler.Errors)
	}
	if err := checkReferences(compiler, compiler.Modules[policy.Path]); err != nil {
		return nil, err
	}
	return &Check{&Set{compiler: compiler}, modules[0]}, nil
}

func checkShape(module *ast.Module) error {
	if module.Package.Path[1].Equal(ast.StringTerm("adrcheck")) {
		return errorAt(module.Package.Location, "%s is among those of the rules; choose another name", module.Package)
	}
	for _, rule := range module.Rules {
		if rule.Head.Ref()[0].Equal(ast.VarTerm(violationsName)) {
			return nil
		}
	}
	return errorAt(module.Package.Location, "%s has no set named %s", module.Package, violationsName)
}

// checkReferences refuses a reference to data that no rule defines, which Rego would take for false.
func checkReferences(compiler *ast.Compiler, module *ast.Module) (err error) {
	for _, rule := range module.Rules {
		ast.WalkRefs(rule, func(ref ast.Ref) bool {
			if err == nil && ref.HasPrefix(ast.DefaultRootRef) && len(compiler.GetRules(ref.ConstantPrefix())) == 0 {
				err = errorAt(rule.Location, "%s is not defined; a check's policy is one file", ref.ConstantPrefix())
			}
			return err != nil
		})
	}
	return err
}

// Names reports whether the policy spells out a field's name.
func (c *Check) Names(field string) (found bool) {
	for _, rule := range c.module.Rules {
		ast.WalkTerms(rule, func(term *ast.Term) bool {
			found = found || term.Value.Compare(ast.String(field)) == 0
			return found
		})
	}
	return found
}

// Violations runs the policy over a value with JSON tags, within the limits of a user's rule.
// An error means that the policy broke, and names its file and line.
func (c *Check) Violations(ctx context.Context, input any) ([]Violation, error) {
	evaluation := c.set.over(encode(input))
	value, err := evaluation.query(ctx, evaluation.budget, c.module.Package.Path.Append(ast.StringTerm(violationsName)))
	var violations []Violation
	if err == nil {
		violations, err = decodeViolations(value)
	}
	if failure, ok := errors.AsType[*topdown.Error](err); ok && failure.Location != nil {
		return nil, errorAt(failure.Location, "the policy failed: %s", failure.Message)
	}
	if err != nil {
		return nil, errorAt(c.module.Package.Location, "the policy failed: %v", err)
	}
	return violations, nil
}

func decodeViolations(value *ast.Term) ([]Violation, error) {
	set, isSet := value.Value.(ast.Set)
	if !isSet {
		return nil, fmt.Errorf("%s is of type %s, and must be a set", violationsName, ast.ValueName(value.Value))
	}
	violations := make([]Violation, set.Len())
	for i, member := range set.Slice() {
		// A set's members are plain values, so each has its JSON.
		plain, _ := ast.JSON(member.Value)
		text, _ := json.Marshal(plain)
		decoder := json.NewDecoder(strings.NewReader(string(text)))
		decoder.DisallowUnknownFields()
		if v := &violations[i]; decoder.Decode(v) != nil || v.Path == "" || v.Message == "" || v.Line < 0 {
			const shape = "a violation is an object with path, message, and line or key"
			return nil, fmt.Errorf("%s, but one is %.200s", shape, text)
		}
	}
	return violations, nil
}
