package pin

import (
	"strings"

	"adrcheck/internal/scaffold"
	"adrcheck/model"
)

// addRunner adds the runner of a pinned test that nothing runs yet, if the repository shows which it is.
func (p *Plan) addRunner(outcome Outcome) (Outcome, error) {
	pin := outcome.Pin
	if pin.Check != "" || pin.Kind != model.RefTest && pin.Kind != model.RefTestFile || len(pin.Resolved) == 0 {
		return outcome, nil
	}
	file, _, _ := strings.Cut(pin.Resolved[0], "::")
	name, files := scaffold.RunnerFor(p.project.Tree, file)
	if name == "" {
		return outcome, nil
	}
	outcome.Runner = name
	return outcome, p.addToConfig("runners", "", struct {
		Runner string   `json:"runner"`
		Files  []string `json:"files"`
	}{name, files})
}
