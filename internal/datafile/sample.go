package datafile

import (
	"encoding/json"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// Sample returns a text, in the format of a file's name, that holds nothing but a key with a
// value, which is given as JSON. Each * of the key gets one entry.
func Sample(file, key, value string) []byte {
	steps := strings.Split(key, ".")
	for i, step := range steps {
		if step == "*" {
			steps[i] = "sample"
		}
	}
	nested := value
	for _, step := range slices.Backward(steps) {
		name, _ := json.Marshal(step) // A string always has a JSON form.
		nested = fmt.Sprintf("{%s: %s}", name, nested)
	}
	var whole any
	_ = json.Unmarshal([]byte(nested), &whole) // What is not JSON gives a text without the key.
	switch formatOf(file) {
	case tomlFormat:
		text, _ := toml.Marshal(whole)
		return text
	case xmlFormat:
		return []byte(sampleXML(steps, html.EscapeString(strings.Trim(value, `"`))))
	case hclFormat:
		_, inner, _ := strings.Cut(nested[:len(nested)-1], `": `)
		return []byte(steps[0] + " = " + inner + "\n")
	case frontMatter:
		return []byte("---\n" + nested + "\n---\n")
	default:
		return []byte(nested + "\n")
	}
}

func sampleXML(steps []string, text string) string {
	switch {
	case len(steps) == 0:
		return text
	case len(steps) == 2 && strings.HasPrefix(steps[1], "@"):
		return fmt.Sprintf(`<%s %s="%s"/>`, steps[0], steps[1][1:], text)
	}
	return fmt.Sprintf("<%s>%s</%[1]s>", steps[0], sampleXML(steps[1:], text))
}
