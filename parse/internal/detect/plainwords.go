package detect

import "adrcheck/parse/internal/english"

// What a plain form can be about.
var (
	// parts are the things in a repository that a change can add one more of.
	parts = english.NewSet("noun unit", "noun mechanism", "noun feature", "noun layer", "noun file", "noun test", "noun dependency")
	// guardable are the things that happen, or travel, at run time and need protection.
	guardable = english.NewSet("noun operation", "noun secret")
	layers    = english.NewSet("noun layer", "noun unit", "path")
	declared  = english.NewSet("noun declaration", "noun resource", "unknown")
	names     = english.NewSet("code", "path", "call")
	// unfit are the things that no program can look through.
	unfit = english.NewSet("noun person", "noun cost", "noun idea", "noun world", "anybody", "you", "it", "they", "absent")
	// closing words make a set one that is already complete: "all three", "every existing".
	closing = english.NewSet("several", "one", "pair", "pointing", "adjective old", "adjective other")
)

// What it can say of that.
var (
	protections = english.NewSet("verb guard", "verb oversee", "adjective safe")
	// byPeople are the protections that leave no trace for a program to find.
	byPeople   = english.NewSet("review", "approve", "evaluate", "vet", "monitor", "inspect")
	structural = english.NewSet("verb guard", "verb oversee", "verb depend", "verb declare", "verb reside", "verb route", "verb require")
	// obliging verbs, before "to", mean "must".
	obliging = english.NewSet("have", "has", "need", "require")
	reaching = english.NewSet("verb depend", "verb operate", "verb transfer")
	// alsoReaching are verbs of other classes that tell of one thing getting at another.
	alsoReaching = english.NewSet("talk", "communicate", "start", "create", "commit", "expose", "log", "contain", "include", "hold", "handle")
	importing    = english.NewSet("import", "depend")
	applying     = english.NewSet("verb guard", "verb oversee", "verb declare", "verb provide", "verb route", "verb require")
	applyingTo   = english.NewSet("on", "for", "to", "in")
	// belongings are what "every package has a ..." can require.
	belongings = english.NewSet("noun document", "noun test", "noun file", "noun safeguard", "noun chokepoint")

	verbBan, verbPermit, verbRoute = sym("verb ban"), sym("verb permit"), sym("verb route")
	unsafe, safeguard, secret      = sym("adjective unsafe"), sym("noun safeguard"), sym("noun secret")
	through, with, without         = sym("through"), sym("with"), sym("without")
	nothing, there, of, by, set    = sym("nothing"), sym("there"), sym("of"), sym("by"), sym("set")
	mechanism, absent              = sym("noun mechanism"), sym("absent")
	unit, chokepoint, verbGuard    = sym("noun unit"), sym("noun chokepoint"), sym("verb guard")
)
