package draft

import (
	"maps"
	"path"
	"slices"
	"strings"

	"adrcheck/internal/glob"
	"adrcheck/parse"
)

// scope is the files that a check reads.
type scope struct {
	files, except []string
	// sources are the files themselves, and languages theirs, the most common first.
	sources, languages []string
}

// selection says which code a rule is about.
type selection struct {
	// places is empty for all the product's code, or all the tests.
	places []string
	tests  bool
	// language, if set, leaves the others out.
	language string
	// scanned keeps to the languages whose calls and imports can be found, if the most common is one.
	scanned bool
}

// scope turns a selection into globs, which also take the files that are added later.
func (l *layout) scope(s selection) (scope, bool) {
	places := s.places
	if len(places) == 0 {
		places = l.tops(s)
	}
	var inside [][]string
	for _, place := range places {
		inside = append(inside, filter(l.sourcesIn(place), func(file string) bool {
			// A place that is named for tests is meant with them.
			wanted := isTest(file) == s.tests || isTest(place+"/x") || file == place
			return wanted && (s.language == "" || languageOf(file) == s.language)
		}))
	}
	result := scope{languages: commonLanguages(slices.Concat(inside...), s.scanned)}
	for i, place := range places {
		files := filter(inside[i], func(file string) bool { return slices.Contains(result.languages, languageOf(file)) })
		if len(files) == 0 && len(s.places) > 0 {
			return scope{}, false
		}
		if len(files) > 0 {
			result.files = append(result.files, l.globOf(place, files))
			result.sources = append(result.sources, files...)
		}
	}
	result.files, result.sources = sortedSet(result.files), sortedSet(result.sources)
	result.except = l.leftOut(result)
	return result, len(result.sources) > 0
}

// tops returns the top folders of the product's code, or of the tests.
func (l *layout) tops(s selection) []string {
	var tops []string
	for _, file := range l.sources {
		if s.tests && isTest(file) && !isAside(file) || !s.tests && isProduct(file) {
			top, _, nested := strings.Cut(file, "/")
			if !nested {
				top = "*" + path.Ext(file)
			}
			tops = append(tops, top)
		}
	}
	return sortedSet(tops)
}

// commonLanguages returns the languages of the files, less those that are only a stray script or two.
func commonLanguages(files []string, scannedOnly bool) []string {
	const strayShare = 20
	counts := map[string]int{}
	for _, file := range files {
		counts[languageOf(file)]++
	}
	languages := slices.Sorted(maps.Keys(counts))
	slices.SortStableFunc(languages, func(a, b string) int { return counts[b] - counts[a] })
	return filter(languages, func(language string) bool {
		alike := !scannedOnly || isScanned(language) == isScanned(languages[0])
		return alike && counts[language]*strayShare >= len(files)
	})
}

// globOf returns the glob of a place's files, by their endings.
func (l *layout) globOf(place string, files []string) string {
	folder, open := strings.CutSuffix(place, "/**")
	if !open && !l.folders[place] {
		return place
	}
	// A package keeps its settings and build scripts beside src.
	if inSource := filter(files, func(file string) bool { return within(file, folder+"/src") }); len(inSource) > 0 {
		if _, isPackage := l.packageAt(folder); isPackage {
			folder, files = folder+"/src", inSource
		}
	}
	endings := make([]string, len(files))
	for i, file := range files {
		endings[i] = strings.TrimPrefix(path.Ext(file), ".")
	}
	if endings = sortedSet(endings); len(endings) > 1 {
		return folder + "/**/*.{" + strings.Join(endings, ",") + "}"
	}
	return folder + "/**/*." + endings[0]
}

// leftOut returns the globs of the files that a scope's globs take, and that are not its own.
func (l *layout) leftOut(s scope) []string {
	var except []string
	for _, pattern := range s.files {
		for _, file := range glob.Select(l.tree.Files(), pattern) {
			_, own := slices.BinarySearch(s.sources, file)
			if !own && !slices.ContainsFunc(except, func(e string) bool { return glob.Selects(e, file) }) {
				except = append(except, widestGlob(file, s.sources))
			}
		}
	}
	return sortedSet(except)
}

// widestGlob returns a glob for a file and its like, such as all tests, that takes none of the kept files.
func widestGlob(file string, kept []string) string {
	var choices []string
	if folder := folderAmong(file, inertFolders+" "+testFolders); folder != "" {
		choices = append(choices, "**/"+path.Base(folder)+"/**", folder)
	}
	name := path.Base(file)
	for _, mark := range []string{".", "_", "Test"} {
		if i := strings.LastIndex(strings.TrimSuffix(name, path.Ext(name)), mark); i > 0 && parse.IsTestFile("x"+name[i:]) {
			choices = append(choices, "**/*"+name[i:])
		}
	}
	if strings.HasPrefix(name, "test_") {
		choices = append(choices, "**/test_*"+path.Ext(name))
	}
	// When the scope is the tests, what is left out is the product's code around them.
	for i, b := range []byte(file) {
		if b == '/' {
			choices = append(choices, file[:i])
		}
	}
	for _, choice := range choices {
		if len(glob.Select(kept, choice)) == 0 {
			return choice
		}
	}
	return file
}
