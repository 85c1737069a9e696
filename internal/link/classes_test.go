package link_test

import (
	"testing"

	"adrcheck/internal/link"
	"adrcheck/parse"
)

func TestWhichMissingNamesAreDeadTests(t *testing.T) {
	tree := memTree{
		"tests/LedgerTest.php":            "<?php\nuse Vendor\\SharedRulesTest;\nclass LedgerTest { function testSums() {} }",
		"Shop.Tests/BasketTests.cs":       "class BasketTests {}\nclass CouponTests {}",
		"Shop.BillingTests/Helper.cs":     "",
		"Shop/Doubles.cs":                 "class TestDoubleNotConfiguredException {}",
		"pkg/read/src/tests/test_read.py": "def test_export_keeps_the_order_of_rows(): pass",
	}
	const live, dead, forgotten = "live", "dead", "forgotten"
	for text, want := range map[string]string{
		"See `LedgerTest`.":                                     live,
		"See `App\\Tests\\LedgerTest::testSums`.":               live,
		"See `CouponTests`.":                                    live,
		"See `InvoiceFreezeTest`.":                              dead,
		"See `LedgerTest::testGone`.":                           dead,
		"It holds. Pinned by `SmokeTest`.":                      dead,
		"We delete `InvoiceFreezeTest`.":                        forgotten,
		"It throws `TestDoubleNotConfiguredException`.":         forgotten,
		"See the `test_export_keeps_the_order` tests.":          forgotten,
		"See `test_export_drops_the_header`.":                   dead,
		"See `read/tests/test_read.py`.":                        forgotten,
		"See `pkg/tests/test_read.py`.":                         dead,
		"See [it](../pkg/read/src/tests/test_read.py).":         live,
		"Write these tests:\n\n- `InvoiceFreezeTest`":           forgotten,
		"- `InvoiceFreezeTest`: the freeze (to be added)":       forgotten,
		"## Context\n\nThe only caller is `InvoiceFreezeTest`.": forgotten,
		"It holds. Pinned by `test_read`.":                      live,
		"Slices use `WebMvcTest`.":                              forgotten,
		"See `SharedRulesTest`.":                                forgotten,
		"See `Shop.BillingTests`.":                              forgotten,
	} {
		record, err := parse.Parse(recordPath, []byte(opening+text))
		if err != nil {
			t.Fatal(err)
		}
		got := forgotten
		for _, c := range link.Link(tree, []*parse.Record{record}, link.Options{}).Records[0].Citations {
			if c.Exists {
				got = live
			} else if c.Present {
				got = dead
			}
		}
		if got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
}
