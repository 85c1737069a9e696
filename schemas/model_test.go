package schemas

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"adrcheck/model"
)

var jsonTypes = map[reflect.Kind]string{
	reflect.String: "string", reflect.Int: "integer", reflect.Bool: "boolean",
	reflect.Slice: "array", reflect.Struct: "object", reflect.Map: "object",
}

// differences lists where a part of the schema at root departs from a Go type.
func differences(root, schema *node, goType reflect.Type, at string) []string {
	if goType.Kind() == reflect.Pointer {
		goType = goType.Elem()
	}
	if schema == nil {
		return []string{at + " is not in the schema"}
	}
	schema = root.resolve(schema)
	if want := jsonTypes[goType.Kind()]; schema.Type != want {
		return []string{fmt.Sprintf("%s has the type %v in the schema, and is a %s in Go", at, schema.Type, goType)}
	}
	if goType.Kind() == reflect.Slice {
		return differences(root, schema.Items, goType.Elem(), at+"[]")
	}
	if goType.Kind() != reflect.Struct {
		return nil
	}
	var found []string
	left := maps.Clone(schema.Properties)
	var required []string
	for _, field := range reflect.VisibleFields(goType) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.Anonymous || !field.IsExported() || name == "-" {
			continue
		}
		if options == "" {
			required = append(required, name)
		}
		found = append(found, differences(root, left[name], field.Type, at+"."+name)...)
		delete(left, name)
	}
	for name := range left {
		found = append(found, at+"."+name+" is only in the schema")
	}
	if !sameSet(schema.Required, required) {
		found = append(found, fmt.Sprintf("%s requires %v in the schema, and always has %v in Go", at, schema.Required, required))
	}
	return found
}

func sameSet(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

func TestSchemasMirrorTheModel(t *testing.T) {
	for file, goType := range map[string]reflect.Type{reportFile: reflect.TypeFor[model.Report](), inputFile: reflect.TypeFor[model.Input]()} {
		root := read[*node](t, file)
		for _, difference := range differences(root, root, goType, goType.Name()) {
			t.Errorf("%s: %s", file, difference)
		}
	}
}

func TestDriftIsNoticed(t *testing.T) {
	for want, spoil := range map[string]func(finding *node){
		"hints is not in the schema":  func(n *node) { delete(n.Properties, "hints") },
		"extra is only in the schema": func(n *node) { n.Properties["extra"] = &node{} },
		"line has the type string":    func(n *node) { n.Properties["line"].Type = "string" },
		"findings[] requires":         func(n *node) { n.Required = append(n.Required, "claim") },
	} {
		root := read[*node](t, reportFile)
		spoil(root.Defs["finding"])
		if got := differences(root, root, reflect.TypeFor[model.Report](), ""); len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("got %q, want one difference with %q", got, want)
		}
	}
}

// constants returns the values of the block of string constants that declares name, in a package
// of this module. Reflection cannot list them, so they are read from the source.
func constants(t *testing.T, pkg, name string) []string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join("..", pkg, "*.go"))
	must(t, err)
	for _, file := range files {
		syntax, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.SkipObjectResolution)
		must(t, err)
		for _, declaration := range syntax.Decls {
			if block, ok := declaration.(*ast.GenDecl); ok && block.Tok == token.CONST && slices.ContainsFunc(block.Specs, func(spec ast.Spec) bool {
				return spec.(*ast.ValueSpec).Names[0].Name == name
			}) {
				return literals(block)
			}
		}
	}
	t.Fatalf("%s has no constant %s", pkg, name)
	return nil
}

func literals(block ast.Node) []string {
	var values []string
	for n := range ast.Preorder(block) {
		if literal, ok := n.(*ast.BasicLit); ok {
			values = append(values, strings.Trim(literal.Value, `"`))
		}
	}
	return values
}

// words returns the values of an enum that are text.
func (n *node) words() []string {
	var words []string
	for _, value := range n.Enum {
		if word, ok := value.(string); ok {
			words = append(words, word)
		}
	}
	return words
}

func TestEnumsHoldTheConstants(t *testing.T) {
	definitions := read[*node](t, reportFile).Defs
	maps.Copy(definitions, read[*node](t, inputFile).Defs)
	for field, want := range map[string][]string{
		"claim.verdict":    constants(t, "model", "Verified"),
		"document.status":  constants(t, "parse", "Accepted"),
		"record.status":    constants(t, "parse", "Accepted"),
		"relation.kind":    constants(t, "parse/internal/header", "Amends"),
		"section.role":     constants(t, "parse/internal/prose", "RoleTitle"),
		"pin.strength":     constants(t, "model", "ExplicitPin"),
		"pin.kind":         constants(t, "model", "RefCheck"),
		"citation.kind":    constants(t, "model", "RefCheck"),
		"check.kind":       constants(t, "checks", "Forbid"),
		"check.outcome":    constants(t, "model", "Pass"),
		"proof.outcome":    constants(t, "checks", "Proved"),
		"rule.severity":    constants(t, "model", "Off"),
		"finding.severity": slices.DeleteFunc(constants(t, "model", "Off"), func(s string) bool { return s == string(model.Off) }),
	} {
		definition, property, _ := strings.Cut(field, ".")
		if got := definitions[definition].Properties[property].words(); !sameSet(got, want) {
			t.Errorf("%s: the schema has %v, and Go has %v", field, got, want)
		}
	}
	claim := definitions["claim"].Properties
	got, want := append(claim["kind"].words(), claim["confidence"].words()...), constants(t, "parse/internal/detect", "Universal")
	if !sameSet(got, want) {
		t.Errorf("the kinds and confidences of a claim: the schema has %v, and Go has %v", got, want)
	}
}
