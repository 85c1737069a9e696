package detect

import (
	"strings"
	"sync"
	"testing"

	"adrcheck/parse/internal/prose"
)

// places are where a record asserts what it says.
var places = map[string]Sentence{
	"no heading":      {Block: prose.Paragraph, First: true, Role: "other"},
	"title":           {Block: prose.Heading, First: true, Role: "title"},
	"heading":         {Block: prose.Heading, First: true, Role: "decision", Headings: []string{"Decision"}},
	"decision":        {Block: prose.Paragraph, Role: "decision", Headings: []string{"Decision"}, Previous: "We add a launcher."},
	"decision item":   {Block: prose.Item, First: true, Role: "decision", Headings: []string{"Decision"}, LeadIn: "We decide as follows:"},
	"context":         {Block: prose.Paragraph, First: true, Role: "context", Headings: []string{"Context"}},
	"consequence":     {Block: prose.Item, First: true, Role: "consequences", Headings: []string{"Consequences", "Negative"}},
	"status":          {Block: prose.Paragraph, First: true, Role: "status", Headings: []string{"Status"}},
	"references":      {Block: prose.Paragraph, First: true, Role: "references", Headings: []string{"More Information"}},
	"notes":           {Block: prose.Paragraph, First: true, Role: "other", Headings: []string{"Notes"}},
	"open questions":  {Block: prose.Paragraph, First: true, Role: "future", Headings: []string{"Open questions"}},
	"verification":    {Block: prose.Paragraph, First: true, Role: "verification", Headings: []string{"Testing"}},
	"ticked box":      {Block: prose.Item, First: true, Role: "verification", Criterion: true},
	"after a colon":   {Block: prose.Paragraph, First: true, Role: "decision", Previous: "The rule is this:"},
	"after our voice": {Block: prose.Item, First: true, Role: "decision", LeadIn: "This record states:"},
}

// Judge and Explain take a sentence alone.
func Judge(s Sentence) Judgement { return Shipped().Classify([]Sentence{s})[0] }

func Explain(s Sentence) Explanation { return Shipped().Explain([]Sentence{s}, 0) }

func placed(place, text string) Sentence {
	s := places[place]
	s.Text = text
	return s
}

// expand returns each way to choose among the alternatives in a pattern's braces.
func expand(pattern string) []string {
	before, rest, found := strings.Cut(pattern, "{")
	if !found {
		return []string{pattern}
	}
	choices, after, _ := strings.Cut(rest, "}")
	var texts []string
	for choice := range strings.SplitSeq(choices, "|") {
		for _, tail := range expand(after) {
			texts = append(texts, before+choice+tail)
		}
	}
	return texts
}

