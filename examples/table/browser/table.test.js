// Plays at the real server in a real Chromium. Set SCREENSHOTS to a folder to keep pictures.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

const work = mkdtempSync(join(tmpdir(), "riposte-table-"));
const problems = [];
let browser, server, origin;

async function start(addr) {
  server = spawn(join(work, "table"), ["--addr", addr, "--dir", join(work, "fights")], { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(server.stdout, "data");
  origin = `${line}`.match(/http:\S+/)[0];
}

async function kill() {
  server.kill("SIGKILL");
  await once(server, "exit");
}

before(async () => {
  execFileSync("go", ["build", "-o", join(work, "table"), ".."], { stdio: "inherit" });
  await start("127.0.0.1:0");
  const executablePath = process.env.PATH.split(delimiter).flatMap((dir) => [join(dir, "chromium"), join(dir, "chromium-browser")]).find(existsSync);
  assert.ok(executablePath, "chromium is not on PATH");
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});

after(async () => {
  await browser?.close();
  await kill();
  rmSync(work, { recursive: true });
  assert.deepEqual(problems, []);
});

const phone = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

// Each person has a browser of their own. All that the server's API sends them is noted in page.received.
async function person(url, options = { viewport: { width: 1000, height: 900 } }) {
  const page = await (await browser.newContext({ reducedMotion: "reduce", ...options })).newPage();
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => problems.push(error.message));
  page.received = [];
  page.on("response", async (response) => {
    if (response.url().includes("/api/") && !response.url().endsWith("/events")) page.received.push(await response.text().catch(() => ""));
  });
  const devtools = await page.context().newCDPSession(page);
  devtools.on("Network.eventSourceMessageReceived", (event) => page.received.push(event.data));
  await devtools.send("Network.enable");
  await page.goto(url);
  return page;
}

async function host({ game = "duel", blocks = [], against = "Play a friend", options } = {}) {
  const page = await person(origin, options);
  await page.getByLabel("Ruleset").selectOption(game);
  for (const [i, block] of blocks.entries()) await page.getByLabel(["Your fighter", "The opponent"][i]).fill(block);
  await page.getByRole("button", { name: against }).click();
  return page;
}

const link = (page, label) => page.getByLabel(label).inputValue();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const sees = (page, text) => page.getByText(text).first().waitFor();
const shoot = (page, name, options) => process.env.SCREENSHOTS && page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true, ...options });
const sturdy = ["Mara: 30 HP, 12 STR, sword (d6)", "Corvin: 30 HP, 12 STR, sword (d6)"];

test("two players, a reload and a restart", async () => {
  const mara = await host({ blocks: sturdy });
  const corvin = await person(await link(mara, "Send to Corvin"), phone);
  await press(mara, "Push");
  await corvin.locator("#hand0 .card.down").waitFor();
  await mara.reload();
  await sees(mara, "Push, face down");

  await kill();
  await sees(corvin, "The connection is lost");
  await start(new URL(origin).host);
  await corvin.locator("#error:empty").waitFor({ state: "attached" });
  await corvin.getByRole("button", { name: "Feint" }).tap();
  for (const page of [mara, corvin]) {
    await sees(page, "Mara's Push beats Feint");
    assert.deepEqual(await page.locator(".card.up").allTextContents(), ["Push", "Feint"]);
    assert.equal(await page.locator(".die").count(), 2);
    await page.locator("#chart .side0 circle").nth(1).waitFor();
  }
  assert.ok(await corvin.evaluate(() => document.documentElement.scrollWidth <= 360), "it fits a phone");
});

test("nothing that one player receives depends on the other's sealed card", async () => {
  const received = [];
  for (const card of ["Push", "Feint"]) {
    const mara = await host();
    await sees(mara, "If both play their best");
    const corvin = await person(await link(mara, "Send to Corvin"));
    await sees(corvin, "Waiting for Mara and you.");
    await press(mara, card);
    await sees(corvin, "Waiting for you.");
    await corvin.reload();
    await sees(corvin, "Waiting for you.");
    const direct = await corvin.evaluate(() => fetch(location.pathname.replace("/t/", "/api/seats/")).then((r) => r.text()));
    received.push([new Set([...corvin.received, direct]), await corvin.locator("main").innerHTML()]);
    assert.ok(mara.received.some((text) => text.includes(`"chosen":"${card.toLowerCase()}"`)), "the test can see a sealed card");
  }
  assert.ok(received[0][0].size >= 2);
  assert.deepEqual(received[0], received[1]);
});

