import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { root } from "../support/binary.js";

test("the code in docs/clients.md is the code in setup/, and nothing else", () => {
  const page = readFileSync(join(root, "docs/clients.md"), "utf8");
  const blocks = [...page.matchAll(/^```(?:js|yaml)\n(?:(?:\/\/|#) (\S+)\n)?(.*?)^```$/gms)];
  const dir = join(import.meta.dirname, "setup");
  assert.deepEqual(
    blocks.map(([, name]) => name).sort(),
    readdirSync(dir).sort(),
    "Each block opens with its file's name.",
  );
  for (const [, name, code] of blocks) assert.equal(code, readFileSync(join(dir, name), "utf8"));
});
