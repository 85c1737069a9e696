package link_test

import (
	"testing"

	"adrcheck/internal/link"
)

func TestInheritedTests(t *testing.T) {
	tree := memTree{
		"t/DiskTest.java":   "class DiskTest extends Stores<Disk> { Helper helper; }",
		"t/Stores.java":     "abstract class Stores<T> implements Contract {}",
		"t/Contract.java":   "interface Contract extends Stores { @Test default void roundTrips() {} }",
		"t/Helper.java":     "class Helper { void assists() {} }",
		"t/ShopTest.java":   "class ShopTest { @ArchTest static ArchTests house = ArchTests.in(HouseRules.class); }",
		"t/HouseRules.java": "class HouseRules { @ArchTest static ArchRule noConsole = null; }",
		"t/CartTest.php":    "<?php\nclass CartTest extends TestCase {\n  use Sums;\n}",
		"t/Sums.php":        "<?php\ntrait Sums { function testSums() {} function test_adds_up() {} }",
		"t/QueueTests.cs":   "public class QueueTests : Bounded {}",
		"t/Bounded.cs":      "public abstract class Bounded { [Fact] public void Refuses() {} }",
	}
	for ref, want := range map[string]string{
		"DiskTest#roundTrips":         "test t/DiskTest.java::roundTrips",
		"t/DiskTest.java::roundTrips": "test t/DiskTest.java::roundTrips",
		"ShopTest#noConsole":          "test t/ShopTest.java::noConsole",
		"t/ShopTest.java::noConsole":  "test t/ShopTest.java::noConsole",
		"CartTest::testSums":          "test t/CartTest.php::testSums",
		"CartTest::test_adds_up":      "test t/CartTest.php::test_adds_up",
		"CartTest::test_gone":         "dead test",
		"QueueTests.Refuses":          "test t/QueueTests.cs::Refuses",
		"DiskTest#assists":            "dead test",
		"ShopTest#roundTrips":         "dead test",
	} {
		records := memTree{recordPath: opening + bounded + " Pinned by `" + ref + "`."}
		expect(t, ref, show(linkRecords(t, tree, records, link.Options{}).Claims[0].Pins[0].Target), want)
	}
}
