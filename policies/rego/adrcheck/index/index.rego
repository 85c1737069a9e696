# METADATA
# description: The input by id. Each index is built once in a run, and only when a rule asks for it.
package adrcheck.index

# METADATA
# description: Each claim by its id.
claims := {claim.id: claim | some claim in input.claims}

# METADATA
# description: Each check by its id.
checks := {check.id: check | some check in input.checks}

# METADATA
# description: Each record by its path.
documents := {document.path: document | some document in input.documents}
