// Setting homework, doing it, and reading the class's table.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { waitFor } from "../support/wait.js";
import { button, choose, confirm, fillIn, guess, press, see, seeHeading } from "./actions.js";
import { audit } from "./audit.js";
import { CODE, play, seeRows, setCode } from "./challenges.js";
import { callerOf, classBar, newClass, newTeacher, signInWithSlip, visitAs } from "./groups.js";
import { PHONE, useSite } from "./site.js";

const site = useSite(["--fair-play=off"]);

/** Waits until the leader's table has one row for each pattern, in that order. Cells are joined with bars. */
async function seeMarks(page, patterns) {
  const read = () => page.locator(".marks tbody tr").evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent).join("|")));
  const fits = (rows) => rows.length === patterns.length && rows.every((row, i) => patterns[i].test(row));
  await waitFor("the table", async () => fits(await read())).catch(async () => assert.fail(`The table reads: ${await read()}`));
}

test("a pupil finds homework on any page, and the leader's table follows the class", async (t) => {
  const teacher = await newTeacher(site);
  const { id, pupils: [ada, bo, cy] } = await newClass(teacher, "7B", "Ada", "Bo", "Cy", "=Di");
  const pupil = await site.visit(t, "/class", { viewport: PHONE });
  await signInWithSlip(pupil, ada);
  await pupil.getByRole("link", { name: "Boggle" }).click();

  const leader = await visitAs(site, t, teacher, `/group/${id}`);
  await teacher.call('mutation { updateProfile(displayName: "Teacher of the seventh") { id } }');
  for (const name of ["Groups", "Teacher of the seventh"]) await leader.getByRole("banner").getByRole("link", { name }).waitFor();
  assert.ok((await leader.getByRole("banner").boundingBox()).height < 80, "the header keeps to one line");
  await press(leader, "Set homework");
  await choose(leader, "My own code");
  await leader.getByRole("group", { name: "Your code" }).pressSequentially(CODE.join(""));
  await fillIn(leader, { Title: "Week 1" });
  await button(leader, "Set the homework").dblclick();
  await seeMarks(leader, [/^=Di\|Not started/, /^Ada\|Not started/, /^Bo\|Not started/, /^Cy\|Not started/]);
  const challenge = { id: leader.url().split("/").pop() };

  await classBar(pupil).getByRole("link", { name: "Due Week 1" }).click();
  await seeHeading(pupil, "Homework for 7B");
  await audit(pupil, "homework-offer");
  await press(pupil, "Start");
  await play(await callerOf(site, bo), challenge, CODE);
  await play(await callerOf(site, cy), challenge);
  for (const code of [[0, 1, 2, 3], [0, 1, 2, 3], CODE]) await guess(pupil, code);
  await seeRows(pupil, [/^1Bo1 guess/, /^2Adayou3 guesses/, /^CyStill playing/]);
  await classBar(pupil).getByRole("link").waitFor({ state: "detached" });
  await audit(pupil, "homework-done");

  await choose(leader, "By result");
  await seeMarks(leader, [/^Bo: replay\|Solved\|1\|0:\d\d\|/, /^Ada: replay\|Solved\|3\|0:\d\d\|2$/, /^Cy: watch\|In play\|\|\|$/, /^=Di\|Not started/]);
  await audit(leader, "homework-table");

  const [download] = await Promise.all([leader.waitForEvent("download"), press(leader, "Download the spreadsheet")]);
  assert.equal(download.suggestedFilename(), "7B results.csv");
  assert.match(await readFile(await download.path(), "utf8"), /Ada.*Week 1|Week 1.*Ada/);

  await leader.getByRole("link", { name: /^Ada/ }).click();
  await seeHeading(leader, "Mastermind replay");
  await see(leader, "Ada, in 7B");
  await leader.goBack();
  await confirm(leader, "Close now");
  await seeMarks(leader, [/^Bo.*Solved/, /^Ada.*Solved/, /^Cy.*Not solved/, /^=Di\|Not started/]);

  await leader.getByRole("link", { name: /^Ada/ }).click();
  await see(leader, "Ada, in 7B");
  assert.equal(await button(leader, "Race this ghost").count(), 0);

  await pupil.getByRole("link", { name: "Back to your group" }).click();
  await see(pupil.getByRole("region", { name: "Homework" }), /^3 guesses in/);
});

test("several pieces of homework are counted, and listed with the soonest first", async (t) => {
  const teacher = await newTeacher(site);
  const { id: groupId, pupils: [ada] } = await newClass(teacher, "7C", "Ada");
  const later = await setCode(teacher.call, { groupId, title: "Later" });
  const page = await site.visit(t, `/challenge/${later.id}`, { viewport: PHONE });
  await page.getByRole("link", { name: "Sign in with a slip" }).click();
  await signInWithSlip(page, ada);
  await setCode(teacher.call, { groupId, closesAt: new Date(Date.now() + 3_600_000).toISOString() });
  await page.getByRole("region", { name: "Homework" }).getByRole("link", { name: "Mastermind homework" }).waitFor();
  await audit(page, "pupils-group");
  await classBar(page).getByRole("link", { name: "2 due" }).click();
  const waiting = page.getByRole("region", { name: "Waiting for you" });
  await see(waiting, "Homework. Closes in 1 hour");
  assert.deepEqual(await waiting.locator(".grow a").allTextContents(), ["Mastermind homework", "Later"]);
});
