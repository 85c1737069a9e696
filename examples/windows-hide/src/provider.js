import { spawn, spawnSync } from "node:child_process";

/**
 * @typedef {import("node:child_process").ChildProcess} Child
 * @typedef {(program: string, args: string[], options: object) => unknown} Launcher
 * @typedef {{launch: Launcher, launchSync: Launcher, platform: string}} Host
 */

/** @type {Host} */
const system = {
  // adrcheck:allow hidden-windows launch-tests checks the options that callers pass
  launch: (program, args, options) => spawn(program, args, options),
  // adrcheck:allow hidden-windows launch-tests checks the options that callers pass
  launchSync: (program, args, options) => spawnSync(program, args, options),
  platform: process.platform,
};

/**
 * Starts and stops background commands. Tests pass in a host of their own, so the Windows paths
 * run on any system.
 * @param {Host} host
 */
export function createProvider({ launch, launchSync, platform } = system) {
  return {
    /** @type {(program: string, args: string[]) => Child} */
    start(program, args) {
      return spawn(program, args, { stdio: "pipe", windowsHide: true });
    },

    /** @type {(child: Child) => void} */
    stop(child) {
      if (platform !== "win32") return void child.kill("SIGTERM");
      launch("taskkill", ["/pid", String(child.pid), "/t"], { stdio: "ignore", windowsHide: true });
    },

    /**
     * For exit handlers, which cannot wait.
     * @type {(child: Child) => void}
     */
    stopNow(child) {
      if (platform !== "win32") return void child.kill("SIGKILL");
      launchSync("taskkill", ["/pid", String(child.pid), "/t", "/f"], { timeout: 5000, windowsHide: true });
    },
  };
}
