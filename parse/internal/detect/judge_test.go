package detect

import (
	"strings"
	"sync"
	"testing"
)

// places are where a record asserts what it says.
var places = map[string]Sentence{
	"no heading":      {Block: Paragraph, First: true, Role: "other"},
	"title":           {Block: Heading, First: true, Role: "title"},
	"heading":         {Block: Heading, First: true, Role: "decision", Headings: []string{"Decision"}},
	"decision":        {Block: Paragraph, Role: "decision", Headings: []string{"Decision"}, Previous: "We add a launcher."},
	"decision item":   {Block: Item, First: true, Role: "decision", Headings: []string{"Decision"}, LeadIn: "We decide as follows:"},
	"context":         {Block: Paragraph, First: true, Role: "context", Headings: []string{"Context"}},
	"consequence":     {Block: Item, First: true, Role: "consequences", Headings: []string{"Consequences", "Negative"}},
	"status":          {Block: Paragraph, First: true, Role: "status", Headings: []string{"Status"}},
	"references":      {Block: Paragraph, First: true, Role: "references", Headings: []string{"More Information"}},
	"notes":           {Block: Paragraph, First: true, Role: "other", Headings: []string{"Notes"}},
	"open questions":  {Block: Paragraph, First: true, Role: "future", Headings: []string{"Open questions"}},
	"verification":    {Block: Paragraph, First: true, Role: "verification", Headings: []string{"Testing"}},
	"ticked box":      {Block: Item, First: true, Role: "verification", Criterion: true},
	"after a colon":   {Block: Paragraph, First: true, Role: "decision", Previous: "The rule is this:"},
	"after our voice": {Block: Item, First: true, Role: "decision", LeadIn: "This record states:"},
}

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
	"Every spawn is bounded, and a timeout names the command",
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
		"The helper adds a timeout, and every spawn is bounded.",
	} {
		if j := Judge(placed("decision", text)); j.Kind != Universal || j.Confidence != High {
			t.Errorf("%q is %+v", text, j)
		}
	}
}

func TestACriterionAboutEachMemberIsAClaim(t *testing.T) {
	text := "Each ported probe stays cancellable while its tool is running and after the tool exits while its pipe is still open."
	if j := Judge(placed("ticked box", text)); j.Kind != Universal {
		t.Errorf("got %+v", j)
	}
}

func TestWhatIsNotAssertedIsNoClaim(t *testing.T) {
	for kind, patterns := range map[string][]string{
		"quotation": {
			`{The heading|ADR 7|The old record} {says|said|claimed|asserts|reads} {"Every spawn is bounded"|“all handlers must validate their input”|'no module imports the driver'}.`,
			`"Every spawn is bounded" was a claim that nobody checked.`,
			`The section "Every spawn is bounded, and a timeout names the command" is amended.`,
			"{ADR 7|The old record|The README} {says|claims|claimed|asserted|states|promised}{ that|:|} every spawn is bounded.",
			"According to the README, every spawn is bounded.",
			"The {claim|assumption} that every spawn is bounded does not hold.",
		},
		"denial": {
			"Not {every spawn is|all spawns are} bounded.",
			"It is {not true|false|not the case} that every spawn is bounded.",
			"{We do not claim|This does not mean|Nothing guarantees|We cannot promise|No test shows} that every spawn is bounded.",
			"User input is not always escaped.",
			"Every spawn is bounded is false.",
		},
		"history": {
			"{Every spawn was|All spawns were} bounded.",
			"{Previously|Originally|Before this change|Until now|In the past}, every handler {parsed|validated|validates} the token itself.",
			"Every handler used to validate its input.",
			"No module imported the driver.",
		},
		"hedge": {
			"{Ideally|Hopefully|In theory|Usually|Perhaps}{,|} every spawn is bounded.",
			"{Almost|Nearly} {every spawn is|all spawns are} bounded.",
			"Most spawns are bounded.",
			"Every spawn {is probably|might be|would be|could be|should ideally be} bounded.",
			"We {hope|believe|assume|think} {that |}every spawn is bounded.",
		},
		"supposition": {
			"{If|Unless|Once|When} every spawn is bounded, the list can go.",
			"Is every spawn bounded?",
			"{Eventually|In the future|Later}, every spawn will be bounded.",
			"We {plan|want|would like} to bound every spawn.",
			"TODO: ensure that every spawn is bounded.",
		},
		"code":  {"`every spawn is bounded`", "Run `grep 'All handlers must validate'` to find it."},
		"idiom": {"It does not log at all.", "The volume is read-only.", "The all-in-one image is no longer built."},
	} {
		for _, pattern := range patterns {
			for _, text := range expand(pattern) {
				if j := Judge(placed("decision", text)); j.Kind != "" {
					t.Errorf("%s: %q is %+v", kind, text, j)
				}
			}
		}
	}
}