var plainPatterns = []string{
	"{Every|Each} {spawn|handler|request|query|write|upload|endpoint|job|route|subprocess|message|widget|frobnicator|API call|outbound HTTP request|database write|child process|`exec` call|file read|retry loop|commit|release|retry} is {bounded|authenticated|validated|audited|rate-limited|encrypted|logged|idempotent|enforced|sandboxed}",
	"All {spawns|handlers|requests|queries|writes|inputs|API calls|config values|SQL statements|state changes} are {bounded|validated|escaped|parameterised|atomic|checked|signed|tested}",
	"All {traffic|input|user input|output} is {encrypted|validated|sanitized}",
	"Every spawn is bounded, and a timeout names the culprit",
	"Every {spawn|request|query} {has|carries|sets|passes|gets} a {timeout|deadline}",
	"Every {spawn|request} is {given|started with|run with} a timeout",
	"Every {spawn|call} {in the test suite|under `test/`|that leaves the process|to the billing API} is bounded",
	"All {handlers|controllers|endpoints|services|plugins|migrations|tests|callers|workers|widgets} must {validate their input|call `authorize` first|declare an owner|be documented|have a timeout|return typed errors}",
	"{Every|Each|Any} {handler|module|command|workflow|request|table|config field} must {validate its input|have an owner|be registered}",
	"All {writes|reads|queries|API calls|requests|database writes} {go|pass|flow|are routed} through {the store|`store/`|one helper}",
	"Every {write|spawn|mutation|database query} {goes|passes} through {the store|`proc.Run`}",
	"{Every|Each} {package|module|handler|route|command|service} {ships a README|has a README|checks the token|validates its input|declares its owner|uses the shared logger|calls `authorize`|requires authentication|is private}",
	"No {module|package|handler|adapter|file|test|component|service} {imports|calls|uses|touches|depends on|reads|may import|references} {`os/exec`|the database|lodash|the environment}",
	"No {modules|handlers} {import|call|access} `db` directly",
	"No {secret|token|password} is {logged|ever logged|written to disk|stored in plain text}",
	"No {spawn|query|request|endpoint} is {unbounded|unauthenticated}",
	"No {spawn|request} {runs|is sent|is made} without a timeout",
	"No {handler|request} {bypasses|skips} {validation|authentication}",
	"Nothing outside `store/` {opens|imports} the database",
	"Only {`store/`|the store|the storage layer|`db.go`|the gateway|`launcher.ts`} {opens|writes to|may open|imports|touches|talks to|can access} the database",
	"Only {the launcher|`proc`} {spawns|starts|may spawn} processes",
	"{User input|Output|Request data|A query parameter|HTML} is always {escaped|validated|sanitised} before {rendering|use}",
	"{Queries|Passwords|Uploads|Spawns} are always {parameterized|hashed|scanned|bounded}",
	"{Handlers|Callers} always {validate|check|escape} their input",
	"The {core|domain layer|parser|CLI|library} never {touches the disk|imports an adapter|reads the environment|calls `os.Exit`}",
	"{Secrets|Tokens|Passwords|API keys} {are never|must never be|must not be} {logged|written to disk|committed|exposed}",
	"{Handlers|Tests|Production code|The core} {must not|must never|may not} {import|call|access|use} {`db`|the network}",
	"{`eval`|Direct database access|Raw SQL|Importing `os/exec`|The use of `any`} is {forbidden|prohibited|banned|not allowed}{| outside `proc`| in handlers}",
	"{Never|Do not|Don't} {call|import|use} `eval`",
	"The {launcher|provider|client|runner} {sets|passes|enforces} {`windowsHide`|a timeout|`shell: false`} {on|for} every {spawn|request|outbound call}",
	"We {set|enforce|require} a timeout on {all requests|every spawn}",
	"A timeout is {set|enforced|required} on every {spawn|request}",
	"No new direct spawn is unbounded",
	"{All the|All of our|Each of the} handlers {are authenticated|must validate input}",
	"{Every one of the handlers is|Each and every spawn is|Handlers are all} bounded",
	"All handlers {have|need|are required} to validate their input",
	"Every {endpoint requires a token|handler is wrapped in the auth middleware|package sets `private: true`|call uses TLS}",
	"{We bound|The launcher bounds|The gateway authenticates} {every request|all spawns}",
	"There {are no unbounded spawns|is no direct database access outside `store/`}",
	"No {spawn is left unbounded|function panics}",
	"Only the store writes",
	"The database is opened only by {`store/`|the store}",
	"{`store/`|The store} is the {only package that opens|sole entry point to} the database",
	"The core {does not|cannot} {import|depend on} the CLI",
	"We never log secrets",
}

func TestPlainFormsAreAlwaysHigh(t *testing.T) {
	for _, pattern := range plainPatterns {
		for _, text := range expand(pattern) {
			for place := range places {
				if j := Judge(placed(place, text+".")); j.Kind != Universal || j.Confidence != High {
					t.Errorf("%s: %q is %+v", place, text, j)
					break
				}
			}
		}
	}
}

func TestAPinOrAFullStopChangesNoJudgement(t *testing.T) {
	endings := []string{"", ", pinned by `spawn-timeouts`.", " (pinned by `test/a.test.ts`).", "; pinned by `a` and `b`.", " — pinned by `x`", ", as pinned by `x`.", ", and is pinned by `x`."}
	for _, pattern := range plainPatterns {
		text := expand(pattern)[0]
		want := Judge(placed("context", text+"."))
		for _, ending := range endings {
			if got := Judge(placed("context", text+ending)); got != want {
				t.Errorf("%q is %+v, and without its ending %+v", text+ending, got, want)
			}
		}
	}
}

