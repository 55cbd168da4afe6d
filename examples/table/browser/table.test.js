// One fight at a time, in Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { holdCommand, host, kill, link, named, origin, person, phone, play, press, recruit, sees, settled, shoot, start, work } from "./helpers.js";

const sturdy = ["Mara: 20 HP, 6 STR, sword (d6)", "Corvin: 20 HP, 6 STR, sword (d6)"];

test("two players, a reload, a restart and a phone", async () => {
  const mara = await host({ blocks: sturdy });
  await sees(mara, "work only on this machine");
  const corvin = await person(await link(mara, "Send to Corvin") + "/", phone);
  await sees(corvin, "DEX is not given");
  const before = await named(corvin, "Feint").boundingBox();
  await play(mara, "Push");
  await sees(corvin, "has chosen");
  await mara.reload();
  await sees(mara, "Push, face down");
  assert.equal(await mara.locator(".card").count(), 0, "a hand is only of an open question");
  await named(mara, "Yield").waitFor();

  await kill();
  await sees(corvin, "The connection is lost");
  await start(new URL(origin).host);
  await corvin.locator("#offline:empty").waitFor({ state: "attached" });
  await named(corvin, "Feint").tap();
  for (const page of [mara, corvin]) {
    await sees(page, "Mara's Push beats Feint");
    assert.equal(await page.locator(".die").count(), 2);
    await page.locator("#chart .side0 circle").nth(1).waitFor();
  }
  assert.deepEqual(await named(corvin, "Feint").boundingBox(), before, "the cards stay put");
  assert.ok(before.y + before.height <= 720, "and in view");
  assert.ok(await corvin.evaluate(() => document.documentElement.scrollWidth <= 390), "it fits a phone");
  await shoot(corvin, "phone");

  await press(corvin, "Yield");
  await sees(mara, "Mara 100%");
  await press(mara, "Rematch");
  await sees(mara, "Round 1: what does Mara choose?");
  const handed = await link(mara, "Send to Corvin");
  assert.ok(handed.endsWith(await corvin.getByRole("link", { name: "Go to the rematch" }).getAttribute("href")));
  await corvin.getByRole("link", { name: "Go to the rematch" }).click();
  await sees(corvin, "Round 1: what does Corvin choose?");
  await mara.goto(origin);
  await mara.getByRole("link", { name: "as Mara" }).nth(1).waitFor();
  assert.match(await link(mara, "Party member 1"), /^Mara: 20 HP, 6 STR/);
  assert.match(await mara.locator("#mine").innerText(), new RegExp(`${new Date().getFullYear()}`));
});

test("advice is shown on the cards of one question", async () => {
  const mara = await host({ blocks: sturdy });
  const corvin = await person(await link(mara, "Send to Corvin") + "/", phone);
  await press(corvin, "Advice");
  await sees(corvin, "a death");
  assert.match(await named(corvin, "Parry").innerText(), /Win \d+% ±\d, a death \d+%/);
  assert.ok(await corvin.evaluate(() => document.documentElement.scrollWidth <= 390), "it fits a phone");
  await shoot(corvin, "advice");
  await play(mara, "Push");
  await named(corvin, "Feint").tap();
  await sees(corvin, "Mara's Push beats Feint");
  assert.doesNotMatch(await named(corvin, "Parry").innerText(), /a death/);
});

