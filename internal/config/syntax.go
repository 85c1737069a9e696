package config

import (
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"adrcheck/internal/textfile"
)

// MaxSize is the largest configuration that is read, in bytes.
const MaxSize = 1 << 20

// readYAML returns the file's one document, or nil when it is empty.
func (c *Config) readYAML(data []byte) (*yaml.Node, error) {
	if len(data) > MaxSize {
		return nil, c.Errorf(Position{}, "the file has %d bytes, past the limit of %d", len(data), MaxSize)
	}
	text, err := textfile.Decode(data)
	if err != nil {
		return nil, c.Errorf(Position{Line: 1}, "%v", err)
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if textfile.ConflictMarker(line) {
			return nil, c.Errorf(Position{Line: i + 1}, "unresolved merge conflict")
		}
		lines[i] = plainSpaces(line)
	}

	decoder := yaml.NewDecoder(strings.NewReader(strings.Join(lines, "\n")))
	var root *yaml.Node
	for {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, c.syntaxError(err, lines)
		case len(document.Content) == 0 || isNull(document.Content[0]):
		case root != nil:
			return nil, c.Errorf(Position{Line: document.Line}, "a second YAML document starts here; the configuration is one")
		default:
			root = document.Content[0]
		}
	}
}

// plainSpaces turns the non-breaking spaces that web pages put in pasted YAML into spaces.
// Those inside quotes are meant.
func plainSpaces(line string) string {
	if !strings.Contains(line, "\u00a0") {
		return line
	}
	var quote rune
	return strings.Map(func(r rune) rune {
		switch {
		case r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		case quote == 0 && r == '\u00a0':
			return ' '
		}
		return r
	}, line)
}

// syntaxError puts the YAML library's message in our form, and names the usual causes.
func (c *Config) syntaxError(err error, lines []string) error {
	at, message := Position{Line: 1}, strings.TrimPrefix(err.Error(), "yaml: ")
	if m := regexp.MustCompile(`^line (\d+): (.*)`).FindStringSubmatch(message); m != nil {
		at.Line, _ = strconv.Atoi(m[1])
		message = m[2]
	}
	bareGlob := regexp.MustCompile(`(: |- |\[|, )\s*\*[*./]`)
	// The library blames the line where the enclosing value starts, so look on from there.
	for i := at.Line - 1; i < len(lines); i++ {
		line, _, _ := strings.Cut(lines[i], "#")
		cause := ""
		switch {
		case strings.TrimSpace(line) == "":
		case strings.HasPrefix(strings.TrimLeft(line, " "), "\t"):
			cause = "indent with spaces, not tabs"
		case bareGlob.MatchString(line):
			cause = "put a glob that starts with * in quotes"
		case strings.ContainsAny(line, "“‘"):
			cause = straightQuotes
		}
		if cause != "" {
			return c.Errorf(Position{Line: i + 1}, "invalid YAML: %s (%s)", cause, message)
		}
	}
	return c.Errorf(at, "invalid YAML: %s", message)
}

const straightQuotes = `typographic quotes do not quote in YAML; use straight ones (")`
