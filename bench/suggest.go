package main

import (
	"context"
	"fmt"
)

// maxSuggestCost is how many plain checks suggesting for every record may cost.
const maxSuggestCost = 10

func suggesting(_ context.Context, b *bench) (comparison, error) {
	config := b.config("notes.yaml")
	// SARIF shows no suggestions, so none is worked out.
	plain := b.adrcheckTrial(b.corpus.dir, "--config", config, "--format", "sarif").
		expect(1, distinct("records with findings", `^\s*"uri": "(.+\.md)"`))
	suggest := &trial{
		tool: "adrcheck suggest", dir: b.corpus.dir, argv: []string{b.programs[adrcheck], "suggest", "--all", "--config", config},
	}
	suggest.expect(0, distinct("suggestions", `^(.+\.md:\d+:\d+): `))
	goal := fmt.Sprintf("under %d times a check", maxSuggestCost)
	return comparison{
		title:   fmt.Sprintf("Suggestions for %d notes", len(b.corpus.notes)),
		trials:  []*trial{plain, suggest},
		targets: []target{{goal: goal, metric: cpu, of: suggest, over: plain, bound: below(maxSuggestCost)}},
	}, nil
}
