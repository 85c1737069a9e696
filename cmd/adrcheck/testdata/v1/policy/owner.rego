package adrcheck.rules.needs_owner

findings contains {"path": document.path, "line": 1, "message": "no owner"} if {
	some document in input.documents
	not document.front_matter.owner
}
