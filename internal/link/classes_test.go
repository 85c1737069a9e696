package link_test

import (
	"testing"

	"adrcheck/internal/link"
	"adrcheck/parse"
)

func TestTestClassesCountAsFilesDo(t *testing.T) {
	tree := memTree{
		"tests/LedgerTest.php":        "<?php\nuse Vendor\\SharedRulesTest;\nclass LedgerTest { function testSums() {} }",
		"Shop.Tests/BasketTests.cs":   "class BasketTests {}\nclass CouponTests {}",
		"Shop.BillingTests/Helper.cs": "",
	}
	const live, dead, forgotten = "live", "dead", "forgotten"
	for text, want := range map[string]string{
		"See `LedgerTest`.":                       live,
		"See `App\\Tests\\LedgerTest::testSums`.": live,
		"See `CouponTests`.":                      live,
		"See `InvoiceFreezeTest`.":                dead,
		"See `LedgerTest::testGone`.":             dead,
		"It holds. Pinned by `SmokeTest`.":        dead,
		"We delete `InvoiceFreezeTest`.":          forgotten,
		"Slices use `WebMvcTest`.":                forgotten,
		"See `SharedRulesTest`.":                  forgotten,
		"See `Shop.BillingTests`.":                forgotten,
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
