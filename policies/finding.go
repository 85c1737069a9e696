package policies

import (
	"errors"
	"fmt"
	"path"

	"github.com/open-policy-agent/opa/v1/ast"

	"adrcheck/model"
)

// Finding is what a rule found. Its Severity is a ceiling that the rule put on this one finding,
// or empty.
type Finding struct {
	model.Finding
	// Key is the text that the baseline knows the finding by, when that is not its message.
	Key string
}

func decodeFindings(rule string, value *ast.Term) ([]Finding, error) {
	var members []*ast.Term
	switch collection := value.Value.(type) {
	case ast.Set:
		members = collection.Slice()
	case *ast.Array:
		collection.Foreach(func(member *ast.Term) { members = append(members, member) })
	default:
		return nil, fmt.Errorf("%s is %s, not a set; write `%[1]s contains finding if { … }`",
			findingsName, ast.ValueName(value.Value))
	}
	findings := make([]Finding, len(members))
	for i, member := range members {
		findings[i].Rule = rule
		if err := findings[i].decode(member); err != nil {
			return nil, fmt.Errorf("%w, in the finding %.200s", err, member)
		}
	}
	return findings, nil
}

func (f *Finding) decode(member *ast.Term) error {
	object, ok := member.Value.(ast.Object)
	if !ok {
		return errors.New("expected an object with path, line and message")
	}
	f.Column, f.Hints = 1, []string{}
	fields := map[ast.String]any{
		"path": &f.Path, "line": &f.Line, "column": &f.Column, "end_line": &f.EndLine, "end_column": &f.EndColumn,
		"message": &f.Message, "hints": &f.Hints, "severity": (*string)(&f.Severity),
		"claim": &f.Claim, "check": &f.Check, "ref": &f.Ref, "key": &f.Key,
	}
	if err := object.Iter(func(key, value *ast.Term) error { return setField(fields, key, value) }); err != nil {
		return err
	}
	switch {
	case f.Path == "":
		return errors.New("path is missing")
	case f.Line < 1 || f.Column < 1:
		return errors.New("line is missing, or it or column is below 1")
	case f.Message == "":
		return errors.New("message is missing")
	case f.Severity != "" && f.Severity.Rank() == 0:
		return fmt.Errorf("unknown severity %q; %s", f.Severity, severityAdvice(string(f.Severity)))
	}
	f.Path = path.Clean(f.Path)
	return nil
}

// setField stores one of a finding's values through its pointer in fields. Other keys are ignored.
func setField(fields map[ast.String]any, key, value *ast.Term) error {
	name, _ := key.Value.(ast.String)
	var err error
	switch field := fields[name].(type) {
	case *string:
		*field, err = text(value)
	case *int:
		*field, err = integer(value)
	case *[]string:
		*field, err = texts(value)
	}
	if err != nil {
		return fmt.Errorf("%s %w", string(name), err)
	}
	return nil
}

func text(term *ast.Term) (string, error) {
	value, ok := term.Value.(ast.String)
	if !ok {
		return "", errors.New("is not a string")
	}
	return string(value), nil
}

func integer(term *ast.Term) (int, error) {
	number, _ := term.Value.(ast.Number)
	value, ok := number.Int()
	if !ok {
		return 0, errors.New("is not a whole number")
	}
	return value, nil
}

func texts(term *ast.Term) ([]string, error) {
	array, ok := term.Value.(*ast.Array)
	if !ok {
		return nil, errors.New("is not an array of strings")
	}
	values := make([]string, array.Len())
	for i := range values {
		var err error
		if values[i], err = text(array.Elem(i)); err != nil {
			return nil, errors.New("is not an array of strings")
		}
	}
	return values, nil
}
