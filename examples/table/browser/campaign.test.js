// A party from fight to fight, and a page that holds still while news arrives.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:https";
import { join } from "node:path";
import { test } from "node:test";
import { caughtUp, desk, link, named, origin, person, phone, play, post, press, recruit, restart, sees, settled, shoot, viewOf, work } from "./helpers.js";

const MARA = "Mara: 30 HP, 1 Armor, 12 STR, 19 DEX, 10 WIL, spear (d8) [Spark: action, 2 uses, 2 STR loss]";
const TAM = "Tam: 30 HP, 11 STR, 19 DEX, 13 WIL, bow (d6)";

async function campaign(at, options) {
  const referee = await person(at, options);
  await referee.getByLabel("Ruleset").selectOption("oddduel");
  await referee.getByText("Optional rules").click();
  await referee.getByLabel("Scars", { exact: true }).check();
  await referee.getByLabel("Party member 1").fill(MARA);
  await recruit(referee, TAM);
  await referee.getByLabel("Opponent 1").fill("Rat: 40 HP, 9 STR, 9 DEX, 9 WIL, bite (d4). It is immune to cheese.");
  await referee.locator("#second").getByLabel("How many").fill("2");
  await sees(referee, "by the number of Rat");
  await sees(referee, "Left out of these odds");
  await press(referee, "Play the computer");
  const mara = await person(await link(referee, "Send to Mara"), options);
  const tam = await person(await link(referee, "Send to Tam"), options);

  await referee.getByText("Apply an effect").click();
  const effect = referee.locator("#affect");
  await effect.getByLabel("What it does", { exact: true }).selectOption("condition");
  await effect.getByLabel("Ready-made").selectOption("stunned");
  await effect.getByLabel("On Tam").check();
  await press(referee, "Apply");
  await tam.locator(".bears", { hasText: "loses their next turn" }).waitFor();
  assert.equal(await effect.getByLabel("Name").inputValue(), "", "the form starts afresh");
  await effect.getByLabel("What it does", { exact: true }).selectOption("condition");
  await effect.getByLabel("Name").fill("Curse");
  await effect.getByLabel("What it does, and until when").fill("-1 Armor, until cured");
  await effect.getByLabel("On Mara").check();
  await press(referee, "Apply");
  await mara.locator(".bears", { hasText: "until cured" }).waitFor();
  await play(mara, "Use Spark…");
  await mara.keyboard.press("Escape");
  await play(mara, "Use Spark…", "Use Spark: Rat #2");
  await sees(tam, "Stunned ends");
  await sees(tam, "Round 2: what does Tam choose?");

  await referee.getByText("A duel in the midst of the fight").click();
  await referee.getByLabel("Duelist of the party").selectOption({ label: "Tam" });
  await referee.getByLabel("Duelist of the enemy").selectOption({ label: "Rat #1" });
  await press(referee, "Start the duel");
  await sees(tam, "Duel round 1: what does Tam choose?");
  await play(tam, "Push");
  await sees(mara, "Tam's Push");
  await tam.locator("#status", { hasText: "Tam is away at a duel." }).waitFor();
  await shoot(tam, "duel");

  // Undo goes back through the duel's round and then its start. It is refused from a page that is behind.
  await sees(referee, "Tam's Push");
  await referee.locator("#undo").click();
  await sees(tam, "Duel round 1: what does Tam choose?");
  await referee.locator("#undo", { hasText: /step aside|last change/ }).click();
  await sees(tam, "Round 2: what does Tam choose?");

  // A blow of exactly 3 leaves the Scar that deprives, and a larger one kills.
  const command = (body) => post(`/api/seats/${referee.url().split("/t/")[1]}`, body);
  await command({ do: "correct", seat: 0, change: { hp: { now: 3, max: 30 } } });
  await command({ do: "affect", words: "Rock: 3 damage ignores Armor", targets: [0] });
  await command({ do: "affect", words: "Boulder: 99 damage", targets: [1] });
  await tam.locator("#status", { hasText: "Tam is dead." }).waitFor();
  await mara.locator(".bears", { hasText: "d6 is added to their maximum HP" }).waitFor();
  assert.equal(await mara.locator("#first progress:indeterminate").count(), 0);

  await press(mara, "Yield");
  await tam.locator("#status", { hasText: "The party yields. The enemy wins." }).waitFor();
  await press(tam, "A night's rest");
  await sees(mara, "Walloped changes them");
  await mara.getByText("Gear", { exact: true }).click();
  await mara.getByLabel("A new weapon").fill("maul (d10)");
  await press(mara, "Take it up");
  await recruit(tam, "Wren: 30 HP, 19 DEX, bow (d6)");
  await press(tam, "Leave Tam behind");
  await sees(referee, "Tam is left behind.");
  await shoot(referee, "camp");
  await shoot(tam, "camp-player");
  await restart();
  await mara.reload();
  await sees(mara, "Wren");

  await referee.getByRole("link", { name: "Set up the next fight" }).click();
  assert.match(await link(referee, "Party member 2"), /^Wren/);
  assert.equal(await link(referee, "Ruleset"), "oddduel");
  await referee.getByText("Optional rules").click();
  assert.ok(await referee.getByLabel("Scars", { exact: true }).isChecked());
  await referee.getByLabel("Ruleset").selectOption("fight");
  await referee.getByLabel("Opponent 1").fill("Newt: 0 HP, 1 STR, 1 DEX, 1 WIL, nip (d4)");
  await sees(referee, "The party wins");
  await shoot(referee, "next");
  await press(referee, "Play the computer");
  await sees(mara, "Newt");
  assert.match(await mara.locator("#first").textContent(), /Walloped.*Curse.*maul/);
  await sees(tam, "its character has left the party");
  await tam.goto(await link(referee, "Send to Wren"));
  await tam.locator("h3", { hasText: "Wren you" }).waitFor();
  await tam.getByText("Earlier fights").click();
  await press(tam, "Fight 1");
  await sees(tam, "Boulder");
  await Promise.all([mara, tam].map(async (page) => {
    while (!await named(page, "Give aid").isVisible()) {
      await page.keyboard.press("1");
      await page.locator("#hand[data-question][aria-busy=false], #party").waitFor();
    }
  }));
  await mara.locator("#status", { hasText: "The party wins." }).waitFor();
  return mara;
}

