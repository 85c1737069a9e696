package policies

import (
	"reflect"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// encoder turns Go values into Rego's as their JSON tags say. Going through JSON itself would
// cost more than all the rules together.
type encoder struct {
	fields map[reflect.Type][]field
}

type field struct {
	index     []int
	key       *ast.Term
	omitEmpty bool
}

func encode(value any) *ast.Term {
	e := &encoder{fields: map[reflect.Type][]field{}}
	return e.term(reflect.ValueOf(value))
}

func (e *encoder) term(v reflect.Value) *ast.Term {
	switch v.Kind() {
	case reflect.String:
		return ast.StringTerm(v.String())
	case reflect.Bool:
		return ast.InternedTerm(v.Bool())
	case reflect.Int:
		return ast.InternedTerm(int(v.Int()))
	case reflect.Slice:
		if v.Len() == 0 {
			return ast.InternedEmptyArray
		}
		terms := make([]*ast.Term, v.Len())
		for i := range terms {
			terms[i] = e.term(v.Index(i))
		}
		return ast.ArrayTerm(terms...)
	case reflect.Pointer:
		return e.term(v.Elem())
	case reflect.Struct:
		return e.object(v)
	default:
		// What is left is front matter and other maps, which hold only what JSON can.
		if v.Kind() == reflect.Map && v.Len() == 0 {
			return ast.InternedEmptyObject
		}
		value, err := ast.InterfaceToValue(v.Interface())
		if err != nil {
			return ast.NullTerm()
		}
		return ast.NewTerm(value)
	}
}

func (e *encoder) object(v reflect.Value) *ast.Term {
	fields := e.fieldsOf(v.Type())
	object := ast.NewObjectWithCapacity(len(fields))
	for _, f := range fields {
		value := v.FieldByIndex(f.index)
		empty := value.IsZero() || value.Kind() == reflect.Slice && value.Len() == 0
		if !f.omitEmpty || !empty {
			object.Insert(f.key, e.term(value))
		}
	}
	return ast.NewTerm(object)
}

func (e *encoder) fieldsOf(t reflect.Type) []field {
	fields, known := e.fields[t]
	if known {
		return fields
	}
	for _, f := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		if name != "" && name != "-" {
			fields = append(fields, field{index: f.Index, key: ast.InternedTerm(name), omitEmpty: options == "omitempty"})
		}
	}
	// Rego sorts an object's keys when it first walks them.
	slices.SortFunc(fields, func(a, b field) int { return a.key.Value.Compare(b.key.Value) })
	e.fields[t] = fields
	return fields
}