func TestLongerClaimsAreHigh(t *testing.T) {
	for _, text := range []string{
		"The launcher sets `detached: true` on every non-interactive `spawn` and on both blocking `pkill` call sites.",
		"The launcher sets noWindow: true on every non-interactive spawn and on both blocking pkill call sites.",
		"EVERY SPAWN IS BOUNDED.",
		"Invariant: every spawn is bounded.",
		"1. Every spawn is bounded.",
		"✅ Every spawn is bounded.",
		"In production, every request is authenticated.",
		"From now on, every spawn is bounded.",
		"As a result, every spawn is now bounded.",
		"Every spawn will be bounded.",
		"We ensure that every spawn is bounded.",
		"No module imports the driver, because that would tie the whole domain to one vendor's release cycle.",
		"Only `store/` opens the database (the command line, the server and the tests all ask it for a handle).",
		"Every HTTP handler in the admin API must validate its input before it calls a service.",
		"All outbound requests to third-party services go through the shared client, which applies the deadline.",
		"Every package under `libs/` declares its public entry points in its own manifest file.",
	} {
		if j := Judge(placed("decision", text)); j.Kind != Universal || j.Confidence != High {
			t.Errorf("%q is %+v", text, j)
		}
	}
}

func TestACriterionAboutEachMemberIsAClaim(t *testing.T) {
	text := "Each ported probe stays cancellable while its tool is running and after the tool exits while its pipe is still open."
	if j := Judge(placed("ticked box", text)); j.Confidence != High {
		t.Errorf("got %+v", j)
	}
}

func TestABareSentenceAboutEveryMemberIsAClaim(t *testing.T) {
	for text, high := range map[string]bool{
		"Every job is retried.":                true,
		"Each migration has a rollback.":       true,
		"All subprocesses run with a timeout.": true,
		"Every command supports `--json`.":     true,
		"Each worker sets a user agent.":       false,
		"Every token expires within an hour.":  false,
		"All totals are rounded once.":         false,
		"Every invoice has a currency.":        false,
		"Each release has a changelog.":        false,
		"Every row is updated atomically.":     false,
		"All dates use UTC.":                   false,
	} {
		for place, s := range places {
			sure := high && s.Role != "context" && s.Role != "future"
			if j := Judge(placed(place, text)); j.Kind != Universal || sure && j.Confidence != High {
				t.Errorf("%s: %q is %+v", place, text, j)
			}
		}
	}
}

func TestWhatNoCheckCanPinIsNotHigh(t *testing.T) {
	for _, text := range []string{
		"Launches through the helpers are bounded.",
		"Launches through the helpers are bounded, and a timeout names the culprit.",
		"Both call sites are bounded.",
		"All three handlers are tested.",
		"All major browsers support it.",
		"Every change is discussed first.",
		"Every pull request is reviewed by two people.",
		"All developers must install Docker.",
		"Do not start a review before lunch.",
		"Never open an issue in anger.",
		"No extra dependency is needed.",
		"No migration is required.",
		"All tests pass.",
		"Each option has its merits.",
		"Only time will tell.",
		"The job runs every five minutes.",
		"Each service can be scaled separately.",
		"All rights reserved.",
		"This service is a single point of failure.",
		"No caller uses it.",
		"Only two files import the helper.",
		"Every decision is documented.",
		"Every caller is updated.",
		"Each module is renamed.",
		"Every handler is affected.",
		"Each package has its advantages.",
	} {
		for place := range places {
			if j := Judge(placed(place, text)); j.Kind == Universal && j.Confidence == High {
				t.Errorf("%s: %q is %+v", place, text, j)
				break
			}
		}
	}
}

