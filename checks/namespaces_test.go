package checks

import (
	"fmt"
	"strings"
	"testing"
)

var (
	jvmTree = textTree{
		"app/src/main/java/shop/core/Order.java": "package shop.core;\nimport shop.ui.View;\nimport java.util.*;\n" +
			"class Order {\n  Date made;\n  shop.db.Store store;\n  Price price;\n}\n",
		"app/src/main/java/shop/core/Price.java": "package shop.core;\nimport static shop.ui.ThemeKt.colour;\nclass Price {}\n",
		"app/src/main/java/shop/core/till.kt":    "package shop.core\nimport shop.ui.*\nimport shop.db.Gone\nval a = colour()\n",
		"app/src/main/java/shop/core/z.kt":       "package shop.core\nimport shop.ui.size\n",
		"app/src/main/java/shop/core/Total.java": "package shop.core;\nclass Total {}\n",
		"screens/View.java":                      "/* Licence */ package shop.ui;\npublic class View {}\n",
		"screens/Theme.kt": "@file:Suppress(\"a\")\npackage shop.ui\n" +
			"fun colour() = 1\nval View.size get() = 1\n",
		"db/Store.kt":               "package shop.db\nimport org.jooq.DSL\nclass Store\n",
		"db/src/test/ViewTest.java": "package shop.ui;\nclass ViewTest {}\n",
	}
	dotnetTree = textTree{
		"src/Core/Core.csproj": "<Project />",
		"src/Core/Usings.cs":   "global using Shop.Mail;\n",
		"src/Core/Orders/Order.cs": "using Microsoft.Extensions.DependencyInjection;\nusing Shop.Data;\nnamespace Shop.Core;\n" +
			"class Order {\n  Store store;\n  Sender sender;\n  Ui.View view;\n  void Run() => File.Delete(Customer.Name);\n}\n",
		"src/Core/Orders/Total.cs": "namespace Shop.Core;\nclass Total {}\n",
		"src/Data/Store.cs":        "namespace Shop { namespace Data { class Store {} } }\n",
		"src/Data/Cache.cs":        "namespace Shop.Data;\nclass Cache {}\n",
		"src/Host/Wiring.cs":       "namespace Microsoft.Extensions.DependencyInjection;\nclass Wiring {}\n",
		"src/Mail/Sender.cs":       "namespace Shop.Mail\n{\n  class Sender {}\n}\n",
		"src/Ui/View.cs":           "namespace Shop.Ui;\nclass View {}\n",
	}
	composerTree = textTree{
		"composer.json": `{"autoload": {"psr-4": {"Shop\\": ["src/"]}}}`,
		"composer.lock": `{"packages": [{"name": "symfony/console", "autoload": {"psr-4": {"Symfony\\Component\\Console\\": ""}}}]}`,
		"src/Core/Order.php": "<?php\nnamespace Shop\\Core;\nuse Shop\\Ui\\{View};\nuse Symfony\\Component\\Console\\Command;\n" +
			"use Shop\\Data;\nrequire __DIR__ . '/../../legacy/setup.php';\nnew \\Shop\\Mail\\Sender();\nData\\Store::open();\n" +
			"new Price();\nnew \\OldCart();\n",
		"src/Core/Price.php":  "<?php\nnamespace Shop\\Core;\nclass Price {}\n",
		"src/Core/Total.php":  "<?php\nnamespace Shop\\Core;\nclass Total {}\n",
		"src/Ui/View.php":     "<?php\nnamespace Shop\\Ui;\nclass View {}\n",
		"src/Data/Store.php":  "<?php\nnamespace Shop\\Data;\nclass Store {}\n",
		"src/Mail/Sender.php": "<?php\nnamespace Shop\\Mail;\nclass Sender {}\n",
		"legacy/setup.php":    "<?php\n",
		"legacy/cart.php":     "<?php\nclass OldCart {}\n",
	}
)

func TestImportsOfClassesResolve(t *testing.T) {
	const java, orders, php = "app/src/main/java/shop/core", "src/Core/Orders", "src/Core"
	for _, c := range []struct {
		tree               textTree
		files, entry, want string
	}{
		{jvmTree, java, "shop.ui", "Order.java:2 Price.java:2 till.kt:2 z.kt:2"},
		{jvmTree, java, "screens", "Order.java:2 Price.java:2 till.kt:2 z.kt:2"},
		{jvmTree, java, "screens/Theme.kt", "Price.java:2 till.kt:4 z.kt:2"},
		{jvmTree, java, "db", "Order.java:6 till.kt:3"},
		{jvmTree, java, "shop.core.Price", "Order.java:7"},
		{jvmTree, java, "java.util.Date", "Order.java:5"},
		{jvmTree, java, "java.util.*", "Order.java:3"},
		{jvmTree, java, "java.lang", ""},
		{jvmTree, java, "db/src/test", ""},
		{dotnetTree, orders, "src/Data", "Order.cs:2"},
		{dotnetTree, orders, "Shop.Data", "Order.cs:2"},
		{dotnetTree, orders, "src/Data/Store.cs", "Order.cs:5"},
		{dotnetTree, orders, "src/Data/Cache.cs", ""},
		{dotnetTree, orders, "Shop.Mail", "Order.cs:6"},
		{dotnetTree, orders, "src/Ui", "Order.cs:7"},
		{dotnetTree, orders, "System.IO.File", "Order.cs:8"},
		{dotnetTree, orders, "src/Host", ""},
		{composerTree, php, "src/Ui", "Order.php:3"},
		{composerTree, php, `Shop\Ui`, "Order.php:3"},
		{composerTree, php, `\Shop\Mail\*`, "Order.php:7"},
		{composerTree, php, "symfony/console", "Order.php:4"},
		{composerTree, php, "src/Data", "Order.php:5"},
		{composerTree, php, `Shop\Data\Store`, "Order.php:8"},
		{composerTree, php, "src/Core/Price.php", "Order.php:9"},
		{composerTree, php, "legacy", "Order.php:6 Order.php:10"},
	} {
		spec := Spec{Kind: Forbid, Files: []string{c.files}, Imports: []string{c.entry}}
		result := runOnTexts(t, spec, c.tree)
		var places []string
		for _, v := range result.Violations {
			places = append(places, fmt.Sprintf("%s:%d", strings.TrimPrefix(v.Path, c.files+"/"), v.Line))
		}
		if got := strings.Join(places, " "); got != c.want || result.Outcome == NoAnswer {
			t.Errorf("%s: got %q, want %q %s\n%s", c.entry, got, c.want, result.Reason, violationLines(result))
		}
		if proof := ProveStatic(t.Context(), c.tree, overAllFiles(spec), 1); c.want != "" && proof.Outcome != Proved {
			t.Errorf("%s: %+v", c.entry, proof)
		}
	}
}
