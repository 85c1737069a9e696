// Package sarif reads the results of a linter from a SARIF 2.1 log, and finds the code that each is about.
package sarif

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// Log is what a linter found.
type Log struct {
	// Tools are the names of the linters.
	Tools   []string
	Results []Result
	// Suppressed counts the results that the linter's own suppressions excuse.
	Suppressed int
}

// Result is one finding.
type Result struct {
	Rule, Message string
	// Path is as the log gives it, absolute or relative, with forward slashes; "" if there is none.
	Path   string
	Region Region
}

// Region is a part of a file. Lines and columns start at 1, and 0 means not given.
type Region struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn"`
	EndLine     int `json:"endLine"`
	EndColumn   int `json:"endColumn"`
	// codePoints says that columns count characters, and not UTF-16 units.
	codePoints bool
}

type artifactLocation struct {
	URI   string `json:"uri"`
	Base  string `json:"uriBaseId"`
	Index *int   `json:"index"`
}

type message struct {
	Text      string   `json:"text"`
	ID        string   `json:"id"`
	Arguments []string `json:"arguments"`
}

type rule struct {
	ID       string             `json:"id"`
	Messages map[string]message `json:"messageStrings"`
}

type result struct {
	RuleID        string  `json:"ruleId"`
	RuleIndex     *int    `json:"ruleIndex"`
	Rule          rule    `json:"rule"`
	Kind          string  `json:"kind"`
	BaselineState string  `json:"baselineState"`
	Message       message `json:"message"`
	Suppressions  []struct {
		Status string `json:"status"`
	} `json:"suppressions"`
	Locations []struct {
		Physical struct {
			Artifact artifactLocation `json:"artifactLocation"`
			Region   Region           `json:"region"`
		} `json:"physicalLocation"`
	} `json:"locations"`
}

type notification struct {
	Level   string  `json:"level"`
	Message message `json:"message"`
}

type run struct {
	Tool struct {
		Driver struct {
			Name  string `json:"name"`
			Rules []rule `json:"rules"`
		} `json:"driver"`
	} `json:"tool"`
	Invocations []struct {
		Successful    *bool          `json:"executionSuccessful"`
		Execution     []notification `json:"toolExecutionNotifications"`
		Configuration []notification `json:"toolConfigurationNotifications"`
	} `json:"invocations"`
	Bases     map[string]artifactLocation `json:"originalUriBaseIds"`
	Artifacts []struct {
		Location artifactLocation `json:"location"`
	} `json:"artifacts"`
	ColumnKind string    `json:"columnKind"`
	Results    *[]result `json:"results"`
}

// harmlessKinds are the kinds of result that report no problem.
var harmlessKinds = []string{"pass", "notApplicable", "informational"}

// maxBases bounds a chain of base addresses, which may be a circle.
const maxBases = 8

// Parse reads the log in a program's output. Lines before and after it, such as npm's banner, are
// ignored. A log that admits to an incomplete analysis is an error.
func Parse(output []byte) (Log, error) {
	output = bytes.TrimPrefix(output, []byte("\uFEFF"))
	for len(output) > 0 && !bytes.HasPrefix(bytes.TrimLeft(output, " \t"), []byte("{")) {
		_, output, _ = bytes.Cut(output, []byte("\n"))
	}
	if len(output) == 0 {
		return Log{}, errors.New("there is no JSON in it")
	}
	var file struct {
		Version string `json:"version"`
		Runs    []run  `json:"runs"`
	}
	if err := json.NewDecoder(bytes.NewReader(output)).Decode(&file); err != nil {
		return Log{}, err
	}
	// ast-grep writes its own version in place of the format's.
	isAstGrep := len(file.Runs) > 0 && file.Runs[0].Tool.Driver.Name == "ast-grep"
	if !strings.HasPrefix(file.Version, "2.") && !isAstGrep {
		return Log{}, fmt.Errorf("its version is %q, not 2.1.0", file.Version)
	}
	if len(file.Runs) == 0 {
		return Log{}, errors.New("it holds no run")
	}
	var log Log
	for i := range file.Runs {
		if err := file.Runs[i].addTo(&log); err != nil {
			return Log{}, err
		}
	}
	return log, nil
}

