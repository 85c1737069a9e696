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
		{cueKind}, {cueKind, position}, {cueKind, preposition}, {cueKind, wordBefore}, {cueKind, wordAfter},
		{cueFamily, governor}, {clauseCues}, {plain},
	},
	bySet: {
		{setWord}, {setClass}, {setRealm}, {cueFamily, setClass}, {cueKind, setRealm}, {cueFamily, setModifier},
		{cueFamily, afterSet}, {setRealm, verbRealm}, {setClass, verbClass},
	},
	byClause:  {{link}, {cueFamily, standing}, {standing, position}, {mood}, {cueFamily, mood}, {mood, voice}},
	bySubject: {{subjectWord}, {subjectClass}, {subjectRealm}, {cueFamily, subjectShape}, {subjectRealm, verbClass}},
	byVerb: {
		{verbWord}, {verbClass}, {verbRealm}, {cueFamily, verbWord}, {verbClass, voice}, {verbClass, afterVerb},
		{objectClass}, {verbRealm, objectRealm},
	},
	byPlace: {{role, cueFamily}, {role, mood}, {block, mood}, {role, position}},
}

// sentenceTemplates make the features that all cues share.
var sentenceTemplates = [groundCount][]template{
	byPlace:   {{role}, {block}, {role, block}, {depth}, {role, depth}, {leadInKind}, {leadInMood}},
	byWording: {{opening}, {mainMood}, {mainVerbClass}, {length}, {ending}, {codeSpans}},
}
