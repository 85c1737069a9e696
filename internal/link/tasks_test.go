package link_test

import (
	"strings"
	"testing"

	"adrcheck/internal/link"
)

func TestTasksOfEachTool(t *testing.T) {
	tree := memTree{
		"composer.json":     `{"scripts": {"layers": "deptrac"}}`,
		"api/composer.json": `{"scripts": {"stan": "phpstan"}}`,
		"justfile":          "mod docs\nbounded:\n  ./check\n",
		"Taskfile.yml":      "includes: {web: ./web}\ntasks: {lint: vet, 'test:*': x}\n",
	}
	const unknown = "task"
	for ref, want := range map[string]string{
		"composer layers": "task composer.json::layers", "composer run-script layers": "task composer.json::layers",
		"composer -d api stan": "task api/composer.json::stan", "composer -d api layers": "dead task",
		"composer layer": "dead task composer layers", "just bounded": "task justfile::bounded", "just layers": "dead task",
		"task lint": "task Taskfile.yml::lint", "task test:db": "task Taskfile.yml::test:db", "task gone": "dead task",
		"bounded": "task justfile::bounded",

		"just docs::lint": unknown, "task web:lint": unknown, "composer validate": unknown, "mvn verify": unknown,
		"./gradlew :core:archTest": unknown, "bazel test //core:layers": unknown, "rake layers": unknown,
		"cargo xtask layers": unknown, "tox -e lint": unknown, "vendor/bin/deptrac analyse": unknown,
		"dotnet test Layers.csproj": unknown, "lint-imports --config x": unknown, "deno task lint": unknown, "go vet ./...": unknown,

		"rejects an empty cart": "dead check", "go test ./gone/...": "dead test-file",
	} {
		records := memTree{recordPath: opening + bounded + " Pinned by `" + ref + "`."}
		pins := linkRecords(t, tree, records, link.Options{}).Claims[0].Pins
		if len(pins) != 1 {
			t.Errorf("%s: got %+v", ref, pins)
			continue
		}
		expect(t, ref, strings.TrimSpace(show(pins[0].Target)), want)
	}
}
