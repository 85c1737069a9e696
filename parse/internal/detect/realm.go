package detect

import "adrcheck/parse/internal/english"

// realms merge word classes, so that what is learnt of one class counts for its neighbours.
var realms = [...]english.Set{
	// What can be seen in a repository.
	english.NewSet("noun unit", "noun feature", "noun layer", "noun file", "noun declaration",
		"noun dependency", "noun test", "noun resource", "path"),
	// What needs protection, and the protection.
	english.NewSet("noun operation", "noun secret", "noun safeguard", "noun bypass"),
	// What one mechanism handles and does.
	english.NewSet("noun value", "noun mechanism", "noun failure", "noun time", "verb run", "verb reject"),
	// The talk around a decision.
	english.NewSet("noun cost", "noun idea", "noun world", "noun person", "noun process", "anybody", "you",
		"verb weigh", "verb need", "verb say", "verb think", "verb mean", "verb change", "adjective good", "adjective bad"),
	// Names.
	english.NewSet("code", "call", "proper"),
	// What rules require.
	english.NewSet("verb guard", "verb route", "verb depend", "verb declare", "verb reside", "verb ban",
		"adjective safe", "adjective only", "noun chokepoint"),
}

var realmIndex = func() map[symbol]int {
	index := map[symbol]int{}
	for i, classes := range realms {
		for _, class := range classes {
			index[class] = i
		}
	}
	return index
}()

// realmOf returns a class's realm. A class that is in none is its own.
func realmOf(class symbol) symbol {
	if i, ok := realmIndex[class]; ok {
		return number(i)
	}
	return class
}
