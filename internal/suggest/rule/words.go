package rule

// Each list holds phrases in lower case, with | between them. The first that fits is taken, so longer ones lead.

// cues spare most sentences a reading: each form has one.
const cues = "not|never|no|nothing|zero|cannot|can't|don't|doesn't|mustn't|only|sole|every|all|each|forbidden|banned|" +
	"prohibited|disallowed|removed|deleted|remove|delete|gone|confined|free|lines"

// Words that limit a rule.
const (
	conditions = "if|when|whenever|unless|until|while|once|after|before|although|though|otherwise|for|under|during|" +
		"without|with|previously|originally|today|currently|e.g.|example"
	exceptions = "except|excepting|exception|unless|exempt|exempts|exempted|excludes|excluding|other than|apart from|" +
		"aside from|is ok|are ok|is fine|are fine|may use|may still|is allowed|are allowed|is permitted|are permitted|" +
		"allowlist|allowlisted|grandfathered"
	permissions = "outside|only|sole|sanctioned|allowed|permitted|permits|allows|through|canonical|acceptable|may|" +
		"legitimate|retained|remains|remain|stays|keeps|still"
)

// assertions open a statement that the sentence stands by.
const assertions = "enforces that|ensures that|guarantees that|requires that|asserts that|verifies that"

// Verbs.
const (
	negations = "must not|must never|mustn't|shall not|shall never|may not|may never|should not|should never|" +
		"will not|will never|can never|can not|cannot|can't|does not|doesn't|do not|don't|never|no longer|" +
		"is not allowed to|are not allowed to"
	orders      = "do not|don't|never"
	modals      = "is allowed to|are allowed to|may|can|must|shall|should|will"
	adverbs     = "still|also|therefore|now|itself|ever|deliberately|intentionally|thus|always"
	importVerbs = "import from|imports from|import|imports|depend directly on|depends directly on|depend on|" +
		"depends on|depend upon|depends upon|take a dependency on|have a dependency on|have any dependency on|" +
		"have dependencies on"
	callVerbs = "call|calls|invoke|invokes"
	useVerbs  = "use|uses|read|reads|access|accesses|reference|references|touch|touches|contain|contains|write"
	addVerbs  = "add|introduce|reintroduce|install"
	holdVerbs = "begin with|begins with|start with|starts with|open with|opens with|contain|contains|include|includes|" +
		"declare|declares|carry|carries|have|has|set|sets"
	shipVerbs   = "ship|ships|contain|contains|include|includes|have|has|carry|carries|provide|provides"
	passVerbs   = "pass|passes|set|sets|specify|specifies|include|includes|carry|carries|have|has"
	copulas     = "is|are|must be|shall be|may be|can be|should be|will be|stays|stay|remains|remain"
	prohibited  = "forbidden|banned|prohibited|disallowed|not allowed|not permitted"
	removedVerb = "is removed|are removed|is deleted|are deleted|is gone|are gone|no longer exists|no longer exist|" +
		"has been removed|have been removed|has been deleted|have been deleted"
)

// Nouns, and what may stand around a name without changing it.
const (
	determiners = "the|a|an|any|our"
	// wholes are the determiners that may stand before all the code.
	wholes     = determiners + "|this|all|every|each"
	universals = "every|all|each"
	placeNouns = "packages|package|modules|module|crates|crate|layers|layer|libraries|library|projects|project|" +
		"folder|directory|tree|subsystem|domain|core|source code|source files|source|sources|code|files|file"
	// codeNouns stand for any code at all.
	codeNouns = "production code|non-test code|product code|application code|source code|source files|source file|other code|" +
		"other module|other package|other file|other crate|codebase|repository|repo|workspace|" +
		"code|files|file|modules|module|packages|package|crates|crate|source|production|we"
	testNouns   = "test files|test file|test code|unit tests|tests|test"
	homeNouns   = "module|package|crate|file|place|layer|code|component|library"
	adjectives  = "legacy|deprecated|discontinued|raw|bare|plain|more|the old|old"
	objectNouns = "symbols|types|code|packages|package|modules|module|crates|crate|libraries|library|layers|layer|" +
		"function|functions|method|methods|macro|macros|calls|call|reads|statements|keyword|tags|tag|annotations|" +
		"annotation|decorators|decorator|usage|internals|type|class|interface|helper|" +
		"api|apis|operator|casts|cast|template literals|literals|references|symbol|blocks|attribute|attributes"
	importNouns = "dependencies|dependency|imports|import"
	languages   = "typescript|javascript|python|go|rust|java|kotlin|php|c#|ruby|shell|dart|swift"
	spawnNouns  = "child processes|child process|subprocess calls|subprocess call|subprocesses|subprocess|spawns|spawn|" +
		"spawned processes|spawned process|process launches|process launch"
	recordNouns = "decision records|decision record|adrs|adr|records|record"
)

// What may follow a rule.
const (
	insides  = "anywhere in|anywhere under|anywhere within|in|under|inside|within|across|throughout"
	outsides = "anywhere outside of|anywhere outside|outside of|outside|except in|except for|except from|except|other than"
	emphasis = "at all|anywhere|whatsoever|entirely|completely|altogether|either|ever|again|any more|anymore|itself|" +
		"outright|or any of its variants|at workspace level|at the workspace level|project-wide|repo-wide|everywhere"
	// connectives end the rule, and start a reason or another statement.
	connectives = "because|since|so|as it|as they|which|preserving|keeping|avoiding|ensuring|verified|enforced|checked|" +
		"use|prefer|instead|in favour of|in favor of|to avoid|to keep|to prevent|and|or any"
)
