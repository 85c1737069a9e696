package checks_test

import (
	"os"
	"slices"
	"testing"

	"adrcheck/checks"
)

const passes, fails, silent = checks.Pass, checks.Fail, checks.NoAnswer

func expectFromReports(t *testing.T, tool, reports string, wants ...wantTest) {
	t.Helper()
	archive, err := os.ReadFile("testdata/reports/" + tool + ".txtar")
	if err != nil {
		t.Fatal(err)
	}
	e := executorFor(t, string(archive))
	e.JUnit = []string{"reports/" + reports}
	expectTests(t, e, checks.Spec{}, wants...)
}

func TestSurefireReports(t *testing.T) {
	both := []wantTest{
		{"CartTest.java::adds", passes, ""},
		{"CartTest.java::shop.CartTest#adds()", passes, ""},
		{"CartTest.java::keepsOrder", passes, ""},
		{"CartTest.java::rounds", fails, "expected: <1>"},
		{"CartTest.java::crashes", fails, "no cart"},
		{"CartTest.java::exports", silent, "skipped (slow)"},
		{"CartTest.java::syncs", silent, "skipped"},
		{"CartTest.java::bounded", passes, ""},
		{"CartTest.java::bounded(int)", passes, ""},
		{"CartTest.java::odd", fails, "[2]"},
		{"CartTest.java::odd(int)[1]", passes, ""},
		{"CartTest.java::odd{int}[1]", passes, ""},
		{"CartTest.java::repeats", passes, ""},
		{"CartTest.java::generated", passes, ""},
		{"PoolTest.java", fails, "accepted it"},
		{"PoolTest.java::drains", passes, ""},
		{"PoolTest.java::PoolTest$WhenEmpty", passes, ""},
		{"PoolTest.java::WhenFull.refuses", fails, "accepted it"},
		{"LeakTest.java::closes", silent, "a handle leaked"},
		{"LeakTest.java", silent, "tear-down"},
		{"LockTest.java::releases", fails, "still locked"},
		{"ServerTest.java::answers", silent, "missing"},
		{"ServerTest.java", silent, "no port"},
		{"DiskStoreTest.java::roundTrips", passes, ""},
		{"StoreContract.java::roundTrips", passes, ""},
		{"ShopArchTest.java::core_ignores_web", passes, ""},
		{"ShopArchTest.java::noJoda", passes, ""},
		{"ShopArchTest.java::noConsole", fails, "standard streams"},
		{"ShopArchTest.java::allFinal", silent, "skipped"},
		{"ShopArchTest.java", fails, "noConsole"},
		{"HouseRules.java::noJoda", passes, ""},
		{"HouseRules.java::noConsole", fails, "standard streams"},
	}
	flaky := wantTest{"FlakyTest.java::settles", passes, ""}
	expectFromReports(t, "surefire", "3/*.xml", append(slices.Clone(both), flaky)...)
	flaky.outcome = fails
	expectFromReports(t, "surefire", "2/*.xml", append(slices.Clone(both), flaky)...)
	expectFromReports(t, "surefire", "*/*.xml", append(both, flaky)...)
}

func TestPHPUnitReports(t *testing.T) {
	expectFromReports(t, "phpunit", "*.xml", []wantTest{
		{"PriceTest.php::test_rounds_down", passes, ""},
		{`PriceTest.php::Shop\Tests\PriceTest::test_rounds_down`, passes, ""},
		{"PriceTest.php::testAddsTax", fails, "identical"},
		{"PriceTest.php::testConverts", silent, "skipped"},
		{"PriceTest.php::testRefunds", silent, "skipped"},
		{"PriceTest.php::testAssertsNothing", silent, "risky"},
		{"PriceTest.php::testBounded", passes, ""},
		{"PriceTest.php::testOdd", fails, "big (2.5)"},
		{"PriceTest.php::testOdd with data set #0", passes, ""},
		{"LeakTest.php::testCloses", silent, "a handle leaked"},
		{"LockTest.php::testReleases", fails, "still locked"},
		{"DiskStoreTest.php::testRoundTrips", passes, ""},
		{"StoreContract.php::testRoundTrips", passes, ""},
	}...)
}