test("a party fights hidden foes, with a spell and reinforcements", async () => {
  const referee = await person(origin);
  await referee.getByLabel("Ruleset").selectOption("bdp");
  await referee.getByText("Optional rules").click();
  await referee.getByLabel("Range").selectOption("close");
  await referee.getByLabel("Party member 1").fill("Mara: 30 HP, 1 Armor, 12 STR, 14 DEX, 10 WIL, spear (d8)");
  await recruit(referee, "Ysolde: 24 HP, 9 STR, 15 DEX, 11 WIL, short bow (d6)");
  await referee.getByText("Pick from a bestiary").click();
  await referee.getByLabel("Or upload some").setInputFiles({ name: "b.csv", mimeType: "text/csv", buffer: Buffer.from("Name;HP;STR;Attack\nOgre;777;888;club (d4)\n") });
  await press(referee, "Opponent");
  assert.equal(await referee.locator("#second .entrant").count(), 1, "the example has gone");
  await referee.locator("#second").getByLabel("Hide numbers").check();
  await sees(referee, "One of the party dies");
  await shoot(referee, "new");
  await press(referee, "Play the computer");
  const mara = await person(await link(referee, "Send to Mara"));
  const ysolde = await person(await link(referee, "Send to Ysolde"), phone);

  await sees(ysolde, "what does Ysolde choose?");
  assert.equal(await ysolde.locator("#cast").count(), 0, "until the referee allows it");
  await referee.getByLabel("Players may use spells").click();
  await ysolde.getByText("Use a spell or an item").click();
  await ysolde.getByLabel("Name").fill("Fireball");
  await ysolde.getByLabel("On Ogre").check();
  await press(ysolde, "Use it");
  await play(mara, "Attack…", "Attack with spear (d8): Ogre");
  const attacked = await Promise.any([mara, ysolde].map((page) => sees(page, "How do they react?").then(() => page)));
  await shoot(attacked, "reaction");
  await play(attacked, "Block");
  await sees(mara, "Round 2: what does Mara choose?");
  await sees(mara, "Fireball");
  assert.equal(await ysolde.getByLabel("On Ogre").isChecked(), false, "the targets do not stay ticked");

  await referee.getByText("Bring in reinforcements").click();
  await referee.getByLabel("How many").fill("2");
  await referee.getByLabel("Their stat block").fill("Bandit: 3 HP, cudgel (d6)");
  await press(referee, "Bring them in");
  await sees(mara, "Bandit #2 joins the fight");
  await referee.getByText("Apply an effect").click();
  await referee.locator("#affect").getByLabel("How much").fill("d6+2");
  await referee.locator("#affect").getByLabel("Name").fill("Falling rock");
  await referee.locator("#affect").getByLabel("On Mara").check();
  await press(referee, "Apply");
  await sees(ysolde, "Falling rock");
  await sees(referee, "888/888");
  await sees(mara, "Falling rock");
  await sees(referee, "STR is not given");
  await press(referee, "Dismiss");
  assert.equal(await referee.locator("#told").count(), 0);
  await shoot(ysolde, "party-phone");
  await shoot(referee, "referee");
  for (const page of [mara, ysolde]) {
    assert.ok(page.received.length > 3);
    assert.doesNotMatch(page.received.join(), /\b(7\d\d|888)\b/);
  }
});

test("the referee types in peace, answers, throws real dice, undoes and closes", async () => {
  const mara = await host({ blocks: sturdy });
  const corvin = await person(await link(mara, "Send to Corvin"), phone);
  const referee = await person(await link(mara, "The referee's link"));
  await referee.getByText("Correct a fighter").click();
  const form = referee.locator("#correct");
  await form.getByLabel("Whom to correct").selectOption("1");
  await form.getByLabel("STR", { exact: true }).fill("");
  await press(referee, "Correct");
  await sees(referee, "STR must be a whole number");
  await press(referee, "Clear what is typed");
  await form.getByLabel("DEX", { exact: true }).fill("99");
  await press(referee, "Correct");
  await referee.locator("#error", { hasText: /^Corvin: .*99/ }).waitFor();
  assert.equal(await form.getByLabel("DEX", { exact: true }).inputValue(), "99", "what was refused stays");
  await press(referee, "Clear what is typed");
  await form.getByLabel("HP", { exact: true }).fill("1");
  await play(mara, "Parry");
  await sees(referee, "Take back their choice");
  const row = await referee.locator("#row1").boundingBox();
  await play(corvin, "Parry");
  await sees(referee, "Parry meets Parry");
  await referee.keyboard.press("9"); // two Pushes cannot take 19 HP
  assert.equal(await form.getByLabel("HP", { exact: true }).inputValue(), "19");
  assert.equal((await referee.locator("#row1").boundingBox()).y, row.y);
  await play(mara, "Push");
  await sees(mara, "Push, face down");
  await form.getByRole("button", { name: "Correct", exact: true }).dblclick();
  await sees(mara, "19/20");
  await sees(mara, "Push, face down"); // a correction leaves it sealed
  await press(referee, "Take back their choice");
  for (const page of [mara, corvin, referee]) await sees(page, "withdrawn");
  assert.equal(await mara.locator("#log").getByText("The referee corrects").count(), 1);

  await referee.locator("#row0 select").selectOption("feint");
  await referee.locator("#row0").getByRole("button", { name: "Answer" }).click();
  await sees(mara, "Feint, face down");
  // A command that is given while another is on its way must not be lost.
  const undo = await holdCommand(referee);
  await press(referee, "Undo Mara's answer");
  await form.getByRole("button", { name: "Use real dice" }).dblclick();
  undo.release();
  await named(referee, "Use the table's dice").waitFor();
  // Undo asks afresh, so a card from before it would be refused.
  for (const page of [mara, corvin]) await sees(page, "Real dice are now thrown for");
  await play(mara, "Push");
  await play(corvin, "Push");
  await corvin.locator("#hand input:focus").waitFor();
  await corvin.keyboard.type("7\n");
  await sees(corvin, "The d6 shows 1 to 6, and not 7.");
  await corvin.getByLabel("The d6 shows").fill("1");
  await corvin.keyboard.press("Enter");
  await sees(referee, "Round 3: what does");
  await play(mara, "Push");
  await play(corvin, "Push");
  await referee.locator("#row1 input").fill("1");
  await referee.keyboard.press("Enter");
  await sees(referee, "Round 4: what does");
  await press(referee, "Undo Corvin's answer");
  await corvin.getByLabel("The d6 shows").waitFor();
  await press(referee, "Undo round 3");
  await sees(mara, "Round 3 (undone)");

  await referee.getByText("End the fight, or close").click();
  await press(referee, "Close the table");
  await sees(corvin, "This table is closed");
  assert.equal(await corvin.getByRole("button").count(), 0);
  await corvin.goto(`${origin}/t/`);
  await sees(corvin, "has a key after");
});

