# METADATA
# title: A link between two records is dangling or one-way
# description: |
#   Readers arrive at old records from search and from links. One that does not mention its successor
#   still reads as current. Add "Amended by" or "Superseded by" with a link to its status, or correct
#   the reference if there is no such record.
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

findings contains result.finding(document.path, relation, message, {"key": _key(relation), "hints": [hint]}) if {
	some document in input.documents

	# A proposal has changed nothing yet.
	document.status != "proposed"
	some relation in document.relations
	relation.exists
	not relation.points_back

	message := sprintf("this record %s %s, which does not point back", [_verbs[relation.kind], relation.target])
	hint := sprintf(`add "%s" and a link to this record to its status`, [_replies[relation.kind]])
}

_verbs := {
	"amends": "amends",
	"supersedes": "supersedes",
	"amended-by": "is amended by",
	"superseded-by": "is superseded by",
}

_replies := {"amends": "Amended by", "supersedes": "Superseded by"}

# Without the folder, so that the baseline's entry survives moving the records.
_key(relation) := concat(" ", [relation.kind, array.reverse(split(relation.target, "/"))[0]])
