// Runs `npm test`: builds the server once, then runs every test file under
// internal/e2e. `npm test -- schema` runs those whose path contains "schema".

import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";

import { binary, root } from "./binary.js";

const args = process.argv.slice(2);
const options = args.filter((arg) => arg.startsWith("--"));
const filters = args.filter((arg) => !arg.startsWith("--"));

const files = readdirSync(join(root, "internal/e2e"), { recursive: true, encoding: "utf8" })
  .map((name) => join("internal/e2e", name))
  .filter((path) => path.endsWith(".test.js"))
  .filter((path) => filters.length === 0 || filters.some((filter) => path.includes(filter)))
  .sort();
if (files.length === 0) {
  console.error(`No test file matches ${filters.join(" or ")}.`);
  process.exit(2);
}

/**
 * @param {string[]} paths
 * @param {number} concurrency
 */
function passes(paths, concurrency) {
  if (paths.length === 0) return true;
  const flags = [
    "--test",
    "--test-reporter=spec",
    `--test-concurrency=${concurrency}`,
    "--test-timeout=600000",
    "--test-force-exit", // A failed test can leave a client that reconnects for ever.
  ];
  return spawnSync(process.execPath, [...flags, ...options, ...paths], { cwd: root, stdio: "inherit" }).status === 0;
}

binary();
// One Chromium keeps two cores busy.
const inBrowser = files.filter((path) => path.startsWith("internal/e2e/browser/"));
const others = files.filter((path) => !inBrowser.includes(path));
if ([passes(others, 2), passes(inBrowser, 1)].includes(false)) {
  console.error("Some tests failed.");
  process.exitCode = 1;
}
