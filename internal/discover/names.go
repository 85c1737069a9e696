package discover

import (
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"adrcheck/parse"
)

func set(words string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		members[word] = true
	}
	return members
}

var (
	// A folder of records is named by a subject word, alone or among qualifiers.
	subjectWords = set(`adr adrs madr madrs decision decisions decisionlog decisionrecords architecturedecisions
		architecturedecisionrecords`)
	qualifierWords = set(`architecture architectural arch design technical tech engineering project key any record
		records log logs doc docs`)
	// mixedFolders hold records beside other documents.
	mixedFolders = set("architecture")
	// foreignFolders hold other people's records, or test input.
	foreignFolders = set(`node_modules vendor third_party third-party testdata fixtures __fixtures__ test-fixtures
		site-packages`)

	// toolFolders hold an agent's or a tool's own commands, one of which may be called adr.
	toolFolders = set("skills commands cmd prompts plugins generators subagents")
	partsOfYear = set("q1 q2 q3 q4 h1 h2")
	// reviewWords name what is written about a record.
	reviewWords = set(`review reviews reviewed critique critiques debate debates qa report reports audit audits analysis
		feedback assessment assessments retrospective retrospectives`)
	// documentExtensions belong to documents that no format reads.
	documentExtensions = set(`.txt .text .org .html .htm .tex .typ .textile .wiki .rtf .doc .docx .odt .pdf .qmd
		.rmd .asc`)

	// companionNames live beside records and are none.
	companionNames = set(`readme index toc summary agents claude gemini contributing changelog license licence notice
		sidebar navbar codeowners overview glossary skill nav`)
	// companionWords may stand beside such a name, or beside "template", without making a title of it.
	companionWords = set(`adr adrs madr decision decisions record records architecture architectural log
		short long full minimal bare simple basic blank new default nygard of the for`)
	templateWords    = set("template templates tmpl tpl")
	placeholderWords = set("nnn nnnn xxx xxxx yyyy yyyymmdd")

	languageTags = set(`ar bg cn cs da de el es fa fi fr he hi hu id it ja jp ko kr nb nl pl pt ro ru sv th tr tw
		uk vi zh`)
)

func words(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name),
		func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func isNumber(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

func extension(file string) string { return strings.ToLower(path.Ext(file)) }

// formats gives each extension that a format has, and whether it is searched for.
var formats = sync.OnceValue(func() map[string]bool {
	searched := map[string]bool{}
	for _, format := range parse.Formats() {
		for _, extension := range format.Extensions {
			searched[extension] = format.Searched
		}
	}
	return searched
})

func isSearched(file string) bool { return formats()[extension(file)] }

func isReadable(file string) bool {
	_, known := formats()[extension(file)]
	return known
}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// namesRecordFolder accepts "adr", "09-architecture-decisions" and "platform-adrs", and not
// "adr-tools" or "decision-engine".
func namesRecordFolder(name string) bool {
	parts := slices.DeleteFunc(words(name), isNumber)
	if len(parts) == 0 {
		return false
	}
	if last := parts[len(parts)-1]; subjectWords[last] && last != "decision" {
		return true
	}
	return slices.ContainsFunc(parts, func(w string) bool { return subjectWords[w] }) &&
		!slices.ContainsFunc(parts, func(w string) bool { return !subjectWords[w] && !qualifierWords[w] })
}

// namesRecord is true for a file that calls itself a record, such as "adr-012-x" or "ODH-ADR-3".
func namesRecord(file string) bool {
	parts := words(stem(file))
	for i, part := range parts[:min(2, len(parts))] {
		if number, ok := strings.CutPrefix(part, "adr"); ok &&
			(isNumber(number) || number == "" && i+1 < len(parts) && isNumber(parts[i+1])) {
			return true
		}
	}
	return false
}

// numbered is true for "0012-x", "ARCH-012-x" and "2026-01-31-x". Chapters have fewer digits.
func numbered(file string) bool {
	parts := words(stem(file))
	return slices.ContainsFunc(parts[:min(2, len(parts))], func(w string) bool { return isNumber(w) && len(w) >= 3 })
}

// namesOneRecord is true for a folder such as "0007-launch", "2024-02-01-access" or "adr-7", and
// not for one that gathers the records of a year or a quarter.
func namesOneRecord(folder string) bool {
	parts := words(folder)
	if len(parts) == 0 || namesRecordFolder(folder) && !namesRecord(folder+".md") {
		return false
	}
	titled := slices.ContainsFunc(parts, func(word string) bool { return !isNumber(word) && !partsOfYear[word] })
	padded := len(parts) == 1 && isNumber(parts[0]) && len(parts[0]) > len("01") && parts[0][0] == '0'
	return padded || titled && (isNumber(parts[0]) || numbered(folder+".md") || namesRecord(folder+".md"))
}

func isFrontPage(file string) bool {
	name := strings.ToLower(stem(file))
	return name == "readme" || name == "index" || name == "_index"
}

// isCompanion is true for a README, an index or a template. "0012-email-template" and
// "0007-adr-index" are records about such things.
func isCompanion(file string) bool {
	name, _, _ := strings.Cut(strings.TrimLeft(path.Base(file), "._"), ".")
	parts := words(name)
	if len(parts) == 0 || parts[0] == "readme" || strings.HasPrefix(path.Base(file), ".") {
		return true
	}
	if slices.ContainsFunc(parts, func(w string) bool { return placeholderWords[w] }) ||
		templateWords[strings.TrimPrefix(extension(stem(file)), ".")] {
		return true
	}
	hasID := false
	if at := slices.IndexFunc(parts, isNumber); at >= 0 {
		hasID = strings.Trim(parts[at], "0") != ""
		parts = slices.DeleteFunc(parts[at:], isNumber)
	}
	if hasID {
		return len(parts) == 1 && templateWords[parts[0]]
	}
	if slices.ContainsFunc(parts, func(w string) bool { return templateWords[w] }) && isNumber(words(name)[0]) {
		return true // record zero is where templates are kept
	}
	parts = slices.DeleteFunc(parts, func(w string) bool { return companionWords[w] })
	return len(parts) == 1 && (templateWords[parts[0]] || companionNames[parts[0]])
}

// originals returns the names that the source of a translation could have, or nil when the
// file is none: "x.zh-CN.md" and "x_zh.md" translate "x.md" or "x.en.md".
func originals(file string) []string {
	ext := path.Ext(file)
	base := strings.TrimSuffix(file, ext)
	for cut := len(base) - 1; cut > 0 && cut >= len(base)-len(".zh-Hans"); cut-- {
		if !strings.ContainsRune("._-", rune(base[cut])) {
			continue
		}
		tag := words(base[cut:])
		// "x-id.md" and "x-it.md" are titles, so after a dash only a few tags count.
		if len(tag) > 0 && languageTags[tag[0]] && (base[cut] == '.' ||
			slices.Contains([]string{"zh", "cn", "ja", "ko"}, tag[0])) {
			if base[cut] != '.' && cut > 3 && strings.ContainsRune("._-", rune(base[cut-3])) &&
				languageTags[strings.ToLower(base[cut-2:cut])] {
				continue // a region, as in "zh-CN"
			}
			return []string{base[:cut] + ext, base[:cut] + ".en" + ext}
		}
	}
	return nil
}
