package detect

import "testing"

func TestScoped(t *testing.T) {
	for pattern, want := range map[string]bool{
		"No new {direct spawn is unbounded|unbounded spawn|unbounded spawns are added}.":       true,
		"{Every|Each|Any} {new|newly added|future} spawn {is|must be} bounded.":                true,
		"New {spawns are|handlers must be} bounded.":                                           true,
		"A new spawn must have a timeout.":                                                     true,
		"{We add|The guard allows|There are} no new unbounded spawns.":                         true,
		"Do not add new unbounded spawns.":                                                     true,
		"Every spawn added {from now on|after this record} is bounded.":                        true,
		"In new code, every spawn is bounded.":                                                 true,
		"The guard pins one thing: no new unbounded spawn.":                                    true,
		"No new spawn is unbounded; all existing ones are {debt|in the baseline}.":             true,
		"No new spawn is unbounded, and {every existing one is|all the old ones are} bounded.": false,
		"Every spawn is bounded.":                                                              false,
		"{Every spawn, new or old, is|All new and existing spawns are} bounded.":               false,
		"Every spawn is bounded, including new ones.":                                          false,
		"Every spawn {in|of} the new runner is bounded.":                                       false,
		"The new launcher bounds every spawn.":                                                 false,
		"Every request {gets a new connection|is validated against new rules}.":                false,
		"From now on, every spawn is bounded.":                                                 false,
		"Every spawn is bounded, and no new dependency is needed.":                             false,
	} {
		for _, text := range expand(pattern) {
			if got := Judge(placed("decision", text)).Scoped; got != want {
				t.Errorf("%q: scoped is %v", text, got)
			}
		}
	}
}
