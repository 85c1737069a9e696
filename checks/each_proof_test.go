package checks

import "testing"

func TestProofKeepsTheUnitThatItSpoils(t *testing.T) {
	tree := textTree{
		"a.php":  "<?php interface A { public function on(B $event): void; }",
		"ci.yml": "jobs:\n  sign:\n    uses: trusted/builder@v2\n",
	}
	for _, spec := range []Spec{
		Spec{Kind: Each, Files: []string{"a.php"}, Contains: `\A[^(]*public function \w+\([^(]*\z`}.With("unit", "class"),
		Spec{Kind: Each, Files: []string{"ci.yml"}, Key: "jobs.*.uses"}.With("where", "^uses: trusted/").With("matches", `@v\d$`),
	} {
		if proof := ProveStatic(t.Context(), tree, overAllFiles(spec), 1); proof.Outcome != Proved {
			t.Errorf("%s: %+v", spec.Files, proof)
		}
	}
}
