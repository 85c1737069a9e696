package manifest

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
)

// Each dependency is written NAME:LINE, with a ? for one that only development needs.
var samples = []struct{ file, text, want string }{
	{"package.json", `{"name": "app",
"dependencies": {"ui": "npm:@corp/react@18", "zod": "^4"},
"devDependencies": {"vitest": "1"}}`, "app @corp/react:2 zod:2 vitest?:3"},
	{"package.json", `{}`, ""},
	{"composer.json", `{"name": "a/b", "require": {"php": "8", "psr/log": "3"},
"require-dev": {"x/unit": "1"}}`, "a/b psr/log:1 x/unit?:2"},
	{"pubspec.yaml", "name: app\ndependencies:\n  drift: any\ndev_dependencies:\n  lints: any\n", "app drift:3 lints?:5"},
	{"go.mod", "module m\nrequire (\n\ta.io/b/v2 v2.0.0\n\ta.io/c v1.0.0 // indirect\n)\n", "m a.io/b/v2:3"},
	{"crates/a/Cargo.toml", `[package]
name = "a"
[dependencies]
web = {package = "axum"}
db.workspace = true
[target.'cfg(unix)'.dev-dependencies.nix]
version = "1"`, "a axum:4 rusqlite:5 nix?:6"},
	{"pyproject.toml", `[project]
name = "app"
dependencies = ["Flask_Login>=1; python_version<'4'",
  "httpx[http2]"]
optional-dependencies = {test = ["pytest", "app[s3]"], s3 = ["boto3"]}
[dependency-groups]
lint = ["ruff", {include-group = "x"}]`, "app Flask_Login:3 httpx:4 pytest?:5 boto3:5 ruff?:7"},
	{"pyproject.toml", "[tool.poetry.dependencies]\npython = '3'\nrich = '1'\n", "rich:3"},
	{"requirements.txt", "# flask\n-r base.txt\nDjango==5 \\\n  --hash=x\n-e git+ssh://h/x#egg=tool\nsix # old\n./local\n", "Django:3 tool:5 six:6"},
	{"requirements/dev.txt", "black", "black?:1"},
	{"pom.xml", `<project><groupId>g</groupId><artifactId>app</artifactId>
<dependencyManagement><dependencies><dependency><artifactId>bom</artifactId></dependency></dependencies></dependencyManagement>
<dependencies><dependency><groupId>${project.groupId}</groupId>
<artifactId>core</artifactId></dependency>
<dependency><groupId>junit</groupId><artifactId>junit</artifactId><scope>test</scope></dependency></dependencies></project>`, "app g:core:4 junit:junit?:5"},
	{"src/Shop.Api.csproj", `<Project><ItemGroup><PackageReference Include="Dapper"/><Compile Include="a.cs"/></ItemGroup>
<ItemGroup><ProjectReference Include="..\Shop.Domain\Shop.Domain.csproj"/>
<PackageReference Include="StyleCop" PrivateAssets="All"/></ItemGroup></Project>`, "Shop.Api Dapper:1 Shop.Domain:2 StyleCop?:3"},
	{"Empty.csproj", `<Project Sdk="Microsoft.NET.Sdk" />`, "Empty"},
	{"core/build.gradle.kts", `dependencies {
  api(project(":spi:core")) // api("no:comment:1")
  implementation(platform("a.b:bom:1"))
  testImplementation(libs.bundles.unit)
  runtimeOnly group: 'g', name: 'n'
  compileOnly 'x:y:1', 'x:z:1'
  implementation(libs.ok.http)
  api(projects.core.uiCommon)
  api(Deps.json)
  minApi 21
}`, ":spi:core:2 a.b:bom:3 j:unit?:4 g:n:5 x:y:6 x:z:6 sq:okhttp:7 :core:ui-common:8 Deps.json:9"},
}

func open(file string) ([]byte, error) {
	text, found := map[string]string{
		"Cargo.toml":                "[workspace.dependencies]\ndb = {package = 'rusqlite'}",
		"gradle/libs.versions.toml": "[libraries]\nok-http = {module = 'sq:okhttp'}\njunit = 'j:unit:5'\n[bundles]\nunit = ['junit']",
	}[file]
	if !found {
		return nil, fs.ErrNotExist
	}
	return []byte(text), nil
}

func TestRead(t *testing.T) {
	for _, c := range samples {
		m, err := Read(c.file, []byte(c.text), open)
		got := m.Name
		for _, d := range m.Dependencies {
			got += fmt.Sprintf(" %s%s:%d", d.Name, map[bool]string{true: "?"}[d.Dev], 1+strings.Count(c.text[:d.Offset], "\n"))
		}
		if err != nil || strings.TrimSpace(got) != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.file, got, err, c.want)
		}
	}
}

func TestAddKeepsTheOthers(t *testing.T) {
	for _, c := range samples {
		before, _ := Read(c.file, []byte(c.text), open)
		after, err := Read(c.file, Add(c.file, []byte(c.text), "extra"), open)
		added := slices.ContainsFunc(after.Dependencies, func(d Dependency) bool { return d.Is("extra") && (!d.Dev || c.file == "requirements/dev.txt") })
		if err != nil || !added || len(after.Dependencies) != len(before.Dependencies)+1 {
			t.Errorf("%s: got %+v, %v", c.file, after, err)
		}
	}
}

func TestIs(t *testing.T) {
	for _, c := range []struct{ file, name, is, isNot string }{
		{"package.json", "@aws-sdk/client-s3", "@aws-sdk @aws-sdk/* *s3 **", "@aws client-s3 @aws-sdk/client_s3"},
		{"package.json", "react-dom", "react* React-DOM", "react"},
		{"Cargo.toml", "tower_http", "tower-http tower*", "tower"},
		{"requirements.txt", "Zope.Interface", "zope-interface zope_interface", "zope"},
		{"go.mod", "a.io/b/v2", "a.io/b a.io a.io/*", "a.io/bc b"},
		{"pom.xml", "org.spring.boot:web", "org.spring org.spring.boot:* web", "org.spr boot"},
		{"a.csproj", "Newtonsoft.Json", "newtonsoft.json Newtonsoft.*", "Newtonsoft"},
	} {
		d := Dependency{Name: c.name, format: formatOf(c.file)}
		for _, pattern := range strings.Fields(c.is + " " + c.isNot) {
			if want := slices.Contains(strings.Fields(c.is), pattern); d.Is(pattern) != want {
				t.Errorf("%s is %s: want %v", c.name, pattern, want)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for i, c := range samples {
		f.Add(uint(i), c.text)
	}
	f.Fuzz(func(t *testing.T, format uint, text string) {
		file := samples[format%uint(len(samples))].file
		m, _ := Read(file, Add(file, []byte(text), "x"), open)
		for _, d := range m.Dependencies {
			if d.Name == "" || d.Offset < 0 {
				t.Errorf("got %+v", d)
			}
		}
	})
}
