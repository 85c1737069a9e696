# METADATA
# title: The change loosens what guards the records
# description: |
#   Under `--base`: the change drops or shrinks a check, runner or pin, moves a file out of a check, skips
#   or deletes a pinned test, edits a policy or a check's script, lowers a rule, hides a record or retires
#   one that has pins, puts off a `due` day, or adds an exception. That can be right, and a
#   reviewer should see it, since it turns a gate green without mending anything.
#
#   The base decides this rule's severity, so lowering it takes effect only after the merge.
# custom:
#   severity: warning
#   severity_from_base: true
#   any_status: true
#   urgency: 100
#   effect:
#     order: 40
#     one: weakens the gate in %d place
#     many: weakens the gate in %d places
package adrcheck.rules.weakened_check

import data.adrcheck.result

findings contains result.finding(change.path, change, _message(change), details) if {
	some change in input.history.changes

	details := {"claim": object.get(change, "claim", ""), "check": concat("", [change.name | change.subject == "check"])}
}

_message(change) := sprintf("this change removes the %s %s", [change.subject, change.name]) if {
	change.subject in {"check", "runner", "rule", "record", "configuration"}
	change.key == ""
	change.after == ""
} else := sprintf("this change accepts that %s is overstated: %s", [result.quote(change.name), change.after]) if {
	change.key == "accept"
} else := sprintf("this change waives %s: %s", [result.quote(change.name), change.after]) if {
	change.subject == "waiver"
} else := sprintf("this change adds an allowance that overrules %s: %s", [change.name, change.after]) if {
	change.subject == "allowance"
} else := sprintf("this change moves %s out of the reach of %s", [result.some_of(change.lost), change.before]) if {
	change.key == "moved"
} else := sprintf("this change edits %s, which decides what the %s %s finds", [
	change.after,
	change.subject,
	change.name,
]) if {
	change.key == "edited"
} else := sprintf("this change hides the record %s: it is no longer read as one", [change.name]) if {
	change.key == "hidden"
} else := _loss(change)

_loss(change) := sprintf("this change no longer pins %s by %s", [change.name, result.some_of(change.lost)]) if {
	change.key == "pins"
} else := sprintf("this change %s %s in %s, which a pin rests on", [
	{"skipped": "skips", "deleted": "deletes"}[change.key],
	result.some_of(change.lost),
	change.name,
]) if {
	change.subject == "test"
} else := sprintf("this change narrows the %s %s: `%s` no longer covers %s", [
	change.subject,
	change.name,
	change.key,
	result.some_of(change.lost),
]) if {
	change.lost != []
} else := sprintf("this change weakens the %s %s: `%s` goes from %s to %s", [
	change.subject,
	change.name,
	change.key,
	_shown(change.before),
	_shown(change.after),
]) if {
	_weakens(object.get(change, "weakens", change.key), change.before, change.after)
}

_shown("") := "nothing"

_shown(value) := value if value != ""

# No program can tell whether another pattern or command is as strict, so a reviewer is asked.
_weakens("changed", _, _)

_weakens("severity", before, after) if _strength[after] < _strength[before]

_weakens("pin", before, after) if _strength[after] < _strength[before]

_weakens("status", _, after) if not after in {"accepted", "unknown"}

_weakens("set", "", _)

_weakens("unset", _, "")

_weakens("raised", _, "")

_weakens("raised", before, after) if {
	before != ""

	# Days and whole numbers both rise by length, and then by spelling.
	[count(after), after] > [count(before), before]
}

_strength := {"error": 3, "warning": 2, "notice": 1, "off": 0, "explicit": 2, "cited": 1, "": 0}
