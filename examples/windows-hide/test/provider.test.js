import assert from "node:assert/strict";
import { test } from "node:test";

import { createProvider } from "../src/provider.js";

function onWindows() {
  const launches = [];
  const launch = (program, _args, options) => launches.push({ program, hidden: options.windowsHide });
  return { launches, provider: createProvider({ launch, launchSync: launch, platform: "win32" }) };
}

test("hides the taskkill window", () => {
  const { launches, provider } = onWindows();
  provider.stop({ pid: 7 });
  assert.deepEqual(launches, [{ program: "taskkill", hidden: true }]);
});

test("hides the taskkill window at exit", () => {
  const { launches, provider } = onWindows();
  provider.stopNow({ pid: 7 });
  assert.deepEqual(launches, [{ program: "taskkill", hidden: true }]);
});
