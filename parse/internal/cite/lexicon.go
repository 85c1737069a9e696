package cite

import "adrcheck/parse/internal/words"

// What a check does.
var (
	checkVerbs = words.NewSet(`pins pin enforces enforce checks check fails fail guards guard verifies verify
		asserts assert rejects reject proves prove catches catch scans scan ensures ensure prevents prevent forbids
		forbid refuses refuse validates validate gates flags locks pinning enforcing checking asserting verifying
		guarding`)
	// touchVerbs say less: a test can cover one case of a rule. They tie only with "this" or "it".
	touchVerbs       = words.NewSet("covers cover tests test exercises exercise")
	checkParticiples = words.NewSet(`pinned enforced checked guarded verified asserted rejected proved proven
		caught ensured prevented validated gated flagged locked covered tested`)
	agentWords = words.NewSet("by in via with through")
	// checkLabels introduce a check with a colon.
	checkLabels = words.NewSet("enforcement check checks guard test tests pin pins verification proof gate")
	checkNouns  = words.NewSet(`test tests suite suites spec specs check checks script gate guard target job task
		file case cases scenario rule lint step`)
	// idNouns follow the id of a check.
	idNouns   = words.NewSet("check checks guard gate")
	testNouns = words.NewSet("test tests suite suites specs snapshots scenarios")
	// pinNouns follow a name that is the pin itself: "Pinned by the `roundtrip` test".
	pinNouns = words.NewSet("test script task target")
	joiners  = words.NewSet("and & plus also")
	// fillers may stand between "pinned by" and the reference.
	fillers    = words.NewSet("the a an both check checks test tests unit script : its")
	adverbs    = words.NewSet("also now already then still itself alone each both all together always further")
	relatives  = words.NewSet("which that")
	separators = words.NewSet(", and or / & + plus by")
	// exceptions set a reference against the claim.
	exceptions = words.NewSet(`except excepting exception exceptions unlike but apart besides excluding not never
		nor without than despite although though`)
	clauseEnds = words.NewSet("; — – : .")
	// pointers refer to what was just said.
	pointers  = words.NewSet("this it these them both so otherwise")
	ruleNouns = words.NewSet(`rule rules invariant invariants claim claims property properties guarantee guarantees
		contract ban boundary constraint constraints policy behavior behaviour promise requirement convention
		decision`)
	// breaches are what a check of the sentence before would look for.
	breaches     = words.NewSet("violation violations regression regressions breach drift offender offenders exception")
	versionWords = words.NewSet(`version versions digest sha commit tag image dependency dependencies release
		toolchain hash`)
)

// When a reference is not said to exist now.
var (
	presentAuxiliaries = words.NewSet("is are has have does do must lives live remains remain stays stay see")
	pastWords          = words.NewSet(`was were had did wasn't weren't didn't hadn't lived existed sat stood ran
		came began broke hung flaked took held kept caught found gave got made wrote became went saw lost left built
		drove sent threw`)
	modals = words.NewSet("will would should could might may shall won't we'll")
	// removals stand next to a thing that is gone.
	removals = words.NewSet(`delete deletes deleted deleting deletion remove removes removed removing removal drop
		drops dropped dropping retire retires retired retiring gone obsolete former formerly old previous previously
		legacy original originally superseded supersedes rename renames renamed renaming replace replaces replaced
		replacing missing nonexistent absent defunct`)
	goneStates = words.NewSet("gone split missing obsolete absent")
	otherTimes = words.NewPhrases("to be, used to, plan to, intend to, no longer, not yet")
	creations  = words.NewSet("added created introduced wrote landed shipped")
	// departures follow a thing that went elsewhere.
	departures = words.NewSet(`moved moves move merged merges folded folds split splits becomes become goes go
		disappears disappear absorbed → ⇒`)
	plans = words.NewSet(`planned todo tbd future follow-up followup upcoming eventually someday hypothetical
		proposed`)
	// tasks open a sentence that tells someone to make a thing.
	tasks = words.NewSet("add create write introduce extend update port move implement migrate split suppose imagine")
	// pastOpeners put a whole sentence in the past.
	pastOpeners = words.NewSet("previously formerly originally historically initially earlier")
	examples    = words.NewSet("e.g eg example examples like say named called instance")
	denials     = words.NewSet("no not without never")
	determiners = words.NewSet("the a an its their this these each every our")
	// absentLists are headings, column heads and lead-ins over things that are gone or yet to come.
	absentLists = words.NewPhrases(`deleted, removed, deletions, removals, to delete, to remove, to create, to add,
		to be, will, planned, implementation plan, migration plan, changelog, history, example, examples, todo,
		we delete, we remove, renamed, renames`)
	absentColumns = words.NewSet("before old from was previous former")
	// elsewhere marks another project's file.
	elsewhere = words.NewSet("upstream upstream's third-party")
	repoNouns = words.NewSet("repo repository project library")
	ownWords  = words.NewSet("this our the same whole own")
)
