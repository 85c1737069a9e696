// @ts-check
// The page is complete without this script, which adds the filters and the theme switch.
"use strict";

const filters = /** @type {HTMLFormElement} */ (document.getElementById("filters"));
const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const recordChoice = /** @type {HTMLSelectElement} */ (document.getElementById("record"));
const kindChoice = /** @type {HTMLSelectElement} */ (document.getElementById("kind"));
const shown = /** @type {HTMLOutputElement} */ (document.getElementById("shown"));
const none = /** @type {HTMLElement} */ (document.getElementById("none"));
const theme = /** @type {HTMLButtonElement} */ (document.getElementById("theme"));
const findingFilters = /** @type {HTMLFormElement} */ (document.getElementById("finding-filters"));
const findingSearch = /** @type {HTMLInputElement} */ (document.getElementById("finding-search"));
const ruleChoice = /** @type {HTMLSelectElement} */ (document.getElementById("rule"));
const findingsShown = /** @type {HTMLOutputElement} */ (document.getElementById("findings-shown"));
const noFinding = /** @type {HTMLElement} */ (document.getElementById("no-finding"));
const moreFindings = /** @type {HTMLDetailsElement | null} */ (document.getElementById("more-findings"));

/**
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
function all(parent, selector) {
  return /** @type {HTMLElement[]} */ (Array.from(parent.querySelectorAll(selector)));
}

const records = all(document, ".record").map((element) => {
  const head = all(element, ".record-head")[0].textContent;
  const claims = all(element, ".claim").map((claim) => ({ element: claim, text: `${head} ${claim.textContent}`.toLowerCase() }));
  return { element, claims };
});

/** @returns {void} */
function applyFilters() {
  const words = search.value.toLowerCase().split(/\s+/);
  const verdicts = new FormData(filters).getAll("verdict");
  let matching = 0;
  let total = 0;
  for (const record of records) {
    const chosen = recordChoice.value === "" || recordChoice.value === record.element.id;
    const before = matching;
    for (const { element, text } of record.claims) {
      const matches = chosen &&
        (verdicts.length === 0 || verdicts.includes(element.dataset.verdict ?? "")) &&
        (kindChoice.value === "" || kindChoice.value === element.dataset.kind) &&
        words.every((word) => text.includes(word));
      element.hidden = !matches;
      matching += Number(matches);
      total++;
    }
    record.element.hidden = matching === before;
  }
  shown.value = `${matching} of ${total} shown`;
  none.hidden = matching > 0;
}

const findings = all(document, ".finding").map((element) => ({ element, text: `${element.textContent}`.toLowerCase() }));

/** @returns {void} */
function applyFindingFilters() {
  const words = findingSearch.value.toLowerCase().split(/\s+/);
  const severities = new FormData(findingFilters).getAll("severity");
  let matching = 0;
  for (const { element, text } of findings) {
    const matches = (severities.length === 0 || severities.includes(element.dataset.severity ?? "")) &&
      (ruleChoice.value === "" || ruleChoice.value === element.dataset.rule) &&
      words.every((word) => text.includes(word));
    element.hidden = !matches;
    matching += Number(matches);
  }
  // While a filter is on, no match may be folded away.
  if (moreFindings) {
    const filtering = severities.length > 0 || ruleChoice.value !== "" || words.join("") !== "";
    moreFindings.open = filtering;
    all(moreFindings, "summary")[0].hidden = filtering;
  }
  findingsShown.value = `${matching} of ${findings.length} match`;
  noFinding.hidden = matching > 0 || findings.length === 0;
}

/**
 * Clears the filters, so that a link's target is in view when the browser follows it.
 * @param {string} record the anchor of the only record to show, or "" for all
 * @returns {void}
 */
function showOnly(record) {
  filters.reset();
  recordChoice.value = record;
  applyFilters();
}

/**
 * @param {boolean} dark
 * @returns {void}
 */
function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  theme.setAttribute("aria-pressed", String(dark));
}

/**
 * @param {HTMLFormElement} form
 * @param {() => void} apply
 * @returns {void}
 */
function filterBy(form, apply) {
  form.addEventListener("input", apply);
  form.addEventListener("submit", (event) => event.preventDefault());
  // The fields keep their values until the reset event is over.
  form.addEventListener("reset", () => setTimeout(apply));
  apply();
}

filterBy(filters, applyFilters);
filterBy(findingFilters, applyFindingFilters);
for (const link of all(document, "a[data-record], a[data-claim]")) {
  link.addEventListener("click", () => showOnly(link.dataset.record ?? ""));
}
document.addEventListener("keydown", (event) => {
  const typing = event.target === search || event.target === findingSearch;
  if (event.key === "/" && !typing && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    search.focus();
  }
});
theme.addEventListener("click", () => setTheme(theme.getAttribute("aria-pressed") !== "true"));

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.addEventListener("change", () => setTheme(prefersDark.matches));
setTheme(prefersDark.matches);
theme.hidden = false;
filters.hidden = records.length === 0;
findingFilters.hidden = findings.length < 2;