test("the referee corrects, switches to real dice and undoes", async () => {
  const mara = await host();
  await shoot(mara, "invitation");
  const corvin = await person(await link(mara, "Send to Corvin"), phone);
  const referee = await person(await link(mara, "The referee's link"));
  const form = referee.locator("#correct1");
  await form.getByLabel("HP", { exact: true }).fill("9");
  await form.getByRole("button", { name: "Correct" }).click();
  await sees(referee, "above its maximum");
  await form.getByLabel("Max HP").fill("9");
  await form.getByRole("button", { name: "Correct" }).click();
  await sees(mara, "9/9");
  for (const seat of [0, 1]) {
    await referee.locator(`#correct${seat}`).getByRole("button", { name: "Use real dice" }).click();
    await sees(referee, `Real dice are now thrown for: ${["Mara.", "Mara, Corvin."][seat]}`);
  }
  const type = async (page, faces) => {
    await page.getByLabel("throws").fill(faces);
    await page.keyboard.press("Enter");
  };
  const round = async (n, cards, faces) => {
    await press(mara, cards[0]);
    await press(corvin, cards[1]);
    await type(mara, faces[0]);
    await type(corvin, faces[1]);
    await referee.getByRole("heading", { name: `Round ${n}`, exact: true }).waitFor();
  };
  await round(1, ["Push", "Parry"], ["3", "6"]);
  await round(2, ["Push", "Feint"], ["4", "1"]);
  await round(3, ["Feint", "Parry"], ["1 3", "2"]);
  await sees(mara, "Round 4: what does Mara choose?");
  await press(corvin, "Parry");
  await mara.locator("#hand1 .card.down").waitFor();
  await mara.locator("#chart .side0 circle").nth(3).waitFor();
  await shoot(mara, "table", { clip: { x: 0, y: 0, width: 1000, height: Math.round((await mara.locator("#links").boundingBox()).y) } });
  await shoot(corvin, "phone");
  await shoot(referee, "referee");

  await press(referee, "Undo");
  for (const page of [mara, corvin]) await sees(page, "Round 3 (undone)");
  await press(mara, "Push");
  await press(corvin, "Push");
  await type(mara, "7");
  await sees(mara, "d6 cannot show");
  referee.on("dialog", (dialog) => dialog.accept());
  await press(referee, "Close the table");
  await sees(corvin, "This link is for no open table.");
});

for (const game of ["duel", "oddduel", "bdp"]) {
  test(`${game} against the computer, by keyboard alone`, async () => {
    const page = await host({ game, against: "Play the computer", blocks: ["3 HP, 6 STR, sword (d6)", "2 HP, 5 STR, axe (d8)"] });
    for (let round = 1; ; round++) {
      await page.locator("#status").filter({ hasText: /Waiting for you\.|wins\./ }).waitFor();
      if ((await page.locator("#status").textContent()).includes("wins")) break;
      for (const key of round % 2 ? ["1"] : ["Tab", "Enter"]) await page.keyboard.press(key);
      await page.getByRole("heading", { name: `Round ${round}`, exact: true }).waitFor();
    }
    await page.locator("#chart .side0 circle").nth(1).waitFor();
  });
}

test("names stay text, and a bad stat block is explained", async () => {
  const name = "<img src=x onerror=alert(1)><b>Eve</b>";
  const page = await host({ against: "Play the computer", blocks: ["4 HP, 9 STR, 8 STR"], options: phone });
  await sees(page, "stat block 1: line 1");
  await shoot(page, "new");
  await page.getByLabel("Your fighter").fill(`{${JSON.stringify(name)}}: 4 HP`);
  await press(page, "Play the computer");
  await press(page, "Parry");
  await sees(page, `${name}'s Parry`);
  assert.equal(await page.locator("img, b").count(), 0);
});
