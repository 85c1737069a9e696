package discover

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"adrcheck/internal/config"
)

type tree map[string]string

func (t tree) Files() []string { return slices.Sorted(maps.Keys(t)) }

func (t tree) ReadFile(path string) ([]byte, error) {
	if content, ok := t[path]; ok {
		return []byte(content), nil
	}
	return nil, fs.ErrNotExist
}

// expect takes lines of a mark and a path: + is a record, ? is one if it has a status, - is none.
func expect(t *testing.T, cfg config.Config, listing string) {
	t.Helper()
	files, want := tree{}, map[string]string{}
	for line := range strings.Lines(strings.TrimSpace(listing)) {
		mark, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		path, content, _ := strings.Cut(rest, "=")
		files[path], want[path] = content, mark
	}
	found, _ := Records(files, &cfg, "project")
	got := map[string]string{}
	for _, candidate := range found {
		got[candidate.Path] = map[bool]string{false: "+", true: "?"}[candidate.NeedsStatus]
	}
	for path, mark := range want {
		if strings.Trim(mark, "-") != got[path] {
			t.Errorf("%s is marked %q, want %q", path, got[path], mark)
		}
	}
}

func TestFolders(t *testing.T) {
	expect(t, config.Config{}, `
		+ docs/adr/0001-a.md
		+ Docs/ADRs/Use Queues.MD
		+ doc/decision_records/a.mdx
		+ docs/09-architecture-decisions/a.markdown
		+ docs/architecture-decision-log/old/0001-a.md
		+ packages/api/docs/decisions/a.md
		+ .archgate/adrs/ARCH-001-a.md
		+ .agents/notes/implemented/2026-01-02-a.md
		+ platform-adrs/a.md
		+ notes/ADR-012-a.md
		+ docs/architecture/0004-a.md
		? docs/architecture/01-context.md
		? docs/architecture/queues.md
		- docs/guide.md
		- src/decision-engine/design.md
		- tools/adr-viewer/usage.md
		- docs/adr/diagram.png
		- vendor/lib/docs/adr/0001-a.md
		- parser/testdata/adr/0001-a.md
		- service/.adr-dir=why
		+ service/why/0001-a.md
		- own/.adrcheck.yaml
		- own/docs/adr/0001-a.md`)
}

func TestWhatLivesBesideRecords(t *testing.T) {
	expect(t, config.Config{}, `
		- adr/README.md
		- adr/readme.zh-CN.md
		- adr/_index.md
		- adr/adr-index.md
		- adr/AGENTS.md
		- adr/template.md
		- adr/adr-template-minimal.md
		- adr/0000-template.md
		- adr/0000-decision-template-v2.md
		- adr/ACME-ADR-9999-template.md
		- adr/NNNN-title.md
		- adr/record.template.md
		- adr/templates/short.md
		+ adr/0000-record-decisions.md
		+ adr/0012-email-template.md
		+ adr/0013-adr-index.md
		+ adr/2026-01-02-readme-gate.md
		+ adr/template-engine.md
		+ adr/0014-user.md
		+ adr/0014-user-id.md
		- adr/0014-user.zh.md
		- adr/0014-user-id.zh.md
		- adr/0014-user.zh-CN.md
		- adr/0014-user.pt-BR.md
		- adr/0014-user_ja.md
		- adr/0015-moved.zh.md
		+ zz/adr/0001-nur-deutsch.de.md`)
}

func TestConfiguredDocs(t *testing.T) {
	cfg := config.Config{
		Docs:    []config.Located{{Value: "design"}, {Value: "tickets/*.txt"}, {Value: "pkg/*/why"}, {Value: "README.md"}},
		Exclude: []string{"design/drafts", "**/*.wip.md"},
	}
	expect(t, cfg, `
		+ design/a.md
		- design/README.md
		- design/b.wip.md
		- design/drafts/c.md
		+ tickets/7.txt
		+ pkg/a/why/b.md
		- pkg/a/why/b.png
		+ README.md
		- docs/adr/0001-a.md`)
}

func TestEntryWithoutRecordsIsReturned(t *testing.T) {
	cfg := &config.Config{Docs: []config.Located{{Value: "a"}, {Value: "b"}}}
	_, empty := Records(tree{"a/x.md": "", "b/README.md": ""}, cfg, "project")
	if len(empty) != 1 || empty[0].Value != "b" {
		t.Errorf("empty entries = %v, want b", empty)
	}
}

func TestRepositoryOfRecords(t *testing.T) {
	found, _ := Records(tree{"0001-a.md": "", "README.md": ""}, &config.Config{}, "architecture-decisions")
	if !slices.Equal(found, []Candidate{{Path: "0001-a.md"}}) {
		t.Errorf("found %v", found)
	}
}

func TestRecordsAsTeamsKeepThem(t *testing.T) {
	expect(t, config.Config{}, `
		+ docs/adr/0001-a.rst
		+ docs/adr/0002-b.adoc
		- docs/adr/index.rst
		+ docs/adr/0003-c/README.md
		+ docs/adr/2024-02-01-d/index.md
		- docs/adr/2024/README.md
		- docs/adr/01-platform/README.md
		+ docs/adr/01-platform/0004-e.md
		+ DECISIONS.md
		+ api/docs/decision-log.md
		? docs/guide/rules/decisions.md
		? ADR.md
		? app/adr/README.md
		- web/decisions.md
		+ web/decisions/0005-f.md
		- docs/adr/reviews/0001-a.md
		- notes/critique/ADR-009-debate.md
		- notes/ADR-001-qa-report.md
		? notes/ADR-002-steps.md
		+ notes/ADR-010-code-review.md
		- plugins/helper/skills/adr/SKILL.md
		- plugins/helper/skills/adr/contract.md
		- .claude/commands/decisions.md`)
}

func TestWhatDocsSpellsOutIsRead(t *testing.T) {
	expect(t, config.Config{Docs: []config.Located{{Value: "proposals/*/README.md"}, {Value: "notes/*.md"}}}, `
		+ proposals/access/README.md
		- notes/README.md
		+ notes/a.md`)
}

func TestMissedAndPlaces(t *testing.T) {
	files := tree{
		"adr/0001-a.md": "", "adr/0001-a.pdf": "", "adr/0002-b.docx": "", "adr/0003-c/README.md": "",
		"qa/ADR-001.md": "", "DECISIONS.md": "", "guide/001-intro.txt": "",
	}
	found, _ := Records(files, &config.Config{}, "project")
	var read []string
	for _, candidate := range found {
		read = append(read, candidate.Path)
	}
	skipped := Missed(files.Files(), &config.Config{}, func(file string) bool { return slices.Contains(read, file) })
	if !slices.Equal(skipped.OtherFormat, []string{"adr/0002-b.docx"}) || !slices.Equal(skipped.Elsewhere, []string{"qa/ADR-001.md"}) {
		t.Errorf("skipped %+v", skipped)
	}
	if got := Places(read); !slices.Equal(got, []Place{{"DECISIONS.md", 1}, {"adr", 2}}) {
		t.Errorf("places %v", got)
	}
}
