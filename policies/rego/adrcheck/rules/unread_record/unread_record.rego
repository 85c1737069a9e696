# METADATA
# title: A record gave no prose to judge
# description: |
#   The record is empty, is not in English, or has a code block or comment that never closes and
#   hides the rest of it. Having no findings says nothing about such a record.
#
#   Close the block, or list the file under `exclude` if it is not a record. In another language,
#   pin a sentence with a comment: `<!-- adrcheck: pinned-by REF -->`.
# custom:
#   severity: notice
#   urgency: -70
package adrcheck.rules.unread_record

import data.adrcheck.result

findings contains result.finding(document.path, document.unread, document.unread.message, {}) if {
	some document in input.documents
}