test("two fights with a rest and a restart, in Chromium, and the party's file", async () => {
  const mara = await campaign(origin, desk);
  const [download] = await Promise.all([mara.waitForEvent("download"), press(mara, "Save the party")]);
  const file = join(work, "party.jsonl");
  await download.saveAs(file);
  assert.match(`${execFileSync("go", ["run", "../../arena", "rest", file, "night"])}`, /Wren/);
  await mara.goto(origin);
  await mara.getByLabel("Ruleset").selectOption("bdp");
  await mara.getByLabel("Load a saved party").setInputFiles(file);
  assert.match(await link(mara, "Party member 2"), /^Wren/);
  await press(mara, "Play the computer");
  await mara.locator(".bears", { hasText: "Curse" }).waitFor();
});

test("the same in Firefox", () => campaign(origin, { ...desk, browser: "firefox" }));

test("the same behind an HTTPS proxy", async () => {
  const goroot = `${execFileSync("go", ["env", "GOROOT"])}`.trim();
  execFileSync("go", ["run", join(goroot, "src/crypto/tls/generate_cert.go"), "--host", "127.0.0.1"], { cwd: work, stdio: "ignore" });
  const proxy = createServer({ key: readFileSync(join(work, "key.pem")), cert: readFileSync(join(work, "cert.pem")) }, (asked, answer) => {
    const onward = request(origin + asked.url, { method: asked.method, headers: asked.headers }, (response) => response.pipe(answer.writeHead(response.statusCode, response.headers)));
    asked.pipe(onward.on("error", () => answer.writeHead(502).end()));
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  try {
    await campaign(`https://127.0.0.1:${proxy.address().port}`, { ...desk, ignoreHTTPSErrors: true });
  } finally {
    proxy.closeAllConnections();
    proxy.close();
  }
});

function crowd(game, foe = "Goblin: 90 HP, 1 Armor, 8 STR, 12 DEX, 8 WIL, spear (d6)") {
  const party = [MARA, TAM, "Ysolde: 30 HP, 9 STR, 19 DEX, 11 WIL, bow (d6)"].map((block) => ({ block, side: "first" }));
  return post("/api/tables", { game, computer: true, entrants: [...party, { block: foe, side: "second", count: 5 }] });
}

test("news at random between a person's steps changes nothing that they are doing, until its question has gone", async () => {
  let seed = Number(process.env.SEED ?? 1);
  const below = (n) => (seed = (seed * 48271) % 2147483647) % n;
  const keys = await crowd("fight");
  const [mara, referee] = [await person(`${origin}/t/${keys[0]}`), await person(`${origin}/t/${keys[-1]}`)];
  const command = (body) => post(`/api/seats/${keys[-1]}`, body);
  const answerFor = async (wanted) => {
    const q = (await viewOf(keys[-1])).questions.find(wanted);
    if (q) await command({ do: "answer", question: q.id, text: q.options.at(-1) });
  };
  const events = [
    () => {},
    () => answerFor((q) => q.seat === 1 || q.seat === 2),
    () => answerFor((q) => q.seat === 0),
    () => command({ do: "affect", words: `Mark ${below(99)}: 2 rounds`, targets: [below(8)] }),
    () => command({ do: "join", entrants: [{ block: "Rat: 90 HP", side: "second" }] }),
    () => command({ do: "affect", words: "Balm: heal 30 HP", targets: [0, 1, 2] }),
  ];
  const news = async () => {
    await events[below(events.length)]();
    await caughtUp(mara);
  };
  await referee.getByText("Apply an effect").click();
  await referee.locator("#affect").getByLabel("Name").click();
  const places = () => referee.locator("#undo, .row, summary:not(.fighter *), #links").evaluateAll((all) => all.map((e) => e.getBoundingClientRect().top));
  const [before, scrolled] = [await places(), await referee.evaluate(() => scrollY)];
  let played = 0;

  for (const letter of "Fireball") {
    await command({ do: "affect", words: "Balm: heal 30 HP", targets: [0, 1, 2] });
    for (let v = await viewOf(keys[0]); !v.questions.some((q) => q.seat === 0 && q.options.length > 1); v = await viewOf(keys[0])) await answerFor((q) => q.seat < 3);
    const question = (await viewOf(keys[0])).questions.find((q) => q.seat === 0);
    await mara.locator(`#hand[data-question="${question.id}"][aria-busy=false]`).waitFor();
    await mara.keyboard.press("1");
    await news();
    await referee.keyboard.press(letter);
    const stillOpen = (await viewOf(keys[0])).questions.some((q) => q.id === question.id);
    await caughtUp(mara);
    assert.equal(await named(mara, "Back").count(), Number(stillOpen), "the list lasts as long as its question");
    if (stillOpen) {
      const [asked] = await Promise.all([mara.waitForRequest((r) => r.method() === "POST"), mara.keyboard.press("2")]);
      assert.deepEqual([asked.postDataJSON().question, asked.postDataJSON().text], [question.id, question.offers[1].text]);
      await asked.response();
      played++;
    }
    assert.deepEqual([await places(), await referee.evaluate(() => scrollY)], [before, scrolled]);
  }
  assert.equal(await referee.locator("#affect").getByLabel("Name").inputValue(), "Fireball");
  assert.ok(played > 0 && played < 8, `both outcomes were seen: ${played} of 8 were played`);
});

test("cards and five foes are in view, at a desk and on a phone", async () => {
  const keys = await crowd("fight", "Goblin: 6 HP, 1 Armor, 8 STR, 12 DEX, 8 WIL, spear (d6)");
  for (const [name, options] of Object.entries({ desk, phone })) {
    const page = await person(`${origin}/t/${keys[0]}`, options);
    await page.locator("#second .fighter").nth(4).waitFor();
    const within = async (inner, outer) => {
      const [a, b] = [await page.locator(inner).last().boundingBox(), await page.locator(outer).boundingBox()];
      assert.ok(a.y + a.height <= Math.min(b.y + b.height, options.viewport.height) + 1, `${inner} on a ${name}`);
    };
    await shoot(page, `five-${name}`, { fullPage: false });
    await within("#second .fighter", "#second");
    await within(".card", "#hand");
  }
  const spectator = await person(`${origin}/t/${(await post("/api/tables", { game: "duel", referee: true, blocks: ["9 HP", "9 HP"] }))[-2]}`);
  await sees(spectator, "Waiting for");
});

test("a party's fight, for the README", async () => {
  const keys = await post("/api/tables", {
    game: "bdp", computer: true, rules: { range: "close" },
    entrants: [
      { block: "Mara: 9 HP, 1 Armor, 12 STR, 14 DEX, 10 WIL, spear (d8) [Tonic: action, self, 2 uses, heal d6 STR]", side: "first" },
      { block: "Tam: 9 HP, 11 STR, 12 DEX, 13 WIL, mace (d8)", side: "first" },
      { block: "3 Ghouls: 9 HP, 14 STR, 8 DEX, 3 WIL, claws (d4) [Grave chill: on hit, own attacks impaired, 2 rounds]", side: "second" },
    ],
  });
  await post(`/api/seats/${keys[-1]}`, { do: "affect", words: "Blessed: +1 Armor, 5 rounds", targets: [0] });
  for (let v = await viewOf(keys[-1]); v.rounds === 0; v = await viewOf(keys[-1])) {
    const q = v.questions.find((asked) => asked.seat < 2);
    if (q) await post(`/api/seats/${keys[-1]}`, { do: "answer", question: q.id, text: q.options[0] });
  }
  const page = await person(`${origin}/t/${keys[0]}`);
  await page.locator("#latest", { hasText: /Blessed.*Round 1/s }).waitFor();
  await shoot(page, "table", { fullPage: false });
});

test("each pick from several bestiaries adds, and nothing moves or is lost", async () => {
  const page = await person(origin);
  await page.getByText("Pick from a bestiary").click();
  await page.getByLabel("Paste a bestiary").fill("Banshee: 8 HP, 6 STR, 12 DEX, 15 WIL, touch (d4)");
  const many = Array.from({ length: 300 }, (_, i) => `Beast ${String.fromCharCode(65 + i % 26, 97 + i / 26)}: ${1 + i} HP, 9 STR`).join("\n");
  const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.getByLabel("Or upload some").setInputFiles([file("a.md", many), file("b.csv", "name,hp\nEel,2\n")]);
  await sees(page, "Eel");
  assert.equal(await page.locator("#found > div").count(), 302);
  const pick = named(page, "Opponent").first();
  await pick.click();
  const place = await pick.boundingBox();
  await pick.click();
  assert.deepEqual(await pick.boundingBox(), place);
  assert.match(await link(page, "Opponent 2"), /^Banshee/);
  await sees(page, "is one against one here");
  await page.reload();
  assert.match(await link(page, "Paste a bestiary"), /^Banshee/);
  await page.getByText("Pick from a bestiary").click();
  await sees(page, "Eel");
  await page.getByLabel("Ruleset").selectOption("fight");
  await sees(page, "Every foe makes a WIL save, or is knocked out.");
  await page.getByLabel("How many of").selectOption({ index: 0 });
  await sees(page, "beside Banshee");
  await page.locator("#second").getByLabel("How many", { exact: true }).first().fill("0");
  await page.getByLabel("Party member 1").fill("4 HP, 5 HP");
  await page.locator("[aria-invalid=true]").nth(1).waitFor();

  await press(page, "Forget b.csv");
  await page.getByText("Eel").waitFor({ state: "detached" });
  await page.getByLabel("Or upload some").setInputFiles([file("b.csv", "name,hp\nEel,2\n"), file("it.txt", "Lupo: 6 PF, 12 FOR, morso (d8)")]);
  await sees(page, "Eel");
  await page.reload();
  await page.getByText("Pick from a bestiary").click();
  await page.getByLabel("Their language").selectOption("it");
  await sees(page, "Lupo: 6 HP, 12 STR");
});

test("a reaction is whole on a phone, in either edition, and so is a real throw", async () => {
  const keys = await post("/api/tables", {
    game: "bdp", referee: true, rules: { edition: "2" },
    entrants: [{ block: "Mara: 30 HP, 1 Armor, daggers (d6+d6)", side: "first", gear: 7 }, { block: "4 Skeleton Guards: 9 HP, rusty halberd (d8)", side: "second" }],
  });
  const [small, large] = [await person(`${origin}/t/${keys[0]}`, phone), await person(`${origin}/t/${keys[0]}`)];
  await sees(large, "edition: 2");
  await shoot(large, "near", { fullPage: false });
  assert.deepEqual(await large.locator(".card strong").allInnerTexts().then((all) => all.map((name) => name.slice(0, -1))), ["Attack…", "Move…", "Wait"]);
  await large.getByText("Not now").click();
  await sees(large, "Trip");
  await post(`/api/seats/${keys[-1]}`, { do: "dice", seat: 0, on: true });
  for (let v = await viewOf(keys[-1]); v.questions[0].kind === "choice"; v = await viewOf(keys[-1])) {
    const q = v.questions[0];
    await post(`/api/seats/${keys[-1]}`, { do: "answer", question: q.id, text: q.seat === 0 ? "wait" : q.options[0] });
  }
  await sees(small, "How do they react?");
  for (const page of [small, large]) {
    await sees(page, "rusty halberd (d8), Balanced");
    await sees(page, "Fills your last slot");
    const cut = await page.locator("#status, #hand, .card").evaluateAll((all) => all.filter((e) => e.scrollHeight > e.clientHeight + 1).length);
    assert.equal(cut, 0);
  }
  await shoot(small, "reaction-phone");
  await play(small, "Parry…", "Parry: Skeleton Guard #4");
  await small.getByLabel("Die 1: d6").fill("6");
  await small.getByLabel("Die 2: d6").fill("2");
  await shoot(small, "throw-phone");
  await press(small, "Enter");
  await sees(large, "d6+d6 for damage: 6, 2");
});
