package narrow

import (
	"slices"
	"strings"

	"adrcheck/checks"
	"adrcheck/internal/glob"
	"adrcheck/internal/lang"
)

// The word lists are space-separated, so that none costs anything at start-up.
const (
	quantifiers = " every each all any no "
	openers     = quantifiers + "nothing everything the our new "
	// verbs end a subject.
	verbs = " is are was were be has have must may shall should will can cannot does do never always only gets get " +
		"sets set passes pass carries carry uses use runs takes take needs need times specifies specify " +
		"includes include " +
		"declares declare receives receive goes go lacks lack omits omit ends hangs blocks waits "
	// ruleVerbs follow a place that is itself the subject of a rule.
	ruleVerbs    = " never must may does do cannot has contains imports depends calls uses "
	placeNouns   = " package folder directory module crate layer tree code "
	prepositions = " in under within inside across throughout below "
	// qualifiers narrow a sentence wherever they stand, and subjectQualifiers only before its verb.
	qualifiers = prepositions + "through via when whenever unless except during if here there where outside " +
		"these those this such new their its "
	subjectQualifiers = " from by of for to on with at that which whose we "
	exceptions        = " only except outside but instead other sole alone than "
	// neutralWords describe a call without saying where it is made.
	neutralWords = " child process subprocess spawn spawned launch call request http synchronous sync " +
		"blocking external " +
		"outbound outgoing network command single invocation shell os database db sql query api rpc remote " +
		"connection execution program and or "
	// citingVerbs bring in a check, and not a place where the rule holds.
	citingVerbs = " pinned checked tested enforced verified covered guarded described documented defined "
)

func among(word, list string) bool { return strings.Contains(list, " "+strings.ToLower(word)+" ") }

func anyAmong(words []string, list string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return among(word, list) })
}

// sentence is the words of a claim, up to where it cites its check.
type sentence []string

func readSentence(text string) (s sentence) {
	for word := range strings.FieldsSeq(text) {
		word = strings.TrimRight(strings.Trim(word, "`*_,;:()\"“”"), ".!`)")
		if among(word, citingVerbs) && len(s) > 2 {
			break
		}
		s = append(s, word)
	}
	return s
}

// namedPlace is a file or folder in which a sentence says that something holds.
type namedPlace struct {
	path      string
	inSubject bool
}

func placeOf(word string, places map[string]string) string {
	if strings.ContainsAny(word, "*{") {
		word, _ = glob.Split(word)
	}
	return places[strings.Trim(word, "/")]
}

// places returns where the sentence says that its rule holds, given the paths that its words name.
func (s sentence) places(paths map[string]string) (found []namedPlace) {
	for i := 0; i < len(s); i++ {
		first := i
		var list []string
		for ; i < len(s) && (placeOf(s[i], paths) != "" || list != nil && among(s[i], " and or ")); i++ {
			if place := placeOf(s[i], paths); place != "" {
				list = append(list, place)
			}
		}
		before, after := s[:first], s[i:]
		if len(before) > 0 && among(before[len(before)-1], " the ") {
			before = before[:len(before)-1]
		}
		inSubject := isSubject(before, after)
		isWhere := len(before) > 0 && among(before[len(before)-1], prepositions) && !anyAmong(s, exceptions)
		for _, place := range list {
			if inSubject || isWhere {
				found = append(found, namedPlace{place, inSubject})
			}
		}
	}
	return found
}

// isSubject reports whether a place between these words is the sentence's subject, or qualifies it.
func isSubject(before, after sentence) bool {
	if len(after) > 0 && among(after[0], placeNouns) {
		after = after[1:]
	}
	switch {
	case len(after) == 0 || anyAmong(before, exceptions):
		return false
	case len(before) == 0:
		passive := anyAmong(after[:min(len(after), 4)], " be ")
		return among(after[0], ruleVerbs) && !passive && !anyAmong(after, " only sole ")
	case !among(before[len(before)-1], prepositions):
		return false
	}
	const longest = 3
	nouns := before[:len(before)-1]
	for len(nouns) > 0 && among(nouns[0], openers) {
		nouns = nouns[1:]
	}
	// In "No service writes in data/", the word with the s is a verb.
	hasVerb := len(nouns) > 1 && slices.ContainsFunc(nouns[1:], endsLikeVerb) && !among(before[0], " all ")
	return len(nouns) <= longest && !hasVerb && !anyAmong(nouns, verbs) && !anyAmong(nouns, subjectQualifiers)
}

func endsLikeVerb(word string) bool {
	return strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss")
}

// isUnqualified reports whether the sentence speaks of every call that a check watches, wherever it is made.
func (s sentence) isUnqualified(spec checks.Spec, paths map[string]string) bool {
	namesPlace := slices.ContainsFunc(s, func(word string) bool { return placeOf(word, paths) != "" })
	subject := s.subject()
	if len(subject) == 0 || namesPlace || anyAmong(s, qualifiers) {
		return false
	}
	watched := wordsOf(slices.Concat(spec.Calls, []string{spec.Module}))
	folders := wordsOf(spec.Files)
	for i, word := range subject {
		isWatched := func(word string) bool { return among(lang.LastPart(word), watched) }
		namesCall := among(word, " of to ") && i+1 < len(subject) && isWatched(subject[i+1])
		// After "every", any one noun will do, unless the check's files are named for it.
		namesFolder := among(singular(word), folders) || among(word, folders)
		isHead := i == len(subject)-1 && anyAmong(s, quantifiers) && !namesFolder
		if !namesCall && !isWatched(word) && !among(singular(word), neutralWords) && !isHead {
			return false
		}
	}
	return true
}

// subject returns the words for what the sentence is about: the X of "Every X is", "Xs are" and "… on every X".
func (s sentence) subject() sentence {
	start := slices.IndexFunc(s, func(word string) bool { return among(word, quantifiers) })
	switch {
	case len(s) == 0 || among(s[0], " the it they "):
		return nil
	case start > 0 && among(s[0], " we a an ") && !among(s[start], " no "):
	case start != 0:
		start = -1
	}
	subject := s[start+1:]
	if end := slices.IndexFunc(subject, func(word string) bool { return among(word, verbs) }); end >= 0 {
		return subject[:end]
	}
	if start <= 0 {
		return nil
	}
	return subject
}

func singular(word string) string {
	if stem := strings.TrimSuffix(word, "es"); strings.HasSuffix(stem, "ss") || strings.HasSuffix(stem, "ch") {
		return stem
	}
	return strings.TrimSuffix(word, "s")
}

// wordsOf returns the words of some names as a word list.
func wordsOf(names []string) string {
	words := strings.FieldsFunc(strings.Join(names, " "), func(r rune) bool { return !lang.IsIdentifierRune(r) })
	return " " + strings.ToLower(strings.Join(words, " ")) + " "
}
