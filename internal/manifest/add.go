package manifest

import (
	"fmt"
	"html"
	"strings"

	"adrcheck/internal/datafile"
)

func addLine(format string) func(file, text, name string) string {
	return func(_, text, name string) string { return text + "\n" + fmt.Sprintf(format, name) + "\n" }
}

// afterOpening inserts text after the first bracket that follows a key, if the file has the key.
func afterOpening(file, text, bracket, insert string, key ...string) (edited string, ok bool) {
	documents, err := datafile.Parse(file, []byte(text))
	if err != nil || documents[0].Child(key...) == nil {
		return text, false
	}
	at := documents[0].Child(key...).Offset
	at += strings.Index(text[at:], bracket) + len(bracket)
	return text[:at] + insert + text[at:], true
}

// addToJSON leaves a trailing comma in an empty object, which the reader accepts.
func addToJSON(section string) func(file, text, name string) string {
	return func(file, text, name string) string {
		if section == "require" && !strings.Contains(name, "/") {
			name += "/package"
		}
		edited, ok := afterOpening(file, text, "{", fmt.Sprintf(`%q: "*",`, name), section)
		if !ok {
			edited, _ = afterOpening(file, text, "{", fmt.Sprintf(`%q: {%q: "*"},`, section, name))
		}
		return edited
	}
}

func addToPub(file, text, name string) string {
	if edited, ok := afterOpening(file, text, "\n", fmt.Sprintf("  %q: any\n", name), "dependencies"); ok {
		return edited
	}
	return addLine("dependencies: {%q: any}")(file, text, name)
}

func addToPyproject(file, text, name string) string {
	if edited, ok := afterOpening(file, text, "[", fmt.Sprintf("%q,", name), "project", "dependencies"); ok {
		return edited
	}
	return addLine("[tool.poetry.dependencies.%q]\nversion = \"*\"")(file, text, name)
}

// coordinates makes GROUP:ARTIFACT of a name that may be either.
func coordinates(name string) (group, artifact string) {
	if group, artifact, both := strings.Cut(name, ":"); both {
		return group, artifact
	}
	return name, name
}

func addToMaven(file, text, name string) string {
	group, artifact := coordinates(html.EscapeString(name))
	const format = "<dependencies><dependency><groupId>%s</groupId><artifactId>%s</artifactId></dependency></dependencies>"
	edited, _ := afterOpening(file, text, ">", fmt.Sprintf(format, group, artifact), "project")
	return edited
}

func addToDotnet(file, text, name string) string {
	item := `<ItemGroup><PackageReference Include="` + html.EscapeString(name) + `"/></ItemGroup>`
	if !strings.Contains(text, "</Project>") {
		return "<Project>" + item + "</Project>" // It was one empty element.
	}
	edited, _ := afterOpening(file, text, ">", item, "Project")
	return edited
}

func addToGradle(file, text, name string) string {
	if strings.HasPrefix(name, ":") {
		return addLine("dependencies { implementation(project(%q)) }")(file, text, name)
	}
	group, artifact := coordinates(name)
	return addLine("dependencies { implementation(%q) }")(file, text, group+":"+artifact+":1")
}
