package task

import (
	"bytes"
	"encoding/json"
	"strings"
)

// readManifest reads the scripts of a package.json or a composer.json.
func readManifest(text []byte) (read File) {
	var manifest struct {
		Name    json.RawMessage
		Scripts json.RawMessage
		// Aliases are Composer's other names for a script.
		Aliases json.RawMessage `json:"scripts-aliases"`
	}
	if !bytes.Contains(text, []byte(`"scripts"`)) || json.Unmarshal(text, &manifest) != nil {
		return read
	}
	read.Package = strings.Trim(string(manifest.Name), `"`)
	var aliases map[string][]string
	_ = json.Unmarshal(manifest.Aliases, &aliases) // most files have none

	decoder := json.NewDecoder(bytes.NewReader(manifest.Scripts))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return read
	}
	before, _, _ := bytes.Cut(text, manifest.Scripts)
	line := 1 + bytes.Count(before, []byte("\n"))
	for counted := int64(0); decoder.More(); {
		// The text has been decoded once, so it is valid.
		key, _ := decoder.Token()
		name, _ := key.(string)
		line += bytes.Count(manifest.Scripts[counted:decoder.InputOffset()], []byte("\n"))
		counted = decoder.InputOffset()
		var body json.RawMessage
		_ = decoder.Decode(&body)
		read.Tasks = append(read.Tasks, Task{Name: name, Line: line, Body: scriptBody(body)})
		for _, alias := range aliases[name] {
			read.Tasks = append(read.Tasks, Task{Name: alias, Line: line, Body: "@" + name})
		}
	}
	return read
}

// scriptBody takes a command, or Composer's list of them.
func scriptBody(value json.RawMessage) string {
	var one string
	if json.Unmarshal(value, &one) == nil {
		return one
	}
	var many []string
	_ = json.Unmarshal(value, &many) // anything else runs nothing
	return strings.Join(many, "\n")
}
