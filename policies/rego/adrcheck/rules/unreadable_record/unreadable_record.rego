# METADATA
# title: A record cannot be read
# description: |
#   The file is binary, has broken front matter, is past a size limit, or cannot be opened, so none of
#   its claims were checked. The other records still are. Mend the file, or list it under `exclude` if
#   it is not a record.
# custom:
#   severity: error
#   urgency: 50
package adrcheck.rules.unreadable_record

import data.adrcheck.result

findings contains result.finding(problem.path, problem, problem.message, {}) if {
	some problem in input.unreadable
}
