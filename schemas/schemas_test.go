package schemas

import (
	"bytes"
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

const (
	configFile = "config.schema.json"
	reportFile = "report.schema.json"
	inputFile  = "input.schema.json"
)

// node is the part of a schema that the tests read.
type node struct {
	Ref        string           `json:"$ref"`
	Defs       map[string]*node `json:"$defs"`
	Type       any
	Enum       []any
	Required   []string
	Properties map[string]*node
	Items      *node
	// AdditionalProperties is false or a schema.
	AdditionalProperties any
}

func read[T any](t *testing.T, file string) T {
	t.Helper()
	data, err := os.ReadFile(file)
	must(t, err)
	var value T
	must(t, json.Unmarshal(data, &value))
	return value
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// resolve follows a reference within the schema whose root is n.
func (n *node) resolve(child *node) *node {
	if name, ok := strings.CutPrefix(child.Ref, "#/$defs/"); ok {
		return n.Defs[name]
	}
	return child
}

// validator compiles a schema, which also holds it to the draft's own, and returns a judge of JSON texts.
func validator(t *testing.T, file string) func(data []byte) error {
	t.Helper()
	schema, err := jsonschema.NewCompiler().Compile(file)
	must(t, err)
	return func(data []byte) error {
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
		if err != nil {
			return err
		}
		return schema.Validate(value)
	}
}

// walk visits every object of a JSON value.
func walk(value any, at string, visit func(at string, object map[string]any)) {
	switch value := value.(type) {
	case map[string]any:
		visit(at, value)
		for key, child := range value {
			walk(child, at+"/"+key, visit)
		}
	case []any:
		for _, child := range value {
			walk(child, at+"/*", visit)
		}
	}
}

func TestEachSchemaIsDescribedAndStandsAlone(t *testing.T) {
	for _, file := range []string{configFile, reportFile, inputFile} {
		validator(t, file)
		root := read[map[string]any](t, file)
		if root["$schema"] != "https://json-schema.org/draft/2020-12/schema" || root["$id"] != nil {
			t.Errorf("%s: want draft 2020-12 and no $id, got %v and %v", file, root["$schema"], root["$id"])
		}
		walk(root, file, func(at string, object map[string]any) {
			if ref, ok := object["$ref"].(string); ok && !strings.HasPrefix(ref, "#/") {
				t.Errorf("%s needs another file: %s", at, ref)
			}
			properties, _ := object["properties"].(map[string]any)
			for name, property := range properties {
				if description, _ := property.(map[string]any)["description"].(string); description == "" {
					t.Errorf("%s: %s has no description", at, name)
				}
			}
		})
	}
}

func TestReportAndInputAllowNewFields(t *testing.T) {
	for _, file := range []string{reportFile, inputFile} {
		walk(read[any](t, file), file, func(at string, object map[string]any) {
			if object["additionalProperties"] == false || object["unevaluatedProperties"] == false {
				t.Errorf("%s refuses the fields of later releases", at)
			}
		})
	}
}

// Each schema can be copied on its own, so the definitions that they share stand in both.
func TestSharedDefinitionsAreEqual(t *testing.T) {
	type definitions struct {
		Defs map[string]any `json:"$defs"`
	}
	report, input := read[definitions](t, reportFile).Defs, read[definitions](t, inputFile).Defs
	for _, name := range []string{"relation", "claim", "pin", "check", "proof", "violation", "allowance"} {
		if report[name] == nil || !reflect.DeepEqual(report[name], input[name]) {
			t.Errorf("$defs/%s differs between %s and %s", name, reportFile, inputFile)
		}
	}
}
