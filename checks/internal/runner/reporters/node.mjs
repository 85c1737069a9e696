// A node:test reporter that appends one JSON line for each result to the file in ADRCHECK_EVENTS.
import { appendFileSync } from "node:fs";

/**
 * @typedef {{failureType?: string, cause?: unknown, message?: string}} Failure
 * @typedef {{name: string, nesting: number, message?: string, skip?: string | boolean,
 *   todo?: string | boolean, expectFailure?: string | boolean,
 *   details?: {type?: string, error?: Failure}}} Data
 */

/** @type {(error?: Failure) => string} */
function describe(error) {
  const cause = /** @type {Error | undefined} */ (error?.cause ?? error);
  const [stack, message] = [String(cause?.stack ?? ""), String(cause?.message ?? cause ?? "")];
  return stack.includes(message) ? stack : `${message}\n${stack}`;
}

/** @type {(data: Data) => {status: string, note?: string, output?: string}} */
function outcome({ skip, todo, expectFailure, details }) {
  if (skip === "test name does not match pattern") return { status: "filtered" };
  if (skip !== undefined && skip !== false) return { status: "skipped", note: skip === true ? "" : skip };
  if (todo !== undefined && todo !== false) return { status: "todo" };
  if (expectFailure) return { status: "expected-failure" };
  const error = details?.error;
  // Failed subtests are reported by themselves.
  if (!error || error.failureType === "subtestsFailed") return { status: "passed" };
  const output = describe(error);
  if (error.failureType === "cancelledByParent") return { status: "cancelled", output };
  if (error.failureType === "hookFailed" || details?.type === "suite") return { status: "hook-failed", output };
  return { status: "failed", output };
}

/** @type {(event: object) => void} */
function write(event) {
  appendFileSync(String(process.env.ADRCHECK_EVENTS), JSON.stringify(event) + "\n");
}

/**
 * @param {AsyncIterable<{type: string, data: Data}>} events
 * @returns {AsyncGenerator<string>} what the tests print
 */
export default async function* report(events) {
  /** @type {string[]} */
  const titles = [];
  /** @type {Map<string, number>} how many tests of each title still owe a result */
  const owed = new Map();
  for await (const { type, data } of events) {
    if (type === "test:enqueue") {
      owed.set(data.name, (owed.get(data.name) ?? 0) + 1);
    } else if (type === "test:start") {
      titles[data.nesting] = data.name;
    } else if (type === "test:pass" || type === "test:fail") {
      const path = [...titles.slice(0, data.nesting), data.name];
      const event = { path, suite: data.details?.type === "suite", ...outcome(data) };
      owed.set(data.name, (owed.get(data.name) ?? 0) - 1);
      write(event);
    } else if (type === "test:stdout" || type === "test:stderr") {
      yield String(data.message);
    } else if (type === "test:diagnostic" && /^(Error|Warning)/.test(String(data.message))) {
      yield `${data.message}\n`;
    }
  }
  for (const [name, count] of owed) {
    if (count > 0) write({ path: [name], status: "unfinished" });
  }
}
