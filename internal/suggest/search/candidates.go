package search

import (
	"path"
	"slices"
	"strings"

	"adrcheck/internal/glob"
	"adrcheck/internal/lang/languages"
	"adrcheck/internal/task"
	"adrcheck/parse"
)

// lintFiles are the names of the files in which linters and compilers are given their rules.
const lintFiles = `{.eslintrc*,eslint.config.*,.oxlintrc*,oxlint.config.*,biome.json*,.stylelintrc*,stylelint.config.*,` +
	`.dependency-cruiser.*,knip.*,sheriff.config.*,.golangci.*,.go-arch-lint.*,clippy.toml,.clippy.toml,deny.toml,` +
	`ruff.toml,.ruff.toml,.flake8,.pylintrc,.importlinter,tach.toml,mypy.ini,pyproject.toml,.pre-commit-config.yaml,` +
	`phpstan*.neon*,psalm.xml*,deptrac*.yaml,phparkitect.php,phpunit*.xml*,.php-cs-fixer*,rector.php,.rubocop.yml,` +
	`packwerk.yml,checkstyle*.xml,detekt*.yml,BannedSymbols.txt,Directory.Build.props,analysis_options.yaml,` +
	`.swiftlint.yml,.clang-tidy,.semgrep.y*ml,.spectral.*,.tflint.hcl,buf.yaml,*.rules.{ts,js,mjs},*.rego}`

// pipelineFiles are where CI services keep their jobs.
const pipelineFiles = `{.github/workflows/*.y*ml,.gitlab-ci.yml,.circleci/config.yml,azure-pipelines.yml,Jenkinsfile}`

const (
	lintFolders   = "lint lints linters eslint-rules eslint-plugin lint-rules .semgrep semgrep"
	scriptFolders = "scripts script tools tooling hack ci .ci devtools xtask .githooks .husky"
	scriptEndings = ".sh .bash .py .js .mjs .cjs .ts .mts .go .rs .rb .php .ps1 .pl"
	// checkWords in a script's name say that it can fail a build.
	checkWords = "check checks verify validate lint guard audit enforce assert ensure gate invariants smoke"
	// inertFolders hold other people's code, or what tests feed on.
	inertFolders = "vendor third_party node_modules fixtures __fixtures__ testdata __snapshots__ snapshots"
)

func listed(list, word string) bool {
	return word != "" && strings.Contains(" "+list+" ", " "+word+" ")
}

func inFolder(file, folders string) bool {
	return slices.ContainsFunc(strings.Split(strings.ToLower(path.Dir(file)), "/"), func(name string) bool {
		return listed(folders, name)
	})
}

func namedAsCheck(name string) bool {
	for _, word := range words(name) {
		if slices.ContainsFunc(parts(word), func(part string) bool { return listed(checkWords, part) }) {
			return true
		}
	}
	return false
}

// sortOf says what sort of check a file could be, or returns "".
func sortOf(file string) Sort {
	name := path.Base(file)
	script := listed(scriptEndings, path.Ext(name))
	switch {
	case inFolder(file, inertFolders):
		return ""
	case parse.IsTestFile(file):
		return Test
	case task.IsFile(file):
		return Task
	case glob.Match(lintFiles, name), script && inFolder(file, lintFolders):
		return Lint
	case glob.Match(pipelineFiles, file):
		return Pipeline
	case script && inFolder(file, scriptFolders):
		return Script
	case languages.HasInlineTests(file):
		return Test
	}
	return ""
}

// The signs by which a test is seen to look at the repository, and not at an example of its own making.
const (
	architectureLibraries = "NetArchTest ArchUnit archunit PHPat Konsist konsist tsarch pytest_archon pytestarch grimp " +
		"ApplicationModules"
	architecturePaths = "architecture archtest arch_test /arch/"
	readsFiles        = "readdir ReadDir read_dir WalkDir filepath.Walk os.walk rglob( glob( Glob( globSync ls-files " +
		"readFileSync readFile( ReadFile( read_text( read_to_string include_str! Files.walk EnumerateFiles GetFiles( " +
		"Finder::create packages.Load"
	findsRoot = "import.meta.url import.meta.dir __dirname __file__ __DIR__ CARGO_MANIFEST_DIR runtime.Caller " +
		"process.cwd() repoRoot REPO_ROOT repo_root repositoryRoot \"../.."
	makesFiles = "mkdtemp MkdirTemp TempDir tempdir tmp_path tmpdir TemporaryDirectory"
)

func holdsAny(text, signs string) bool {
	return slices.ContainsFunc(strings.Fields(signs), func(sign string) bool { return strings.Contains(text, sign) })
}

// readsTree reports whether a test's source shows that it inspects the repository.
func readsTree(text string) bool {
	return holdsAny(text, findsRoot) && !holdsAny(text, makesFiles) && holdsAny(text, readsFiles)
}

func isArchitectural(file, text string) bool {
	// Imports stand at the top.
	const head = 4000
	return holdsAny(text[:min(len(text), head)], architectureLibraries) || holdsAny(strings.ToLower(file), architecturePaths)
}
