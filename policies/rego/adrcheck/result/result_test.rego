package adrcheck.result_test

import data.adrcheck.result

test_details_win_over_defaults if {
	claim := {"id": "c", "path": "a.md", "line": 2, "text": "Every job is retried."}
	found := result.on_claim(claim, "no", {"key": "other"})
	[found.path, found.line, found.column, found.claim, found.key] == ["a.md", 2, 1, "c", "other"]
}

test_long_quotes_are_cut if {
	result.quote("Short.") == `"Short"`
	count(result.quote(concat("", ["é" | some _ in numbers.range(1, 200)]))) == 90
}

test_counts_read_well if {
	result.plural(1, "site") == "1 site"
	result.plural(0, "site") == "0 sites"
	result.some_of(["a", "b"]) == "a, b"
	result.some_of(["a", "b", "c", "d", "e"]) == "a, b, c and 2 more"
}
