package detect

// ground is a respect in which a sentence can look like a claim. Each feature belongs to one, so
// that a score can be explained.
type ground uint8

const (
	byCue ground = iota
	bySet
	byClause
	bySubject
	byVerb
	byPlace
	byWording
	byRecord
	groundCount
)

// A template names the facts whose values, taken together, make one feature.
type template []fact

// cueTemplates make the features of one cue.
var cueTemplates = [groundCount][]template{
	byCue: {
		{cueKind}, {cueFamily, position}, {cueKind, position}, {cueKind, preposition}, {cueKind, wordBefore},
		{cueKind, wordAfter}, {cueKind, tagAfter}, {cueFamily, governor}, {cueFamily, governor, preposition},
		{clauseCues}, {plain},
	},
	bySet: {
		{setWord}, {setClass}, {setRealm}, {cueFamily, setWord}, {cueFamily, setClass}, {cueKind, setRealm},
		{cueFamily, position, setRealm}, {cueFamily, setModifier}, {cueFamily, afterSet}, {preposition, setRealm},
		{setRealm, verbRealm}, {setRealm, verbClass}, {setClass, verbClass}, {setRealm, mood},
	},
	byClause: {
		{link}, {standing}, {cueFamily, standing}, {standing, position}, {mood}, {cueFamily, mood}, {mood, voice},
		{mood, standing}, {cueFamily, position, mood},
	},
	bySubject: {
		{subjectWord}, {subjectClass}, {subjectRealm}, {subjectShape}, {cueFamily, subjectShape},
		{cueFamily, subjectRealm}, {subjectRealm, verbClass}, {subjectRealm, mood}, {subjectShape, subjectRealm},
	},
	byVerb: {
		{verbWord}, {verbClass}, {verbRealm}, {cueFamily, verbClass}, {cueFamily, verbWord}, {verbClass, voice},
		{verbClass, afterVerb}, {verbRealm, mood}, {cueFamily, position, verbRealm}, {objectClass},
		{verbRealm, objectRealm}, {cueFamily, objectRealm}, {cueFamily, setRealm, verbRealm, standing},
	},
	byPlace: {{role, cueFamily}, {role, mood}, {block, mood}, {role, position}, {role, verbRealm}},
}

// sentenceTemplates make the features that all cues share.
var sentenceTemplates = [groundCount][]template{
	byPlace:   {{role}, {block}, {role, block}, {depth}, {role, depth}, {headingCued}, {leadInKind}, {leadInMood}},
	byWording: {{opening}, {mainMood}, {mainVerbClass}, {length}, {ending}, {codeSpans}},
}
