package prose

import (
	"strings"

	"adrcheck/parse/internal/words"
)

// The roles of a section.
const (
	RoleTitle        = "title"
	RoleStatus       = "status"
	RoleContext      = "context"
	RoleDecision     = "decision"
	RoleConsequences = "consequences"
	RoleAlternatives = "alternatives"
	RoleVerification = "verification"
	RoleFuture       = "future"
	RoleReferences   = "references"
	RoleOther        = "other"
)

// mainRoles are those that a run-in label can open a whole section for.
var mainRoles = words.Set{RoleContext: true, RoleDecision: true, RoleConsequences: true, RoleAlternatives: true}

// roleNames is tried in order. A heading has a role if it is one of the names, or opens with one
// and goes on as a name does ("Context and scope", "Option 2: queue"), or holds one of the cues.
var roleNames = []struct {
	role        string
	names, cues words.Phrases
}{
	{RoleStatus, statusNames, nil},
	{RoleAlternatives, words.NewPhrases(`alternative, alternatives, option, options, rejected, why not,
		other options, other approaches, pros and cons, candidates, approaches, possible solutions, considered`),
		words.NewPhrases(`alternatives, rejected alternative, alternative considered, considered options,
			options considered, of the options, rejected options, rejected approaches, approaches considered,
			considered approaches, considered solutions, solutions considered, and rejected, why rejected, not chosen,
			not taken, options evaluated, evaluated options`)},
	{RoleFuture, words.NewPhrases(`future, follow up, follow ups, followup, followups, deferred, next steps,
		roadmap, todo, later, open issues, open items, open points, unresolved, non goals, non goal, revisit,
		planned`),
		words.NewPhrases(`future work, future considerations, future enhancements, future improvements,
			future extensions, open questions, unresolved questions, out of scope, deferred work, when to revisit`)},
	{RoleContext, words.NewPhrases(`context, background, problem, problems, the problem, problem statement,
		problem description, motivation, decision drivers, drivers, forces, history, current state,
		current situation, prior art, introduction, issue, root cause`), nil},
	{RoleDecision, words.NewPhrases(`decision, decisions, the decision, decision outcome, outcome, resolution,
		solution, proposal, proposed solution, proposed design, design, detailed design, chosen option,
		chosen solution, chosen approach, our decision, rules, invariants, policy, do s and don ts, what to build,
		specification`), nil},
	{RoleConsequences, words.NewPhrases(`consequences, consequence, implications, trade offs, tradeoffs, trade off,
		tradeoff, risks, impact, benefits, drawbacks, positive consequences, negative consequences,
		neutral consequences`), nil},
	{RoleVerification, words.NewPhrases(`verification, validation, confirmation, compliance, enforcement, testing,
		tests, test plan, test coverage, testing strategy, test strategy, evidence, acceptance, acceptance criteria,
		definition of done, done when, success criteria, required verification, proof`), nil},
	{RoleReferences, words.NewPhrases(`references, reference, links, related, see also, more information,
		further reading, sources, related decisions, related adrs, related documents, related work, related records,
		changelog, change log, revision history`), nil},
}

var (
	// nameJoiners may follow a name within a longer heading.
	nameJoiners    = words.NewSet("and or of for considered summary details overview notes work items a b c d e f")
	severalOptions = words.NewSet("alternatives options")
	chosenCues     = words.NewPhrases("chosen, selected, adopted, accepted, preferred, recommended")
	notChosen      = words.NewPhrases("not chosen, not selected, not adopted, not accepted, not recommended, rejected")
	criteriaStems  = words.NewStems("criteri done")
	criteria       = words.NewPhrases(`acceptance criteria, acceptance criterion, definition of done, done when,
		success criteria, exit criteria`)
)

// roleOf returns the role that a heading names.
func roleOf(heading string) string {
	found := words.Of(heading)
	for len(found) > 0 && words.IsDigit(found[0][0]) {
		found = found[1:]
	}
	name := len(found)
	for i, r := range heading {
		if i > 3 && strings.ContainsRune(":(—–/&,", r) {
			name -= len(words.Of(heading[i:]))
			break
		}
	}
	for _, r := range roleNames {
		n := r.names.Opening(found)
		joined := n < len(found) && nameJoiners[found[n]] && r.role != RoleStatus
		numbered := n < len(found) && words.IsDigit(found[n][0])
		if n > 0 && (n >= name || joined || numbered || found[0] == "why") || r.cues.In(found) {
			return r.role
		}
	}
	return RoleOther
}

// labelRole is roleOf for a run-in label. A long one is a sentence in bold, not a name.
func labelRole(label string) string {
	const longest = 40
	if len(label) > longest {
		return RoleOther
	}
	return roleOf(label)
}

// nestedRole returns the role of a section within another. What stands under an option that was
// not taken, or under a plan, is no more binding for being called "Design" or "Consequences".
func nestedRole(outer, own, title string) string {
	if outer == RoleAlternatives || own == RoleAlternatives {
		found := words.Of(title)
		isDecision := own == RoleDecision && len(found) <= 2 && found[0] == "decision"
		if isDecision || chosenCues.In(found) && !notChosen.In(found) {
			return RoleDecision
		}
		return RoleAlternatives
	}
	if own == RoleOther || outer == RoleFuture {
		return outer
	}
	return own
}

func introducesCriteria(text string) bool {
	const longest = 60
	return text != "" && len(text) <= longest && criteriaStems.In(text) && criteria.In(words.Of(text))
}

var bareHeadings = words.NewPhrases(`status, context, problem, problem statement, context and problem statement,
	background, motivation, summary, description, decision, decisions, decision outcome, decision drivers,
	proposal, rationale, consequences, positive, negative, neutral, positive consequences,
	negative consequences, negative tradeoffs, tradeoffs, trade offs, risks, alternatives,
	alternatives considered, considered alternatives, rejected alternatives, options, considered options,
	options considered, verification, testing, test plan, confirmation, compliance, enforcement,
	acceptance criteria, definition of done, done when, future work, follow ups, open questions, out of scope,
	non goals, references, related, links, see also, notes, what to build, blocked by, activity, metadata`)

// IsSectionName reports whether text is only the usual name of a section, such as "Decision".
func IsSectionName(text string) bool {
	const longest = 40
	if text == "" || len(text) > longest || strings.HasSuffix(text, ".") {
		return false
	}
	if words.IsLower(text[0]) && strings.Contains(text, " ") {
		return false
	}
	found := words.Of(text)
	return len(found) > 0 && bareHeadings.Opening(found) == len(found)
}

const foreignStatusNames = "statut, état, estado, estatus, situação, stato, статус, 状态, 狀態, 状態, ステータス, 상태"

var statusNames = words.NewPhrases("status, state, adr status, decision status, current status, " + foreignStatusNames)

// IsStatusName reports whether text is only the name of the status field, in any common language.
func IsStatusName(text string) bool {
	const longest = 24
	if len(text) > longest {
		return false
	}
	found := words.Of(text)
	return len(found) > 0 && statusNames.Opening(found) == len(found)
}
