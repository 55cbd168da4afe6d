// A wizard and a priest, from their stat blocks into a second fight.
import assert from "node:assert/strict";
import { test } from "node:test";
import { desk, link, origin, person, phone, play, post, press, recruit, sees, settled, shoot, viewOf } from "./helpers.js";

// They are sturdy, so that no throw ends the story early.
const ILSE = "Ilse: 40 HP, 9 STR, 11 DEX, 15 WIL, staff (d6), 2 gear, Skills: Gifted 3, Hard to Kill";
const ODO = "Odo: 30/40 HP, 2 Armor, 12 STR, 14 WIL, mace (d8), shield, Skills: Devotion 2 (undead), Protect, Miracles: Replenish, Rebuke";

async function adventure(options, playersOptions) {
  const referee = await person(origin, options);
  await referee.getByLabel("Ruleset").selectOption("bdp");
  await referee.getByText("Optional rules").click();
  await referee.getByLabel("Edition").selectOption("2");
  await referee.getByLabel("Party member 1").fill(ILSE);
  await recruit(referee, ODO);
  await referee.getByLabel("Opponent 1").fill("Lich: 60 HP, 18 WIL, touch (d4), 2 MD, undead, fearless");
  await press(referee, "The referee runs the opponents");
  const ilse = await person(await link(referee, "Send to Ilse"), playersOptions);
  const odo = await person(await link(referee, "Send to Odo"), playersOptions);

  await settled(ilse);
  assert.deepEqual(await ilse.locator(".card").evaluateAll((all) => all.map((card) => card.ariaLabel)), ["Attack…", "Move…", "Cast…", "Wait"]);
  await shoot(ilse, "wizard-hand");
  await play(ilse, "Cast…");
  await shoot(ilse, "wizard-spells");
  await play(ilse, "A bolt…");
  const drafted = (hasText) => ilse.locator("#drafted", { hasText }).waitFor();
  await drafted("The chance of Fatigue is 50%, and of feedback 0%.");
  await ilse.getByLabel("Element").fill("fire");
  await drafted("That bolt needs 2 dice or more");
  await ilse.getByLabel("Magic Dice").selectOption({ label: "3" });
  await drafted("The chance of Fatigue is 88%, and of feedback 44%.");
  await shoot(ilse, "wizard-bolt");
  await press(ilse, "Do it");
  await sees(ilse, "Cast a bolt with 3 dice, of fire: Lich, face down.");
  await play(odo, "Cast…", "Replenish…");
  await odo.locator("#draft[aria-busy=false]").waitFor();
  await shoot(odo, "priest");
  await press(odo, "Do it");
  await play(referee, "Wait");
  await sees(referee, "Does Lich try a counterspell?");
  await play(referee, "Counter…", "Counter with 1 die");
  await sees(odo, "Lich tries a counterspell");
  await sees(odo, "Round 2: what does Odo choose?");

  await play(ilse, "Wait");
  await play(odo, "Use Protect");
  await play(referee, "Cast…", "A bolt…", "Do it");
  await sees(ilse, "Does Ilse try a counterspell?");
  await shoot(ilse, "counter");
  await play(ilse, "Counter…", "Counter with 1 die");
  await sees(odo, "Ilse tries a counterspell");

  await press(odo, "Yield");
  await press(odo, "A night's rest, and prayer");
  await ilse.locator("#party-log", { hasText: "Odo prays" }).waitFor();
  await ilse.locator("summary", { hasText: /^Skills$/ }).click();
  await ilse.getByLabel("Seasoned", { exact: true }).click();
  await sees(odo, "Ilse takes Seasoned.");
  await shoot(ilse, "wizard-camp");

  await referee.getByRole("link", { name: "Set up the next fight" }).click();
  await referee.getByLabel("Opponent 1").fill("3 Skeletons: 5 HP, 1 Armor, 8 STR, sword (d6), undead");
  await press(referee, "Play the computer");
  await sees(odo, "Skeleton #3");
  await press(ilse, "Advice");
  await ilse.locator(".card .worth").nth(3).waitFor();
  await play(ilse, "Cast…", "A bolt…", "Do it");
  await play(odo, "Rebuke…", "Do it"); // nobody is hurt, so it is his only miracle
  await odo.locator("#log", { hasText: /Round 1/ }).waitFor();
}

