// Uses the HTML report as a reader would, by keyboard and by mouse. html_test.go runs this.
const assert = require("node:assert/strict");
const path = require("node:path");
const { pathToFileURL } = require("node:url");

const [playwright, executablePath, folder] = process.argv.slice(2);

async function clickThrough(browser) {
  const page = await browser.newPage({ colorScheme: "light" });
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push("a dialog opened") && dialog.dismiss());
  page.on("request", (request) => request.isNavigationRequest() || faults.push(`fetched ${request.url()}`));
  const open = (name) => page.goto(pathToFileURL(path.join(folder, name)).href);
  const expectShown = async (n) => {
    await page.getByText(`${n} of 7 shown`).waitFor();
    assert.equal(await page.locator(".claim:visible").count(), n);
  };
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);

  await open("sample.html");
  await expectShown(7);

  await page.keyboard.press("/");
  await page.keyboard.type("EXPIRY.test");
  await expectShown(2);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.type("b");
  await expectShown(1);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expectShown(7);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  await expectShown(1);
  assert.match(await page.locator(".claim:visible").innerText(), /always killed/);

  await page.locator(".bars").getByText("Session tokens").click();
  await expectShown(4);
  await page.getByRole("searchbox", { name: "Search claims" }).fill("no such words");
  await page.getByText("No claims to show.").waitFor();
  await page.getByText("show the claim").first().click();
  await expectShown(7);
  assert.match(await page.locator(".claim:target").innerText(), /Every token expires/);

  const findings = page.getByRole("search", { name: "Findings" });
  const expectFindings = async (n, visible = n) => {
    await page.getByText(`${n} of 5 match`).waitFor();
    assert.equal(await page.locator(".finding:visible").count(), visible);
  };
  await expectFindings(5, 3);
  await findings.getByLabel("Rule").selectOption("unpinned-claim");
  await expectFindings(2);
  await findings.getByRole("searchbox").pressSequentially("adr/0002 :14");
  await expectFindings(1);
  await findings.getByRole("searchbox").fill("no such words");
  await page.getByText("No finding matches.").waitFor();
  await findings.getByRole("button", { name: "Clear" }).click();
  await expectFindings(5, 3);
  await findings.getByRole("checkbox").check();
  await expectFindings(5);

  await page.getByText("Output", { exact: true }).press("Enter");
  assert.ok(await page.getByText("expected 0 survivors").isVisible());

  const light = await background();
  await page.getByRole("button", { name: "Dark" }).press("Enter");
  assert.notEqual(await background(), light);

  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 360, height: 700 });
  await open("hostile.html");
  assert.notEqual(await background(), light);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "the page scrolls sideways");
  assert.match(await page.locator(".sentence").first().innerText(), /<script>alert\(1\)<\/script>/);
  assert.deepEqual(faults, []);
}

(async () => {
  const browser = await require(playwright).chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  try {
    await clickThrough(browser);
  } finally {
    await browser.close();
  }
})();
