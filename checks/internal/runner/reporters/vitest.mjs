// A Vitest reporter that appends one JSON line for each result to the file in ADRCHECK_EVENTS.
// Vitest's own JSON report shows an expected failure as a pass and a failed hook as a skip.
import { appendFileSync } from "node:fs";

/**
 * @typedef {{message?: string, stack?: string, diff?: string, VITEST_TEST_PATH?: string}} Failure
 * @typedef {{name: string, mode: string, fails?: boolean, tasks?: Task[], filepath?: string,
 *   result?: {state: string, note?: string, errors?: Failure[]}}} Task
 */

/** @type {(event: object) => void} */
const emit = (event) => appendFileSync(String(process.env.ADRCHECK_EVENTS), JSON.stringify(event) + "\n");

/** @type {(errors: readonly Failure[]) => string} */
const describe = (errors) => errors.map((e) => [e.stack || e.message, e.diff].filter(Boolean).join("\n")).join("\n");

/** @type {(task: Task) => string} */
function statusOf({ mode, fails, result }) {
  if (mode === "todo") return "todo";
  if (mode === "skip" || result?.state === "skip") return "skipped";
  if (fails) return "expected-failure";
  return { pass: "passed", fail: "failed" }[result?.state ?? ""] ?? "cancelled";
}

/** @type {(file: string | undefined, task: Task, path: string[]) => void} */
function walk(file, task, path) {
  const output = describe(task.result?.errors ?? []);
  if (!task.tasks) {
    emit({ file, path, status: statusOf(task), note: task.result?.note, output });
    return;
  }
  if (output && !/No test (suite )?found in/.test(output)) {
    const loaded = path.length > 0 || task.tasks.length > 0;
    emit({ file, path, suite: true, status: loaded ? "hook-failed" : "load-failed", output });
  }
  for (const child of task.tasks) walk(file, child, [...path, child.name]);
}

export default class Reporter {
  /** @type {Set<Task | Failure>} */
  seen = new Set();

  /** @param {{config: {snapshotOptions: {updateSnapshot: string}}}} vitest */
  onInit(vitest) {
    // Outside CI a missing snapshot would be written into the repository, and would pass.
    vitest.config.snapshotOptions.updateSnapshot = "none";
  }

  /** @param {{task: Task}} module */
  onTestModuleEnd(module) {
    this.report([module.task], []);
  }

  /** @type {(modules: readonly {task: Task}[], errors: readonly Failure[]) => void} */
  onTestRunEnd(modules, errors) {
    this.onFinished(modules.map((module) => module.task), errors);
  }

  /**
   * Before version 3, Vitest calls only this.
   * @type {(files?: Task[], errors?: readonly Failure[]) => void}
   */
  onFinished(files = [], errors = []) {
    this.report(files, errors);
    emit({ status: "run-done" });
  }

  /** @type {(files: Task[], errors: readonly Failure[]) => void} */
  report(files, errors) {
    for (const file of files.filter((f) => !this.seen.has(f))) {
      this.seen.add(file);
      walk(file.filepath, file, []);
      emit({ file: file.filepath, status: "file-done" });
    }
    for (const error of errors.filter((e) => !this.seen.has(e))) {
      this.seen.add(error);
      emit({ file: error.VITEST_TEST_PATH, status: "unhandled", output: describe([error]) });
    }
  }
}