func TestRSpecReports(t *testing.T) {
	expectFromReports(t, "rspec", "*.xml", []wantTest{
		{"pool_spec.rb::drains", passes, ""},
		{"pool_spec.rb::Pool drains", passes, ""},
		{"pool_spec.rb::grows", fails, "expected: 2"},
		{"pool_spec.rb::shrinks", silent, "skipped"},
		{"pool_spec.rb::heals", silent, "skipped"},
		{"pool_spec.rb::drains twice", silent, "skipped"},
		{"pool_spec.rb::never drains twice", passes, ""},
		{"pool_spec.rb::twice", silent, "missing"},
		{"pool_spec.rb::holds 2 items", passes, ""},
		{"pool_spec.rb::round-trips", passes, ""},
		{"pool_spec.rb::#push > when full", passes, ""},
		{"pool_spec.rb::refuses a write", passes, ""},
		{"lock_spec.rb::releases", fails, "still locked"},
	}...)
}

func TestPlaywrightReports(t *testing.T) {
	expectFromReports(t, "playwright", "*.xml", []wantTest{
		{"login.spec.js::locks out", passes, ""},
		{"login.spec.js::login › locks out", passes, ""},
		{"login.spec.js::login > greets admin", passes, ""},
		{"login.spec.js::remembers", fails, "toBe"},
		{"login.spec.js::fits the screen", fails, "phone"},
		{"login.spec.js::hovers", silent, "passed in another"},
		{"login.spec.js::resets", silent, "skipped"},
		{"login.spec.js::expires", silent, "expected to fail"},
		{"login.spec.js::settles", passes, ""},
		{"leak.spec.js::opens", silent, "tear-down"},
		{"leak.spec.js::closes", silent, "a handle leaked"},
	}...)
}

func TestNextestReports(t *testing.T) {
	expectFromReports(t, "nextest", "*.xml", []wantTest{
		{"store/src/lib.rs::opens", passes, ""},
		{"wire/src/lib.rs::opens", fails, "refused"},
		{"store/tests/upgrade.rs::opens", silent, "missing"},
		{"store/tests/upgrade.rs", passes, ""},
		{"store/src/lib.rs::grows", fails, "assertion"},
		{"store/src/lib.rs::round_trips", silent, "missing"},
		{"wire/src/lib.rs::round_trips", passes, ""},
		{"store/src/lib.rs::bounded", passes, ""},
		{"store/src/lib.rs::closes", fails, "a handle leaked"},
		{"store/src/lib.rs::settles", passes, ""},
	}...)
}

func TestGotestsumReports(t *testing.T) {
	expectFromReports(t, "gotestsum", "*.xml", []wantTest{
		{"TestAdds", passes, ""},
		{"TestRounds", fails, "off by one"},
		{"TestExports", silent, "skipped (slow)"},
		{"TestSizes", fails, "too big"},
		{"TestSizes/small cart", passes, ""},
		{"TestSettles", passes, ""},
		{"cart_test.go::TestCloses", fails, "a handle leaked"},
		{"leak_test.go::TestCloses", silent, "outside any test"},
	}...)
}

func TestWrittenReports(t *testing.T) {
	expectFromReports(t, "written", "*.xml", []wantTest{
		{"same.test.js::in both jobs", passes, ""},
		{"same.test.js::in one job", fails, "on macOS"},
		{"same.test.js::has a namesake", silent, "matches 2 cases"},
		{"same.test.js::hangs", silent, "expected to fail"},
		{"vite.test.js::closes", silent, "tear-down"},
		{"vite.test.js::apart", passes, ""},
		{"mocha.test.js::unlocks", silent, "tear-down"},
		{"jest.test.js::flushes", silent, "tear-down"},
		{"OwnErrorTest.kt::runs", silent, "the fork died"},
		{"CountedTest.kt::runs", silent, "counts and does not show"},
		{"LayersTest.kt::no cycle exists", passes, ""},
		{"LayersTest.kt::keepsOrder", passes, ""},
		{"LayersTest.kt::keeps the order", passes, ""},
		{"LayersTest.kt", fails, "opened it"},
		{"PoolTests.cs::Drains", passes, ""},
		{"PoolTests.cs::Grows", silent, "missing"},
		{"queue_test.exs::drops the oldest", passes, ""},
		{"test_db.py::test_rolls_back", passes, ""},
		{"TestFlaky", fails, "once in two"},
		{"src/a/util.rs::trims", silent, "missing"},
		{"src/b/util.rs::trims", passes, ""},
	}...)
}

func TestATestCheckWithoutARunnerNeedsReports(t *testing.T) {
	expectTests(t, executorFor(t, "-- ATest.java --\n"), checks.Spec{}, wantTest{"ATest.java", silent, "--junit"})
}
