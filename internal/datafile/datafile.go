// Package datafile reads JSON, YAML, TOML, XML, HCL and Markdown's front matter into values that
// know where they stand.
package datafile

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"strings"
)

// Limits on one file.
const (
	// maxBytes is low because a file's tree takes many times its size in memory.
	maxBytes = 4 << 20
	maxDepth = 200
	// maxValues bounds a YAML file once its aliases are expanded.
	maxValues = 2_000_000
)

// ErrFormat is the error for a file whose name gives no format, and which is not JSON.
var ErrFormat = errors.New("it is not JSON, and its name is not that of YAML, TOML, XML, HCL or Markdown")

var errTooDeep = fmt.Errorf("it nests more than %d deep", maxDepth)

// Parse returns a file's documents, of which there is at least one; only YAML has more.
// The text is UTF-8 with LF line ends. The path's ending gives the format.
func Parse(file string, text []byte) ([]*Node, error) {
	parse := map[format]func([]byte) ([]*Node, error){
		jsonFormat: parseJSON, yamlFormat: parseYAML, tomlFormat: parseTOML, xmlFormat: parseXML, hclFormat: parseHCL,
		frontMatter: parseFrontMatter,
	}[formatOf(file)]
	switch {
	case len(text) > maxBytes:
		return nil, fmt.Errorf("it is larger than %d MiB", maxBytes>>20)
	case parse != nil:
		return parse(text)
	}
	// Tools keep JSON under all sorts of names, such as .babelrc.
	documents, err := parseJSON(text)
	if err != nil {
		return nil, ErrFormat
	}
	return documents, nil
}

// Known reports whether a file's name gives its format.
func Known(file string) bool { return formatOf(file) != unknown }

// IsJSONOrYAML reports whether a file that parses is one of those two.
func IsJSONOrYAML(file string) bool { return formatOf(file) <= yamlFormat }

type format int

const (
	unknown format = iota
	jsonFormat
	yamlFormat
	tomlFormat
	xmlFormat
	hclFormat
	frontMatter
)

func formatOf(file string) format {
	switch strings.ToLower(path.Base(file)) {
	case "cargo.lock", "poetry.lock", "uv.lock", "pipfile":
		return tomlFormat
	case "packages.config", "nuget.config", "web.config", "app.config":
		return xmlFormat
	}
	switch strings.ToLower(path.Ext(file)) {
	case ".json", ".jsonc":
		return jsonFormat
	case ".yaml", ".yml":
		return yamlFormat
	case ".toml":
		return tomlFormat
	case ".xml", ".csproj", ".fsproj", ".vbproj", ".props", ".targets", ".nuspec", ".resx", ".xaml", ".xsd", ".svg":
		return xmlFormat
	case ".hcl", ".tf", ".tfvars", ".tofu":
		return hclFormat
	case ".md", ".markdown", ".mdx":
		return frontMatter
	}
	return unknown
}

// parseFrontMatter reads YAML between --- lines or TOML between +++ lines. Without any, the document is empty.
func parseFrontMatter(text []byte) ([]*Node, error) {
	first, _, _ := bytes.Cut(text, []byte("\n"))
	fence := string(bytes.TrimRight(first, " \t"))
	if fence != "---" && fence != "+++" {
		return []*Node{{Kind: Map}}, nil
	}
	end := len(first) + 1
	for line := range bytes.Lines(text[min(end, len(text)):]) {
		if mark := string(bytes.TrimRight(line, " \t\n")); mark == fence || mark == "..." && fence == "---" {
			// Spaces in place of the fence keep every offset.
			matter := append([]byte("   "), text[len(fence):end]...)
			if fence == "+++" {
				return parseTOML(matter)
			}
			return parseYAML(matter)
		}
		end += len(line)
	}
	return nil, fmt.Errorf("line 1: its front matter has no closing %s", fence)
}

func errorAt(text []byte, offset int, err error) error {
	return fmt.Errorf("line %d: %w", 1+bytes.Count(text[:max(0, min(offset, len(text)))], []byte("\n")), err)
}
