package main

import (
	"context"
	"fmt"
)

// thirtyGuards compares many guards over the same files with one of them. dearest.md pins the
// guard of thirty.yaml that costs most by itself.
func thirtyGuards(_ context.Context, b *bench) (comparison, error) {
	guards := func(name, record string, count int) *trial {
		t := b.adrcheckTrial(b.corpus.dir, "--config", b.config("thirty.yaml"), "--fail-on", "never", b.config(record))
		t.tool = name
		return t.expect(0, distinct("guards with an answer", `^  (?:pass|fail) +(\S+) `).exactly(count))
	}
	all, one := guards("thirty guards", "thirty.md", 30), guards("the dearest alone", "dearest.md", 1)
	return comparison{
		title:   fmt.Sprintf("Guards that share %d files", b.corpus.typeScript),
		trials:  []*trial{all, one},
		targets: []target{{goal: "at most 3 times the dearest", metric: cpu, of: all, over: one, bound: atMost(3)}},
	}, nil
}
