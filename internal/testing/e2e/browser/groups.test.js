// Making a class, printing its slips, looking after its members, and signing in as a pupil.

import assert from "node:assert/strict";
import { test } from "node:test";

import { looksLikeHeading, namesIn } from "../../../site/web/static/assets/js/screens/group/pasted-names.js";
import { answerDialog, button, fillIn, guess, press, see, seeHeading } from "./actions.js";
import { audit } from "./audit.js";
import { callerOf, classBar, newClass, newTeacher, signInWithSlip, slipsOn, visitAs } from "./groups.js";
import { OUTAGE, PHONE, sessionOf, useSite } from "./site.js";

const site = useSite();

const link = (page, name) => page.getByRole("link", { name, exact: true });
const dialogOf = (page) => page.getByRole("dialog").last();

async function membersOf(teacher) {
  const { me } = await teacher.call("{ me { groups { name members { nodes { name } } } } }");
  return Object.fromEntries(me.groups.map(({ name, members }) => [name, members.nodes.map((member) => member.name)]));
}

test("pasted rows become names", () => {
  const pasted = '\ufeffFirst name\tSurname\r\n Ada \t A.\t\r\n\t\t\r\n\u200b\r\n"Bo\nB."\t"the ""second"""\r\n"Cy" C.\rZoe\u0308\n';
  assert.deepEqual(namesIn(pasted), ["First name Surname", "Ada A.", 'Bo B. the "second"', '"Cy" C.', "Zoë"]);
  assert.deepEqual(["First name Surname", "NAME", "Pupil 1", "Ada"].map(looksLikeHeading), [true, true, false, false]);
});

test("a new teacher makes a class, and neither a reload nor a double click loses or doubles a slip", async (t) => {
  const page = await site.visit(t, "/", { viewport: PHONE, expectedErrors: OUTAGE });
  page.on("dialog", (warning) => warning.accept());
  await link(page, "For classes and clubs").click();
  await link(page, "Sign up or sign in").click();
  const signUp = page.getByRole("region", { name: "Create an account" });
  await fillIn(signUp, { Username: "newteacher", Password: "chalk under the blue door", "Make a recovery code, in case I forget": false });
  await press(signUp, "Sign up");
  await fillIn(page, { "The group's name": "7B" });
  await button(page, "Make the group").dblclick();
  await link(page, "Add pupils").click();

  await fillIn(page, { Names: `Name\tInitial\nAda\tA.\n\t\n${"W".repeat(81)}\n李\n<b>Bo</b>\nAda\tA.\n` });
  await page.reload();
  await press(page, "Make 5 accounts");
  await see(page, /^“W{30}”: .*80.* No account was made\.$/);
  await page.keyboard.press("Space");
  await audit(page, "add-pupils");

  // The accounts are made, and the page is reloaded before their passwords arrive.
  let onMade;
  let isFirst = true;
  const made = new Promise((resolve) => (onMade = resolve));
  await page.route("**/graphql", async (route) => {
    if (!isFirst || !route.request().postData().includes("mutation AddManagedMembers")) return route.fallback();
    isFirst = false;
    onMade(await route.fetch());
  });
  await button(page, "Make 4 accounts").dblclick();
  await made;
  await page.reload();
  const slips = await slipsOn(page, 4);
  assert.deepEqual(slips.map(({ name }) => name), ["Ada A.", "李", "<b>Bo</b>", "Ada A."]);
  const teacher = { call: await site.callerOf(page) };
  assert.deepEqual(await membersOf(teacher), { "7B": ["<b>Bo</b>", "Ada A.", "Ada A.", "newteacher", "李"] });
  for (const slip of slips) await callerOf(site, slip);
  await audit(page, "slips");

  await page.emulateMedia({ media: "print" });
  assert.match(await page.locator("body").innerText(), /^Ada A\.\s+7B\s+Go to\s+\S+\/class\s+Username[^]*Password\s+\S+\s*$/);
  await page.emulateMedia({ media: "screen" });

  await page.getByRole("banner").getByRole("link", { name: "Groups" }).click();
  await link(page, "7B").click();
  await link(page, "Add pupils").click();
  await fillIn(page, { Names: "ada a.\nCy" });
  await see(page, "already in the group");
  await press(page, "Make 1 account");
  await slipsOn(page, 5);
  await page.reload();
  assert.deepEqual((await slipsOn(page, 5)).slice(0, 4), slips);
  await press(page, "Done");
  await press(dialogOf(page), "Yes, forget them");
  await see(page, "6 members");
  assert.ok(!(await page.evaluate(() => JSON.stringify(sessionStorage))).includes(slips[0].password));
  await audit(page, "group");
});