func (r *run) addTo(log *Log) error {
	tool := cmp.Or(r.Tool.Driver.Name, "the linter")
	if err := r.failure(tool); err != nil {
		return err
	}
	if !slices.Contains(log.Tools, tool) {
		log.Tools = append(log.Tools, tool)
	}
	for _, found := range *r.Results {
		switch {
		case slices.Contains(harmlessKinds, found.Kind) || found.BaselineState == "absent":
		case found.suppressed():
			log.Suppressed++
		default:
			log.Results = append(log.Results, r.convert(found))
		}
	}
	return nil
}

func (r *run) failure(tool string) error {
	for _, invocation := range r.Invocations {
		// Such a notification means that the run failed, whatever executionSuccessful says (section 3.20.21).
		for _, n := range slices.Concat(invocation.Execution, invocation.Configuration) {
			if n.Level == "error" {
				return fmt.Errorf("%s says that it did not finish: %s", tool, n.Message.Text)
			}
		}
		if invocation.Successful != nil && !*invocation.Successful {
			return fmt.Errorf("%s says that it did not finish", tool)
		}
	}
	if r.Results == nil { // an empty list is how SARIF says that nothing was found
		return fmt.Errorf("the run of %s has no list of results", tool)
	}
	return nil
}

func (found result) suppressed() bool {
	for _, s := range found.Suppressions {
		if s.Status != "" && s.Status != "accepted" {
			return false
		}
	}
	return len(found.Suppressions) > 0
}

func (r *run) convert(found result) Result {
	var described rule
	if at := found.RuleIndex; at != nil && *at >= 0 && *at < len(r.Tool.Driver.Rules) {
		described = r.Tool.Driver.Rules[*at]
	}
	converted := Result{Rule: cmp.Or(found.RuleID, found.Rule.ID, described.ID)}
	converted.Message = cmp.Or(found.Message.Text, described.Messages[found.Message.ID].Text)
	if len(found.Message.Arguments) > 0 {
		var pairs []string
		for i, argument := range found.Message.Arguments {
			pairs = append(pairs, "{"+strconv.Itoa(i)+"}", argument[:min(len(argument), maxCode)])
		}
		converted.Message = strings.NewReplacer(pairs...).Replace(converted.Message[:min(len(converted.Message), maxCode)])
	}
	if len(found.Locations) > 0 {
		place := found.Locations[0].Physical
		converted.Path, converted.Region = r.path(place.Artifact), place.Region
		converted.Region.codePoints = r.ColumnKind == "unicodeCodePoints"
	}
	return converted
}

func (r *run) path(at artifactLocation) string {
	if i := at.Index; at.URI == "" && i != nil && *i >= 0 && *i < len(r.Artifacts) {
		at = r.Artifacts[*i].Location
	}
	uri := at.URI
	for range maxBases {
		if uri == "" || strings.HasPrefix(uri, "file:") || strings.HasPrefix(uri, "/") {
			break
		}
		if at = r.Bases[at.Base]; at.URI != "" {
			uri = strings.TrimSuffix(at.URI, "/") + "/" + uri
		}
	}
	if rest, ok := strings.CutPrefix(uri, "file:"); ok {
		uri = strings.TrimPrefix(strings.TrimPrefix(rest, "//localhost"), "//")
	}
	if decoded, err := url.PathUnescape(uri); err == nil { // some linters do not encode at all
		uri = decoded
	}
	if len(uri) > 2 && uri[0] == '/' && uri[2] == ':' { // before a Windows drive
		uri = uri[1:]
	}
	return strings.ReplaceAll(uri, `\`, "/")
}
