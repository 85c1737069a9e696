package link

import (
	"strings"

	"adrcheck/internal/typo"
	"adrcheck/model"
	"adrcheck/parse"
)

// name resolves a word that is no check id: a test function, a test class, a package script or a Make target.
func (r *resolver) name(record string, c *parse.Citation, used use) (model.Target, bool) {
	class, isClass := r.class(c, used)
	if class.Exists || !c.Checks {
		return class, isClass
	}
	snake := strings.Contains(c.Name, "_")
	if snake {
		if found := r.tests.functions(c.Name); len(found) > 0 {
			return live(model.RefTest, found), true
		}
	}
	// A plain word such as "build" is a task only to one who says so.
	if used == explicitPin || strings.ContainsAny(c.Name, "-:") {
		if found := r.tasks.find(record, c.Reference); len(found) > 0 {
			return live(model.RefTask, found), true
		}
	}
	if used == explicitPin && !snake {
		if found := r.tests.functions(c.Name); len(found) > 0 {
			return live(model.RefTest, found), true
		}
	}
	if _, _, namesClass := parse.TestClass(c.Name); isClass || namesClass && used < explicitPin {
		return class, isClass
	}
	if used < explicitPin && !c.Sure {
		return model.Target{}, false
	}
	nearest := typo.Nearest(c.Name, r.checkIDs)
	if nearest == "" && snake && c.Sure && !r.hints.exhausted() {
		if test := r.hints.nearest(c.Name, r.tests.functionNames(c.Name)); test != "" {
			return model.Target{Kind: model.RefTest, Nearest: test}, true
		}
	}
	return model.Target{Kind: model.RefCheck, Nearest: nearest}, c.Sure || nearest != ""
}