test("a leader renames, resets, removes and moves pupils, and ends the year", async (t) => {
  const teacher = await newTeacher(site);
  const { id, pupils } = await newClass(teacher, "7B", "Ada", "Bo", "Cy", "Di");
  const page = await visitAs(site, t, teacher, `/group/${id}`, { viewport: PHONE });

  await button(page, "Manage Ada").press("Enter");
  await audit(page, "manage-member");
  await answerDialog(page, { "Name in the group": "Adele" }, "Save");
  await page.locator('[aria-label="Manage Adele"]:focus').waitFor();

  await press(page, "New passwords");
  for (const name of [/^Adele/, /^Bo/]) await page.getByRole("checkbox", { name }).check();
  await button(page, "Make new slips").dblclick();
  const [adele] = await slipsOn(page, 2);
  await callerOf(site, adele);
  await assert.rejects(callerOf(site, pupils[0]));
  await page.goBack();

  await press(page, "Manage Bo");
  await press(page, "Remove");
  await page.getByLabel("Their account").selectOption("ERASE");
  await press(dialogOf(page), "Remove");
  await see(page, "Bo is removed.");
  await see(page, "1 slip is still in this tab.");

  await press(page, "Move pupils");
  await fillIn(page, { "The new group's name": "7C" });
  for (const name of [/^Adele/, /^Di/]) await page.getByRole("checkbox", { name }).uncheck();
  await audit(page, "move-pupils");
  await press(page, "Move");
  await seeHeading(page, "7C");
  await page.goBack();

  await press(page, "End the year");
  await page.getByLabel("Each of the 2 pupils' accounts").selectOption("MOVE");
  await fillIn(page, { "The new group's name": "8B" });
  await button(page, "Delete the group").dblclick();
  await seeHeading(page, "8B");
  assert.deepEqual(await membersOf(teacher), { "7C": ["Cy", "Teacher"], "8B": ["Adele", "Di", "Teacher"] });

  await press(page, "End the year");
  await page.getByLabel("Each of the 2 pupils' accounts").selectOption("RELEASE");
  await press(page, "Delete the group");
  await seeHeading(page, "Your groups");
  const released = await site.visit(t, "/class");
  await fillIn(released, { Username: adele.username, Password: adele.password });
  await press(released.getByRole("main"), "Sign in");
  await released.getByRole("link", { name: "Choose a new password" }).click();
  await fillIn(released, { "Current password": adele.password, "New password": "only Adele knows it" });
  await press(released, "Change password");
  await released.getByText("the password on your slip").waitFor({ state: "detached" });

  // The next person at the teacher's computer finds no password in the tab.
  await page.getByRole("banner").getByRole("link", { name: /^Account/ }).click();
  await press(page, "Sign out");
  await see(page, "You are signed out.");
  assert.ok(!(await page.evaluate(() => JSON.stringify(sessionStorage))).includes(adele.password));
});

test("a visitor joins by the link, sees the members, and leaves", async (t) => {
  const teacher = await newTeacher(site);
  const { id } = await newClass(teacher, "Puzzle club", "Ada");
  const leader = await visitAs(site, t, teacher, `/group/${id}`);
  await press(leader, "Make a code");
  const address = await leader.getByLabel("Link for joining").inputValue();

  const page = await site.visit(t, `/group/${id}`, { viewport: PHONE });
  await seeHeading(page, "You are in no such group");
  await link(page.getByRole("main"), "Groups").click();
  await fillIn(page, { "Group code": "22222-22222", "Your name in the group": "Eve" });
  await press(page, "Join the group");
  await see(page, "No group has that code.");
  await audit(page, "groups");
  await page.goto(address);
  await fillIn(page, { "Your name in the group": "Eve" });
  await page.keyboard.press("Enter");
  await seeHeading(page, "Puzzle club");
  await see(page, "Ada");
  assert.deepEqual(await page.getByRole("main").getByRole("button").allTextContents(), ["Leave"]);
  await press(page, "Leave");
  await press(dialogOf(page), "Leave");
  await seeHeading(page, "Join a group");
  assert.deepEqual(await membersOf(teacher), { "Puzzle club": ["Ada", "Teacher"] });
});

