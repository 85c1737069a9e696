package draft

import (
	"bytes"
	"encoding/json"

	"adrcheck/internal/config"
)

// Check is a static check as the configuration spells it.
type Check struct {
	Kind         string   `json:"kind"`
	Preset       string   `json:"preset,omitempty"`
	Files        []string `json:"files,omitempty"`
	Except       []string `json:"except,omitempty"`
	Unit         string   `json:"unit,omitempty"`
	Paths        []string `json:"paths,omitempty"`
	Imports      []string `json:"imports,omitempty"`
	Dependencies []string `json:"dependencies,omitempty"`
	Allow        []string `json:"allow,omitempty"`
	IgnoreDev    bool     `json:"ignore_dev,omitempty"`
	Calls        []string `json:"calls,omitempty"`
	Option       string   `json:"option,omitempty"`
	MustBe       string   `json:"must_be,omitempty"`
	Pattern      string   `json:"pattern,omitempty"`
	Contains     string   `json:"contains,omitempty"`
	In           []string `json:"in,omitempty"`
	MaxLines     int      `json:"max_lines,omitempty"`
	Sibling      string   `json:"sibling,omitempty"`
	These        *Set     `json:"these,omitempty"`
	Those        *Set     `json:"those,omitempty"`
	Subset       bool     `json:"subset,omitempty"`
	Ratchet      bool     `json:"ratchet,omitempty"`
}

// Set is one side of a check of the kind same.
type Set struct {
	Files   []string `json:"files"`
	Name    string   `json:"name,omitempty"`
	Pattern string   `json:"pattern,omitempty"`
}

// JSON returns the check as an object of the configuration.
func (c Check) JSON() json.RawMessage {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(c) // it holds only strings, numbers and booleans
	return bytes.TrimSpace(text.Bytes())
}

// String returns the check as one line of YAML.
func (c Check) String() string { return config.Inline(c.JSON()) }
