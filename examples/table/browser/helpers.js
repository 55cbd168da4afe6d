// The real server and real browsers, for the tests. Set SCREENSHOTS to a folder to keep pictures.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, afterEach, before } from "node:test";
import { chromium, firefox } from "playwright-core";

const work = mkdtempSync(join(tmpdir(), "riposte-table-"));
const problems = [];
const browsers = {};
let server;
let origin;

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
});

after(async () => {
  for (const browser of Object.values(browsers)) await browser.close();
  await kill();
  rmSync(work, { recursive: true });
  assert.deepEqual(problems, []);
});

function onPath(...names) {
  const found = process.env.PATH.split(delimiter).flatMap((dir) => names.map((name) => join(dir, name))).find(existsSync);
  assert.ok(found, `${names[0]} is not on PATH`);
  return found;
}

const launchers = {
  chromium: () => chromium.launch({ executablePath: onPath("chromium", "chromium-browser"), args: ["--disable-gpu", "--disable-quic"] }),
  firefox: () => firefox.launch({ channel: "moz-firefox", executablePath: onPath("firefox-esr", "firefox") }),
};

async function restart() {
  await kill();
  await start(new URL(origin).host);
}

const phone = { viewport: { width: 390, height: 720 }, isMobile: true, hasTouch: true };
const desk = { viewport: { width: 1280, height: 800 } };
const contexts = [];

afterEach(() => Promise.all(contexts.splice(0).map((context) => context.close())));

// Each person has a browser of their own. All that the server's API sends them is noted in page.received.
async function person(url, { browser = "chromium", ...options } = desk, prepare = () => {}) {
  browsers[browser] ??= await launchers[browser]();
  const context = await browsers[browser].newContext(options);
  contexts.push(context);
  await context.addInitScript(prepare);
  const page = await context.newPage();
  page.setDefaultTimeout(Number(process.env.PATIENCE ?? 60_000));
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("dialog", (dialog) => dialog.accept());
  page.received = [];
  page.on("response", async (response) => {
    if (browser === "chromium" && response.url().includes("/api/seats/") && response.status() !== 304) page.received.push(await response.text().catch(() => ""));
  });
  await page.goto(url);
  return page;
}

async function host({ game = "duel", blocks = [], against = "Play a friend", options, at = origin, prepare } = {}) {
  const page = await person(at, options, prepare);
  await page.getByLabel("Ruleset").selectOption(game);
  for (const [i, block] of blocks.entries()) await page.getByLabel(["Party member 1", "Opponent 1"][i]).fill(block);
  await press(page, against);
  return page;
}

const link = (page, label) => page.getByLabel(label, { exact: true }).inputValue();
const named = (page, name) => page.getByRole("button", { name, exact: true });
const press = (page, name) => named(page, name).click();
const sees = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor();

// Cards that have only just appeared take no key, and no click if the last were taken away.
const settled = (page) => page.locator("#hand[data-question][aria-busy=false]").waitFor();

// Plays cards by their names, from the first step to the last.
async function play(page, ...names) {
  await settled(page);
  for (const name of names) await page.locator("#hand").getByRole("button", { name, exact: true }).first().click();
}

async function post(path, body) {
  const response = await fetch(origin + path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
  return response.json();
}

const viewOf = async (key) => (await fetch(`${origin}/api/seats/${key}`)).json();
const keyOf = (page) => new URL(page.url()).pathname.split("/")[2];

// Waits until a page has drawn all that has happened at its table.
async function caughtUp(page) {
  const { latest } = await viewOf(keyOf(page));
  await page.waitForFunction((n) => Number(document.querySelector("#table")?.dataset.latest) >= n, latest);
}

async function recruit(page, block) {
  const field = page.getByLabel("A newcomer's stat block");
  await field.fill(block);
  await press(page, "Add the newcomer");
  await page.waitForFunction((input) => input.value === "", await field.elementHandle());
}

// In Firefox a screenshot adds an inline style, which the page's policy refuses.
async function shoot(page, name, options) {
  if (!process.env.SCREENSHOTS || page.context().browser() !== browsers.chromium) return;
  await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true, caret: "initial", ...options });
}

// Delays the commands that a page sends until release is called, as a slow network would.
async function holdCommand(page) {
  const hold = {};
  const released = new Promise((resolve) => (hold.release = resolve));
  await page.route("**/api/seats/*", async (route) => {
    if (route.request().method() === "POST") await released;
    await route.continue();
  });
  return hold;
}

export { caughtUp, desk, holdCommand, host, keyOf, kill, link, named, origin, person, phone, play, post, press, recruit, restart, sees, settled, shoot, start, viewOf, work };
