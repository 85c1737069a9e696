# METADATA
# title: A link between two records is dangling or one-way
# description: |
#   Readers arrive at old records from search and from links. One that does not mention its successor
#   still reads as current, and so does one that is superseded and still says Accepted. Add "Amended
#   by" or "Superseded by" with a link to its status, or correct the reference if there is no such record.
# custom:
#   severity: warning
#   baseline: true
#   urgency: -40
package adrcheck.rules.broken_relation

import data.adrcheck.result

findings contains result.finding(document.path, relation, message, {"key": _key(relation)}) if {
	some document in input.documents
	some relation in document.relations
	not relation.exists

	message := sprintf("this record %s %s, which does not exist", [_verbs[relation.kind], relation.target])
}

findings contains result.finding(document.path, relation, message, details) if {
	some document in input.documents

	# A proposal has changed nothing yet.
	document.status != "proposed"
	some relation in document.relations
	relation.exists
	relation.kind in {"amends", "supersedes"}

	message := sprintf("this record %s %s, which %s", [_verbs[relation.kind], relation.target, _fault(relation)])
	details := {"key": _key(relation), "hints": [_hint(relation)]}
}

_fault(relation) := "does not point back" if {
	not relation.points_back
} else := "still says that it is accepted" if {
	relation.still_accepted
}

# A bare "Superseded by" retires all of a record.
_hint(relation) := `add "Amended by" and a link to this record to its status` if {
	relation.kind == "amends"
} else := `add "Amended by" and a link to this record to its status, and name the part that it replaces` if {
	relation.partial
} else := `make its status "Superseded by" and a link to this record, or add "Amended by" if a part still holds`

_verbs := {
	"amends": "amends",
	"supersedes": "supersedes",
	"amended-by": "is amended by",
	"superseded-by": "is superseded by",
}

# Without the folder, so that the baseline's entry survives moving the records.
_key(relation) := concat(" ", [relation.kind, array.reverse(split(relation.target, "/"))[0]])