func TestAPlaceCanSilenceAClaim(t *testing.T) {
	for name, s := range map[string]Sentence{
		"alternative": {Block: Item, Role: "alternatives"},
		"block quote": {Block: Paragraph, Role: "decision", Quoted: true},
		"previous":    {Block: Paragraph, Role: "context", Previous: "One of that record's titles asserts:"},
		"lead-in":     {Block: Item, Role: "context", LeadIn: "The old page said:"},
		"lead-in two": {Block: Paragraph, Role: "context", LeadIn: "ADR 12 made the following claim:"},
		"rejected":    {Block: Item, Role: "decision", LeadIn: "We rejected these rules:"},
	} {
		s.Text = "Every spawn is bounded, and a timeout names the command"
		if j := Judge(s); j.Kind != "" {
			t.Errorf("%s: got %+v", name, j)
		}
	}
}

func TestWhatNoCheckCanPinIsNotHigh(t *testing.T) {
	for _, text := range []string{
		"Launches through the helpers are bounded.",
		"Launches through the helpers are bounded, and a timeout names the command.",
		"Both call sites are bounded.",
		"All three handlers are tested.",
		"All major browsers support it.",
		"Every change is discussed first.",
		"Every pull request is reviewed by two people.",
		"All developers must install Docker.",
		"No extra dependency is needed.",
		"No migration is required.",
		"All tests pass.",
		"Each option has its merits.",
		"Only time will tell.",
		"The job runs every five minutes.",
		"Each service can be scaled separately.",
		"All rights reserved.",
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
		"A retry never reuses the old token.",
		"The cache is always cleared on logout.",
		"Shutdown waits for all workers.",
		"The exporter writes every record in one batch.",
		"A cancelled job is never resumed.",
	} {
		if j := Judge(placed("decision", text)); j.Kind != Behaviour {
			t.Errorf("%q is %+v", text, j)
		}
	}
}

func TestScoped(t *testing.T) {
	for pattern, want := range map[string]bool{
		"No new {direct spawn is unbounded|unbounded spawn|unbounded spawns are added}.": true,
		"{Every|Each|Any} {new|newly added|future} spawn {is|must be} bounded.":          true,
		"New {spawns are|handlers must be} bounded.":                                     true,
		"A new spawn must have a timeout.":                                               true,
		"{We add|The guard allows|There are} no new unbounded spawns.":                   true,
		"Do not add new unbounded spawns.":                                               true,
		"Every spawn added {from now on|after this record} is bounded.":                  true,
		"In new code, every spawn is bounded.":                                           true,
		"The guard pins one thing: no new unbounded spawn.":                              true,
		"Every spawn is bounded.":                                                        false,
		"{Every spawn, new or old, is|All new and existing spawns are} bounded.":         false,
		"Every spawn is bounded, including new ones.":                                    false,
		"Every spawn {in|of} the new runner is bounded.":                                 false,
		"The new launcher bounds every spawn.":                                           false,
		"Every request {gets a new connection|is validated against new rules}.":          false,
		"From now on, every spawn is bounded.":                                           false,
		"Every spawn is bounded, and no new dependency is needed.":                       false,
	} {
		for _, text := range expand(pattern) {
			if got := Judge(placed("decision", text)).Scoped; got != want {
				t.Errorf("%q: scoped is %v", text, got)
			}
		}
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
		s := Sentence{Text: text, Block: Item, Previous: around, LeadIn: around, Label: around, Headings: []string{around}, Title: around}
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
