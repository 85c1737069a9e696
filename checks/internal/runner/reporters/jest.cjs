// A Jest reporter that appends one JSON line for each result to the file in ADRCHECK_EVENTS.
// Unlike Jest's own JSON report, it keeps the finished files when another one hangs.
const { appendFileSync } = require("node:fs");

/**
 * @typedef {{ancestorTitles: string[], title: string, status: string, failing?: boolean,
 *   failureMessages: string[]}} TestResult
 * @typedef {{testFilePath: string, testResults: TestResult[], failureMessage?: string,
 *   testExecError?: {message?: string, stack?: string}}} FileResult
 */

/** @type {(event: object) => void} */
const emit = (event) => appendFileSync(String(process.env.ADRCHECK_EVENTS), JSON.stringify(event) + "\n");

/** @type {(test: TestResult) => string} */
function statusOf({ status, failing, failureMessages }) {
  if (status !== "passed" && status !== "failed") return status === "todo" ? "todo" : "skipped";
  if (failing) return "expected-failure";
  const inHook = failureMessages.length > 0 && failureMessages.every((m) => /\b_callCircusHook\b| for a hook\b/.test(m));
  return inHook ? "hook-failed" : status;
}

module.exports = class Reporter {
  /** @type {(test: unknown, result: FileResult) => void} */
  onTestResult(_test, { testFilePath: file, testResults, testExecError, failureMessage }) {
    for (const test of testResults) {
      const path = [...test.ancestorTitles, test.title];
      emit({ file, path, status: statusOf(test), output: test.failureMessages.join("\n") });
    }
    if (testExecError && !/must contain at least one test/.test(String(testExecError.message))) {
      const output = testResults.length > 0 ? testExecError.stack : failureMessage;
      emit({ file, status: testResults.length > 0 ? "unhandled" : "load-failed", output });
    }
    emit({ file, status: "file-done" });
  }

  /** @type {() => void} */
  onRunComplete() {
    emit({ status: "run-done" });
  }
};
