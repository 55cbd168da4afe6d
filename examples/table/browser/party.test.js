// The party's screen, and the links that go with it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { host, link, origin, person, phone, post, press, recruit, sees, shoot, viewOf } from "./helpers.js";

test("a loaded party is aided and edited, and what is typed stays", async () => {
  const saved = await post("/api/party", { change: { do: "add", text: "Mara: 0/4 HP, sword (d6), 5 gear, status out, new Scar 4 Broken limb" } });
  const page = await person(origin, phone);
  await page.getByLabel("Ruleset").selectOption("bdp");
  await page.getByLabel("Load a saved party").setInputFiles({ name: "party.jsonl", mimeType: "text/plain", buffer: Buffer.from(JSON.stringify(saved.party.party[0])) });
  await sees(page, "After a week's rest, d6+d6 becomes their maximum HP if it is higher.");
  await press(page, "Give aid");
  await press(page, "Short rest");
  await page.locator("#party-log", { hasText: /Mara is aided.*Mara can act again/ }).waitFor();

  await page.getByText("Gear", { exact: true }).click();
  await page.getByLabel("Slots of other gear").fill("0");
  await page.getByLabel("A newcomer's stat block").fill("2 Hirelings: 2 HP, club (d4)");
  await page.getByLabel("A new weapon").fill("axe (d8)");
  await press(page, "Take it up");
  await sees(page, "axe (d8), in hand");
  await page.getByText("Skills", { exact: true }).click();
  await sees(page, "1 more damage with a ranged weapon.");
  await page.getByLabel("Gifted", { exact: true }).click();
  await page.getByLabel("Gifted: how often").fill("2");
  await press(page, "Add the newcomer");
  await sees(page, "Hireling #2 joins the party.");
  await shoot(page, "party-screen-phone");
  await page.reload();
  const block = await link(page, "Party member 1");
  assert.match(block, /^Mara: 4 HP, .*axe \(d8\) or sword \(d6\).*Skills: Gifted 2/);
  assert.doesNotMatch(block, /gear|status/);

  await page.locator("#second").getByLabel("Hide numbers").check();
  await page.getByText("Pick from a bestiary").click();
  await page.getByLabel("Paste a bestiary").fill("Eel: 2 HP");
  await press(page, "Opponent");
  assert.match(await link(page, "Opponent 1"), /^Corvin/, "an example that was edited stays");
});

test("the maker's links follow the party, and so do the odds of its next fight", async () => {
  const mara = await host({ game: "fight", blocks: ["Mara: 1 HP, 3 STR", "Corvin: 777 HP, axe (d10)"] });
  const corvins = await link(mara, "Send to Corvin");
  const referee = await person(await link(mara, "The referee's link"));
  await press(mara, "Yield");
  await referee.getByRole("link", { name: "Set up the next fight" }).click();
  await sees(referee, /Who falls|One of the party dies/);
  await recruit(mara, "Wren: 90 HP, 3 Armor, 18 STR, maul (d12)");
  await sees(referee, /Who falls: .*Wren/);
  await press(referee, "Play a friend");
  const wrens = await link(mara, "Send to Wren");
  assert.notEqual(wrens, corvins);
  assert.equal(await link(mara, "Send to Bandit"), corvins);
  await (await person(wrens)).locator("h3", { hasText: "Wren you" }).waitFor();
});

test("a trap whose reply is lost is sprung once", async () => {
  const keys = await post("/api/tables", { game: "duel", blocks: ["Mara: 30 HP", "Corvin: 30 HP"] });
  const referee = await person(`${origin}/t/${keys[-1]}`);
  let replies = 0;
  await referee.route("**/api/seats/*", async (route) => {
    if (route.request().method() !== "POST" || replies++ > 0) return route.continue();
    await route.fetch();
    await route.abort();
  });
  await referee.getByText("Apply an effect").click();
  await referee.getByLabel("What it does", { exact: true }).selectOption("condition");
  await referee.getByLabel("Name").fill("Curse: of the witch");
  await referee.getByLabel("What it does, and until when").fill("idle, 2 rounds");
  await referee.getByLabel("On Mara").check();
  await press(referee, "Apply");
  await sees(referee, "The server did not answer");
  await press(referee, "Apply");
  await sees(referee, "done already");
  const told = (await viewOf(keys[-1])).log.flatMap((line) => line.account);
  assert.deepEqual(told.filter((text) => text.includes("now has")), ["Mara now has Curse: of the witch, and so cannot act for 2 rounds."]);
});

test("chances are worded truly", async () => {
  const page = await person(origin);
  const worded = await page.evaluate(async () => {
    const [{ percent, shares }, { verdict }] = [await import("/page/parts.js"), await import("/page/planning.js")];
    const sweep = [1, 1, 1, 0.99, 0.95, 0.9, 0.81, 0.6].map((win) => ({ win, error: 0.02 }));
    return [[0.998, 1, 0.002, 0].map((chance) => percent(chance)), shares([0.335, 0.335, 0.33]), verdict(sweep)];
  });
  assert.deepEqual(worded.slice(0, 2), [["over 99%", "100%", "under 1%", "0%"], ["34%", "33%", "33%"]]);
  assert.match(worded[2], /^7 is fair/);
});

test("the referee writes a bracket for each power that the odds miss, before the fight and in it", async () => {
  const mummy = "Mummy: 6 HP, 13 STR, touch (d4)\nWrapped in linen.\nDread: all who see it make a WIL save or freeze.\nMundane attacks on it are Impaired.";
  const page = await person(origin);
  await page.getByLabel("Ruleset").selectOption("fight");
  await page.getByLabel("Opponent 1").fill(mummy);
  await page.locator("#odds", { hasText: `Mummy's "Dread", Mummy's "Mundane attacks on it"` }).waitFor();
  assert.doesNotMatch(await page.locator("#odds").innerText(), /linen/);
  await shoot(page, "missed");
  const dread = page.getByLabel("What Mummy's Dread does");
  await dread.fill("action, everybody");
  await dread.press("Enter");
  await sees(page, "everybody");
  await dread.fill("action, all foes, WIL save, stunned");
  await dread.press("Enter");
  await page.locator("#odds", { hasText: `far off: Mummy's "Mundane attacks on it".` }).waitFor();
  assert.match(await page.getByLabel("Opponent 1").inputValue(), /\[Dread: action, all foes, WIL save/);

  await press(page, "The referee runs the opponents");
  const mundane = page.locator("#missed").getByLabel("What Mummy's Mundane attacks on it does");
  await mundane.fill("attacks on it impaired unless magic");
  await shoot(page, "missed-fight");
  assert.doesNotMatch(await page.locator("body").innerText(), /not apply: Dread/);
  await mundane.press("Enter");
  await page.locator("#chart", { hasText: "Exact", hasNotText: "far off" }).waitFor();
  await sees(page, "Impaired damage from attacks that are not magic");
});