func TestPromisesOfOneMechanismAreBehaviour(t *testing.T) {
	for _, text := range []string{
		"A reconnect never reuses the old socket.",
		"The buffer is always cleared on close.",
		"Shutdown waits for all uploads.",
		"The importer writes every row in one batch.",
		"A cancelled job is never resumed.",
	} {
		if j := Judge(placed("decision", text)); j.Kind != Behaviour {
			t.Errorf("%q is %+v", text, j)
		}
	}
}

func TestOtherSentencesChangeNoJudgement(t *testing.T) {
	var record []Sentence
	for _, pattern := range plainPatterns {
		for _, place := range []string{"decision item", "context"} {
			record = append(record, placed(place, "Apart from the launcher, "+expand(pattern)[0]+" in the new layout."))
		}
	}
	for i, got := range Shipped().Classify(record) {
		moved := record[i]
		moved.Title, moved.Previous, moved.First = "Every rule is a rule", `No "module imports the driver.`, !moved.First
		if alone := Judge(moved); got != alone {
			t.Errorf("%q is %+v in a record, and %+v alone", moved.Text, got, alone)
		}
	}
}

func TestARuleNeedsNoCue(t *testing.T) {
	s := placed("decision item", "Domain classes are free of framework imports and depend on ports.")
	s.LeadIn = "The following rules apply:"
	if j := Judge(s); j.Kind != Universal {
		t.Errorf("got %+v", j)
	}
}

func TestAFragmentOrARemarkWithNoCueIsNoClaim(t *testing.T) {
	for _, text := range []string{"Rule", "Error handling", "This is enforced by `a.test.ts`.", "The helper validates it."} {
		s := placed("decision item", text)
		s.LeadIn = "Every handler is authenticated."
		if j := Judge(s); j.Kind != "" {
			t.Errorf("%q is %+v", text, j)
		}
	}
}

func TestItemsOfWhatWentWrongAreNotHigh(t *testing.T) {
	s := placed("decision item", "Every module uses the global client.")
	if j := Judge(s); j.Confidence != High {
		t.Errorf("as a rule it is %+v", j)
	}
	s.LeadIn = "The spike was abandoned because:"
	if j := Judge(s); j.Confidence == High {
		t.Errorf("as a reason it is %+v", j)
	}
}

func TestJudgeIsSafeForConcurrentUse(t *testing.T) {
	var group sync.WaitGroup
	for i := range 8 {
		s := placed("decision", expand(plainPatterns[i])[0])
		want := Judge(s)
		group.Go(func() {
			for range 200 {
				if got := Judge(s); got != want {
					t.Errorf("%q is %+v, and was %+v", s.Text, got, want)
				}
			}
		})
	}
	group.Wait()
}

func FuzzJudge(f *testing.F) {
	for _, pattern := range plainPatterns {
		f.Add(expand(pattern)[0], "It says:")
	}
	f.Add("(((all, that ) if `x", "`")
	f.Add(strings.Repeat("every (that is, not ", 400), ":")
	f.Fuzz(func(t *testing.T, text, around string) {
		s := Sentence{Text: text, Block: prose.Item, Previous: around, LeadIn: around, Label: around, Headings: []string{around}, Title: around}
		j, e := Judge(s), Explain(s)
		if e.Judgement != j || len(e.Reasons) == 0 {
			t.Errorf("judged %+v, explained %+v", j, e)
		}
		for _, word := range e.Words {
			if !strings.Contains(text, word) {
				t.Errorf("%q is not in the sentence", word)
			}
		}
		if first := Restatements([]Sentence{s, {Text: around}}); first[0] != 0 || first[1] > 1 {
			t.Errorf("restatements are %v", first)
		}
	})
}

func BenchmarkJudge(b *testing.B) {
	for name, text := range map[string]string{
		"no cue": "The launcher reads its settings from the environment and passes them to the child as arguments when it starts.",
		"cues":   "The launcher reads its settings once, and every child that it starts gets only the variables that `allow` lists.",
	} {
		s := placed("decision", text)
		s.Title = "ADR 12: Start children with a scrubbed environment"
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				Judge(s)
			}
		})
	}
}