test("pupils take turns at one device, and are offered nothing that they may not do", async (t) => {
  const { pupils: [ada, bo] } = await newClass(await newTeacher(site), "7B", "Ada", "Bo");
  const page = await site.visit(t, "/", { viewport: PHONE });
  await guess(page, [0, 1, 2, 3]);
  await page.goto("/class");
  await fillIn(page, { Username: ada.username, Password: bo.password });
  await page.keyboard.press("Enter");
  await page.getByRole("alert").filter({ hasText: /password/ }).waitFor();
  await audit(page, "slip-sign-in");
  await signInWithSlip(page, { name: "Ada", username: ` ${ada.username.toUpperCase()} `, password: ada.password.toUpperCase().replaceAll("-", " ") });

  const forbidden = /Quick race|Delete account|Recovery code|Display name|leaderboards$|Here now|Around me|Join the group|Make a group|^Leave$|guest's games/;
  for (const [path, text] of [["/", "Race a friend"], ["/races", "You are in no race"], ["/groups", "7B"], ["/leaderboards", "is on no leaderboard"], ["/chat", "not for your account"], ["/account", "Save preferences"]]) {
    await page.goto(path);
    await see(page, text);
    assert.deepEqual(await page.getByText(forbidden).allTextContents(), [], path);
  }
  assert.equal(await link(page, "Chat").count(), 0);
  await audit(page, "managed-account");

  // Ada walks away, and Bo goes to the address on his slip.
  await page.goto("/class");
  await signInWithSlip(page, bo);
  await press(classBar(page), "Sign out");
  await seeHeading(page, "Sign in with your slip");
  assert.equal(await sessionOf(page), null);

  const closeBrowser = async () => {
    await page.context().clearCookies({ name: "mastermind-open" });
    await page.reload();
  };
  await signInWithSlip(page, ada);
  await closeBrowser();
  await seeHeading(page, "You are in no such group");
  assert.equal(await sessionOf(page), null);

  await page.goto("/class");
  await fillIn(page, { "Other people use this device": false });
  await signInWithSlip(page, ada);
  await closeBrowser();
  await see(classBar(page), "Ada");
});

test("a pupil can play a classmate, and no link or page offers them a stranger", async (t) => {
  const { pupils: [ada, bo] } = await newClass(await newTeacher(site), "7B", "Ada", "Bo");
  const page = await site.visit(t, "/class", { viewport: PHONE });
  await signInWithSlip(page, ada);

  async function waysTo(call) {
    const { race, duel } = await call(`mutation {
      race: createRace(input: {kind: MASTERMIND}) { id inviteCode host { id } }
      duel: createDuel(code: [1, 2, 3, 4]) { id }
    }`);
    return [
      [`/player/${race.host.id}`, /^(Challenge|Duel|Follow)$/],
      [`/duel/${duel.id}`, "Accept the duel"],
      [`/join/${race.inviteCode}`, "Join the race"],
      [`/race/${race.id}`, "Join the race"],
    ];
  }
  for (const [path, name] of await waysTo(await site.guest("Stranger"))) {
    await page.goto(path);
    await see(page, "You can play only with people in your groups.");
    assert.equal(await page.getByRole("button", { name }).count(), 0, path);
  }
  for (const [path, name] of await waysTo(await callerOf(site, bo))) {
    await page.goto(path);
    await page.getByRole("button", { name }).first().waitFor();
    if (path.startsWith("/player")) await see(page, "Bo, in 7B");
  }
  await press(page, "Join the race");
  await button(page, "Leave").waitFor();
});