test("a wizard and a priest cast, counter, rest and fight again, in Chromium", () => adventure(desk, phone));

test("the same in Firefox", () => adventure({ ...desk, browser: "firefox" }, { ...desk, browser: "firefox" }));

test("each target has its own advice, and all is in reach at 320 px", async () => {
  const narrow = { ...phone, viewport: { width: 320, height: 600 } };
  const foes = ["Rat: 30 HP, nip (d4)", "Ogre Chieftain: 9 HP, uprooted tree (d12)", "3 Skeleton Guards: 9 HP, rusty halberd (d8)"];
  const keys = await post("/api/tables", {
    game: "bdp", referee: true, rules: { range: "close" },
    entrants: [{ block: "Mara: 9 HP, 1 Armor, sword (d8), 4 MD", side: "first" }, ...foes.map((block) => ({ block, side: "second" }))],
  });
  const command = (body) => post(`/api/seats/${keys[-1]}`, body);
  const [mara, referee] = [await person(`${origin}/t/${keys[0]}`, narrow), await person(`${origin}/t/${keys[-1]}`, narrow)];
  const inReach = async (page, selector) => {
    await page.locator(selector).first().waitFor();
    const cut = await page.locator(selector).evaluateAll((all) => all.filter((e) => {
      e.scrollIntoView({ block: "center" });
      const box = e.getBoundingClientRect();
      const corners = [[box.left + 4, box.top + 4], [box.right - 4, box.bottom - 4]];
      return corners.some(([x, y]) => !e.contains(document.elementFromPoint(x, y)));
    }).length);
    assert.equal(cut, 0, selector);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 320));
  };
  await command({ do: "dice", seat: 0, on: true });
  const declare = async (textOf) => {
    for (let v = await viewOf(keys[-1]); v.questions[0].kind === "choice"; v = await viewOf(keys[-1])) {
      await command({ do: "answer", question: v.questions[0].id, text: textOf(v.questions[0]) });
    }
  };
  const { offers } = (await viewOf(keys[0])).questions.find((q) => q.seat === 0);
  await declare((q) => (q.seat === 0 ? offers.find((o) => o.label === "Cast a bolt with 4 dice: Rat").text : "wait"));
  await referee.locator("#row0 input").first().waitFor();
  await inReach(referee, "#row0 input, #row0 button");
  await shoot(referee, "referee-320");
  assert.equal(await referee.locator("#row0 input").count(), 4);
  await command({ do: "answer", question: (await viewOf(keys[-1])).questions[0].id, text: "1 1 2 3" });
  await command({ do: "dice", seat: 0, on: false });
  await declare((q) => (q.seat === 0 ? "wait" : q.options[0]));
  await sees(mara, "How do they react?");
  await press(mara, "Advice");
  await play(mara, "Parry…");
  await mara.locator(".card .worth").nth(4).waitFor();
  assert.equal(await mara.locator(".card .worth", { hasText: /^Win/ }).count(), 5);
  await inReach(mara, ".card, #status");
  await shoot(mara, "parry-320");
});

test("Misc asks what the fighter does, and the status line says why there is no turn", async () => {
  const keys = await post("/api/tables", { game: "oddduel", blocks: ["Mara: 9 HP", "Corvin: 9 HP"] });
  const [mara, corvin] = [await person(`${origin}/t/${keys[0]}`, phone), await person(`${origin}/t/${keys[1]}`)];
  await play(mara, "Misc…");
  await mara.getByLabel("What do they do?").fill("kicks the brazier over");
  await shoot(mara, "misc");
  await press(mara, "Do it");
  await play(corvin, "Block");
  await sees(corvin, "Mara acts: kicks the brazier over.");

  const ambush = await post("/api/tables", { game: "bdp", referee: true, rules: { edition: "2", surprise: "first" }, blocks: ["Mara: 9 HP", "Corvin: 9 HP"] });
  await mara.goto(`${origin}/t/${ambush[0]}`);
  await mara.locator("#status", { hasText: "Mara is surprised" }).waitFor();
});