for (const game of ["fight", "duel", "oddduel", "bdp"]) {
  test(`${game} against the computer, by keyboard alone`, async () => {
    const page = await host({ game, against: "Play the computer", blocks: ["2 HP, 3 STR, sword (d10)", "1 HP, 3 STR, axe (d8)"] });
    await page.locator("#table").waitFor();
    for (let presses = 0; !await named(page, "Rematch").isVisible(); presses++) {
      assert.ok(presses < 300);
      await page.keyboard.press("1");
      await page.locator("#hand[data-question][aria-busy=false], #party").waitFor();
    }
    await page.locator("#status", { hasText: /wins\./ }).waitFor();
  });
}

test("a key pressed twice plays one round, with storage denied", async () => {
  const prepare = () => Object.defineProperty(window, "localStorage", { get: () => { throw new Error("denied"); } });
  const page = await host({ against: "Play the computer", blocks: sturdy, prepare });
  await sees(page, "Round 1: what does Mara choose?");
  await settled(page);
  await page.evaluate(() => [1, 2].forEach(() => dispatchEvent(new KeyboardEvent("keydown", { key: "2" }))));
  await sees(page, "Round 2: what does Mara choose?");
  await settled(page);
  assert.equal(await page.locator("#log h3").count(), 1);
});

test("ten tabs, a proxy that buffers, and a connection that goes dead", async () => {
  let dead = false;
  const proxy = createServer((asked, answer) => {
    if (dead) return;
    asked.pipe(request(origin + asked.url, { method: asked.method, headers: asked.headers }, async (response) => {
      const whole = Buffer.concat(await response.toArray());
      answer.writeHead(response.statusCode, response.headers).end(whole);
    }));
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  try {
    const page = await host({ against: "Play the computer", blocks: sturdy, at: `http://127.0.0.1:${proxy.address().port}` });
    await sees(page, "Round 1");
    const tabs = [];
    for (let i = 0; i < 9; i++) {
      tabs.push(await page.context().newPage());
      await tabs[i].goto(page.url());
    }
    await play(page, "Parry");
    for (const tab of tabs) await sees(tab, "Mara's Parry");
    for (const tab of tabs) await tab.close();
    dead = true;
    await sees(page, "The connection is lost");
    dead = false;
    await page.locator("#offline:empty").waitFor({ state: "attached" });
  } finally {
    proxy.closeAllConnections();
    proxy.close();
  }
});

test("names stay text, and a bad stat block is marked", async () => {
  const name = "<img src=x onerror=alert(1)><b>Eve</b>";
  const page = await host({ against: "Play the computer", blocks: ["4 HP, 9 STR, 8 STR"], options: phone });
  await page.locator("#party [aria-invalid=true]").waitFor();
  await shoot(page, "new-phone");
  await page.getByText("Optional rules").click();
  for (const bonus of ["abc", "3,5", "-1"]) {
    await page.getByLabel("Parry bonus").fill(bonus);
    await sees(page, "Parry bonus must be a whole number");
  }
  await page.getByLabel("Ruleset").selectOption("oddduel");
  await page.getByLabel("Party member 1").fill(`{${JSON.stringify(name)}}: 4 HP`);
  await press(page, "Play the computer");
  await play(page, "Block");
  await sees(page, "Round 1");
  await sees(page, name);
  assert.equal(await page.locator("img, b").count(), 0);
});

test("the WebAssembly page plays a round", async () => {
  execFileSync("go", ["build", "-o", join(work, "riposte.wasm"), "../../wasm"], { env: { ...process.env, GOOS: "js", GOARCH: "wasm" } });
  const files = {
    "/": ["../../wasm/index.html", "text/html"], "/page.js": ["../../wasm/page.js", "text/javascript"], "/riposte.wasm": [join(work, "riposte.wasm"), "application/wasm"],
    "/wasm_exec.js": [join(`${execFileSync("go", ["env", "GOROOT"])}`.trim(), "lib/wasm/wasm_exec.js"), "text/javascript"],
  };
  const site = createServer(({ url }, answer) => answer.setHeader("Content-Type", files[url][1]).end(readFileSync(files[url][0]))).listen(0, "127.0.0.1");
  await once(site, "listening");
  try {
    const page = await person(`http://127.0.0.1:${site.address().port}`);
    await press(page, "push");
    await sees(page, "Mara's Push");
  } finally {
    site.closeAllConnections();
    site.close();
  }
});
