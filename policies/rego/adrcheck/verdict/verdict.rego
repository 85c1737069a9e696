# METADATA
# description: |
#   Decides claims' verdicts. The input is a list of cases, each with the record's `status`,
#   `scoped`, `waived`, `narrow`, and `pins` that have `explicit`, `exists`, `outcome`, `has_subjects` and `blind`.
#   A pin that no check answers for has an empty outcome.
package adrcheck.verdict

# METADATA
# description: The verdict of each case, in order.
# entrypoint: true
of_each := [of(case) | some case in input]

# METADATA
# description: The first verdict that applies to a case.
of(case) := "retired" if {
	case.status in {"rejected", "superseded", "deprecated"}
} else := "refuted" if {
	"fail" in _outcomes(case.pins)
} else := "overstated" if {
	not case.scoped
	"debt" in _outcomes(case.pins)
} else := "overstated" if {
	case.narrow
} else := "waived" if {
	case.waived
} else := "unverified" if {
	some pin in _explicit(case)
	pin.outcome != ""
	not _passed(pin)
} else := "verified" if {
	_explicit(case) != []
	every pin in _explicit(case) {
		_passed(pin)
		not pin.blind
	}
} else := "cited" if {
	some pin in case.pins
	pin.exists
} else := "unpinned"

_outcomes(pins) := {pin.outcome | some pin in pins}

_explicit(case) := [pin | some pin in case.pins; pin.explicit]

_passed(pin) if {
	pin.outcome in {"pass", "debt"}
	pin.has_subjects
}
