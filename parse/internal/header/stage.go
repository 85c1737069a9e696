package header

import (
	"strings"
	"unicode/utf8"

	"adrcheck/parse/internal/words"
)

// statusWords lists the words for each status, from the earliest stage in a record's life to the last.
var statusWords = []struct {
	status  string
	phrases words.Phrases
}{
	{Proposed, words.NewPhrases(`proposed, proposal, proposing, draft, drafting, pending, open, in review,
		under review, review, in discussion, under discussion, discussing, under consideration, rfc, wip,
		work in progress, on hold, deferred, postponed, idea, exploratory, not implemented, not yet accepted,
		not yet decided, undecided, submitted, awaiting, planned, tentative,
		provisional, ` + foreignWords[0])},
	{Accepted, words.NewPhrases(`accepted, accept, implemented, approved, adopted, decided, agreed, active, final,
		done, complete, completed, ratified, amended, in force, in effect, effective, shipped, published, current,
		enforced, confirmed, living, ` + foreignWords[1])},
	{Rejected, words.NewPhrases(`rejected, declined, withdrawn, abandoned, cancelled, canceled, dropped,
		not accepted, not adopted, not approved, won t do, wontfix, ` + foreignWords[2])},
	{Deprecated, words.NewPhrases(`deprecated, obsolete, obsoleted, outdated, retired, archived, reverted,
		reversed, revoked, invalidated, historical, expired, inactive, ` + foreignWords[3])},
	{Superseded, words.NewPhrases(`superseded, superceded, superseeded, replaced, ` + foreignWords[4])},
}

const acceptedStage = 1

// stage returns the index in statusWords of the status that a value opens with, or -1.
func stage(value string) int {
	const longest = 200
	value = value[:min(len(value), longest)]
	all := words.Of(value)
	found, named, partly := -1, 0, false
	for rest := all; len(rest) > 0; {
		n, length := openingStage(rest)
		switch {
		case n >= 0:
			rest = rest[length:]
			named++
			if n > acceptedStage && (partly || isPartial(rest) || statusWords[n].status != Rejected && namesPart(rest)) {
				n = acceptedStage
			}
			// A later word moves the status on only when it stands alone: "Accepted, superseded by".
			alone := len(rest) == 0 || rest[0] == "by" || words.IsDigit(rest[0][0])
			if found < 0 || n > found && alone && !partly {
				found = n
			}
		case partWords[rest[0]]:
			partly, rest = true, rest[1:]
		case statusFillers[rest[0]] || words.IsDigit(rest[0][0]):
			rest = rest[1:]
		default:
			rest = nil
		}
	}
	// A template's choices: "proposed | accepted | rejected".
	if named > 1 && strings.Contains(value, "|") || named > 2 && !strings.ContainsAny(value, "0123456789→>") {
		return -1
	}
	if opening, _ := utf8.DecodeRuneInString(strings.Join(all, "")); found < 0 && opening >= firstUnspaced {
		return unspacedStage(value)
	}
	return found
}

// firstUnspaced is where the scripts of Chinese, Japanese and Korean start in Unicode.
const firstUnspaced = 0x3000

func statusOf(stage int) string {
	if stage < 0 {
		return Unknown
	}
	return statusWords[stage].status
}

func openingStage(rest []string) (stage, length int) {
	stage = -1
	for i, s := range statusWords {
		if n := s.phrases.Opening(rest); n > length {
			stage, length = i, n
		}
	}
	return stage, length
}
