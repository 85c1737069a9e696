package report

import (
	"bufio"
	"crypto/sha256"
	_ "embed" // for the page's parts
	"encoding/base64"
	"fmt"
	"html/template"
	"strings"

	"adrcheck/model"
)

var (
	//go:embed page/page.html
	pageTemplate string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/page.js
	pageScript string
)

// page is what the template renders.
type page struct {
	Policy string
	Style  template.CSS
	Script template.JS

	Root, Base, ToolVersion     string
	Word                        string
	Tone                        model.Outcome
	Result, Excused, ClaimsSum  string
	Effects                     []string
	Verdicts, Severities, Rules []segment
	ByRecord, Debt              chart
	Findings                    folded[pageFinding]
	Records                     []pageRecord
	Checks                      []pageCheck
}

// folded is a list whose rest opens on demand.
type folded[T any] struct{ First, Rest []T }

func fold[T any](items []T, open int) folded[T] {
	open = min(open, len(items))
	return folded[T]{items[:open], items[open:]}
}

// location is a place in the repository, with its address if it has one.
type location struct{ Label, URL string }

type pageFinding struct {
	*model.Finding
	// Level is the severity that the finding is counted under.
	Level model.Severity
	At    location
	// ClaimAnchor is the id of the claim's element, if the finding is about one.
	ClaimAnchor string
}

type pageRecord struct {
	model.Document
	Anchor string
	Claims []pageClaim
}

type pageClaim struct {
	*model.Claim
	Anchor, Traits string
	At             location
	// RestatedLine is the line of the claim that this one restates, or 0.
	RestatedLine int
	Pins         []pagePin
}

type pagePin struct {
	model.Pin
	State, Detail string
}

type pageCheck struct {
	model.Check
	Sites []pageSite
}

// pageSite is a violation or an allowance.
type pageSite struct {
	At            location
	State, Detail string
}

func writeHTML(out *bufio.Writer, v *view) error {
	// A browser hashes an element's text after it has turned CRLF into LF, as a checkout may not have.
	unix := strings.NewReplacer("\r\n", "\n")
	helpers := template.FuncMap{"line": oneLine, "lines": Plain, "sentence": sentenceParts, "plural": plural}
	parsed, err := template.New("page").Funcs(helpers).Parse(unix.Replace(pageTemplate))
	if err != nil {
		return fmt.Errorf("parsing the page's template: %w", err)
	}
	p := v.page()
	style, script := unix.Replace(pageStyle), unix.Replace(pageScript)
	p.Style, p.Script = template.CSS(style), template.JS(script)
	p.Policy = fmt.Sprintf("default-src 'none'; style-src '%s'; script-src '%s'; base-uri 'none'; form-action 'none'",
		cspHash(style), cspHash(script))
	return parsed.Execute(out, p)
}

func cspHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
