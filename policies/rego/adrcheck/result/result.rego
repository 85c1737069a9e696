# METADATA
# description: Builds findings, for built-in rules and users' alike.
package adrcheck.result

# METADATA
# description: |
#   A finding at a place: anything with a `line`, such as a claim, a citation or a violation.
#   `details` adds `hints`, `claim`, `check`, `ref`, `key` or `severity`.
finding(path, place, message, details) := object.union(
	{
		"path": path,
		"line": place.line,
		"column": object.get(place, "column", 1),
		"end_line": object.get(place, "end_line", 0),
		"end_column": object.get(place, "end_column", 0),
		"message": message,
	},
	details,
)

# METADATA
# description: A finding about a claim, which the baseline knows by the claim's words.
on_claim(claim, message, details) := _with(
	{
		"path": claim.path,
		"line": claim.line,
		"column": object.get(claim, "column", 1),
		"end_line": object.get(claim, "end_line", 0),
		"end_column": object.get(claim, "end_column", 0),
		"message": message,
		"claim": claim.id,
		"key": claim.text,
	},
	details,
)

# Most findings are about claims and have no details, and a union copies.
_with(fields, details) := fields if count(details) == 0

else := object.union(fields, details)

# METADATA
# description: The details of a finding about an overstated claim, as a notice if an entry of `pins` accepts it.
accepted(claim, details) := object.union(details, {"severity": "notice", "hints": hints}) if {
	hints := array.concat(details.hints, [concat(" ", ["accepted:", claim.accepted])])
} else := details

# METADATA
# description: A finding about a declared check, at its place in the configuration.
on_check(check, message, details) := finding(
	input.run.config,
	check,
	message,
	object.union({"check": check.id}, details),
)

# METADATA
# description: A sentence in quotes, cut to what fits in a message.
quote(text) := concat("", [`"`, trim_suffix(text, "."), `"`]) if count(text) <= 90

else := concat("", [`"`, trim_space(substring(text, 0, 87)), `…"`])

# METADATA
# scope: document
# description: A number with its noun, such as "1 site" or "2 sites".
plural(1, noun) := concat(" ", ["1", noun])

plural(n, noun) := sprintf("%d %ss", [n, noun]) if n != 1

# METADATA
# scope: document
# description: The first three of some names, and how many more there are.
some_of(names) := concat(", ", names) if count(names) <= 3

some_of(names) := sprintf("%s and %d more", [concat(", ", array.slice(names, 0, 3)), count(names) - 3]) if {
	count(names) > 3
}
