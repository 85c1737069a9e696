package detect

import "adrcheck/parse/internal/english"

// The words in which an explanation puts what is known of a cue.

var placePhrases = [...]string{
	opensSubject:     "opens the subject",
	inSubject:        "is part of the subject",
	opensFragment:    "opens a phrase with no verb",
	inFragment:       "is part of a phrase with no verb",
	atVerb:           "governs the verb",
	opensObject:      "opens the object",
	afterPreposition: "follows a preposition",
	inPredicate:      "comes late in its clause",
	inOpeningPhrase:  "is part of an opening phrase",
}

var standingPhrases = [...]string{
	leading:     "a main clause",
	following:   "a later clause",
	dependent:   "a dependent clause",
	bracketed:   "an aside",
	conditioned: "a conditional sentence",
}

var moodPhrases = [...]string{
	english.Verbless:   "has no verb",
	english.Present:    "is in the present tense",
	english.Past:       "is in the past tense",
	english.Perfect:    "tells what has been done",
	english.Imperative: "gives an instruction",
	english.Elliptical: "is written as a note",
	english.Must:       "states a duty",
	english.Should:     "gives advice",
	english.Will:       "tells what will be",
	english.Can:        "tells what is possible",
	english.May:        "tells what is allowed",
	english.Would:      "is a supposition",
}

var classPhrases = []struct{ class, phrase string }{
	{"noun unit", "a unit of code that a change can add"},
	{"noun mechanism", "one mechanism"},
	{"noun layer", "a part of the system"},
	{"noun file", "a kind of file"},
	{"noun declaration", "something that code declares"},
	{"noun dependency", "something that code depends on"},
	{"noun test", "a kind of test"},
	{"noun checker", "a check"},
	{"noun document", "a document"},
	{"noun resource", "a deployed resource"},
	{"noun operation", "an operation that a new code path can perform"},
	{"noun secret", "something to keep safe"},
	{"noun value", "a value at run time"},
	{"noun failure", "a failure"},
	{"noun safeguard", "a protection"},
	{"noun chokepoint", "one place for something"},
	{"noun person", "people, whom no program can check"},
	{"noun process", "a step in how people work"},
	{"noun time", "a time"},
	{"noun cost", "a benefit or a cost"},
	{"noun idea", "a part of the argument"},
	{"noun world", "someone else's product"},
	{"verb guard", "a protection"},
	{"adjective safe", "a protection"},
	{"adjective unsafe", "the lack of a protection"},
	{"verb route", "a route that something takes"},
	{"verb depend", "a dependency"},
	{"verb declare", "a form that the source shows"},
	{"verb reside", "a place"},
	{"verb transfer", "a movement of data"},
	{"verb run", "something that one mechanism does"},
	{"verb ban", "a ban"},
	{"verb need", "a need"},
	{"verb change", "work that is done once"},
	{"verb weigh", "a benefit or a cost"},
	{"verb think", "an opinion"},
}
