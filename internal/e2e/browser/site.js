// A real server and a real Chromium for one file of tests.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before } from "node:test";

import { chromium } from "playwright-core";

import { startServer } from "../support/server.js";
import { patience } from "../support/wait.js";

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 360, height: 740 };

/** These keep Chromium from calling anything but the server under test. */
const QUIET = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
];

function findChromium() {
  if (process.env.TEST_CHROMIUM) return process.env.TEST_CHROMIUM;
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = (process.env.PATH ?? "").split(delimiter).flatMap((dir) => names.map((name) => join(dir, name)));
  return paths.find(existsSync) ?? assert.fail("Install Chromium, or set TEST_CHROMIUM to its path.");
}

/** Starts the server and the browser before a file's tests, and stops them afterwards. */
export function useSite(flags = []) {
  let browser;
  const site = {
    server: null,

    /**
     * Opens a path as a new visitor, with storage of their own. The test fails if
     * any of their tabs logs an error that `expectedErrors` does not match.
     */
    async visit(t, path, { expectedErrors, ...options } = {}) {
      const context = await browser.newContext({
        baseURL: site.server.url,
        viewport: DESKTOP,
        reducedMotion: "reduce",
        ...options,
      });
      context.setDefaultTimeout(patience);
      const errors = [];
      context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      context.on("weberror", (error) => errors.push(error.error().stack));
      t.after(async () => {
        await context.close();
        assert.deepEqual(
          errors.filter((text) => !expectedErrors?.test(text)),
          [],
        );
      });
      const page = await context.newPage();
      await page.goto(path);
      return page;
    },

    /** Returns a way to call the API directly, as the player whom a page holds. */
    async callerOf(page) {
      const { accessToken } = await sessionOf(page);
      return (query, variables) => site.server.call(query, variables, accessToken);
    },

    /** Makes a player who has no browser, and returns their way to call the API. */
    async guest(displayName) {
      const { signInAsGuest } = await site.server.call(
        "mutation($displayName: String) { signInAsGuest(displayName: $displayName) { accessToken } }",
        { displayName },
      );
      return (query, variables) => site.server.call(query, variables, signInAsGuest.accessToken);
    },
  };

  before(async () => {
    site.server = await startServer(flags);
    browser = await chromium.launch({ executablePath: findChromium(), args: QUIET });
  });
  after(async () => {
    await browser?.close();
    await site.server?.close();
  });
  return site;
}

export function sessionOf(page) {
  return page.evaluate(() => JSON.parse(localStorage.getItem("mastermind.session")));
}
