// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { pathToFileURL } from "node:url";

/** Each browser's programs, and how Playwright starts it with no networking of its own. */
const BROWSERS = {
  chromium: {
    programs: ["chromium", "chromium-browser", "google-chrome"],
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  },
  firefox: {
    programs: ["firefox-esr", "firefox"],
    // This channel drives an ordinary Firefox, over WebDriver BiDi.
    channel: "moz-firefox",
    firefoxUserPrefs: {
      "app.normandy.enabled": false,
      "app.update.auto": false,
      "browser.download.alwaysOpenPanel": false,
      "browser.region.network.url": "",
      "browser.topsites.contile.enabled": false,
      "datareporting.healthreport.uploadEnabled": false,
      "dom.push.connection.enabled": false,
      "extensions.systemAddon.update.enabled": false,
      "network.captive-portal-service.enabled": false,
      "network.dns.disabled": true,
      "network.proxy.type": 0,
      "network.trr.mode": 5,
      "toolkit.telemetry.unified": false,
      // As users have it, and Playwright does not: each file has its own storage.
      "security.fileuri.strict_origin_policy": true,
    },
  },
};

function pathOf(browser) {
  return (Deno.env.get("PATH") ?? "").split(delimiter)
    .flatMap((folder) => BROWSERS[browser].programs.map((program) => join(folder, program)))
    .find((path) => existsSync(path));
}

/** The browser that POLYA_TEST_BROWSER names, or else the first on PATH, if there is one. */
export const browserName = Deno.env.get("POLYA_TEST_BROWSER") ?? Object.keys(BROWSERS).find(pathOf);

export async function launch(downloadsPath) {
  // Playwright 1.66 sends a command that Firefox 153 ESR lacks.
  const playwright = await import("npm:playwright-core@1.63.0");
  const { programs: _, ...options } = BROWSERS[browserName];
  const executablePath = pathOf(browserName);
  return await playwright[browserName].launch({ ...options, executablePath, downloadsPath });
}

const DESKTOP = { viewport: { width: 1280, height: 900 }, colorScheme: "light" };
export const PHONE = { viewport: { width: 360, height: 740 }, colorScheme: "dark" };

/** The browser that a test file's tests share, with its tab and its folders, once it is started. */
let session;
let pagesWritten = 0;

async function startSession() {
  const folder = await Deno.makeTempDir({ prefix: "polya 報告 " });
  const downloads = await Deno.makeTempDir({ dir: folder });
  const browser = await launch(downloads);
  return { folder, downloads, browser, tab: await openTab(browser) };
}

async function endSession() {
  if (!session) return;
  const { browser, folder } = session;
  session = undefined;
  await browser.close();
  await Deno.remove(folder, { recursive: true });
}

/** A tab in a new window. `problems` gathers every console error, and every request to a network. */
async function openTab(browser, options = {}) {
  const context = await browser.newContext({ ...DESKTOP, ...options });
  const page = await context.newPage();
  page.setDefaultTimeout(20_000);
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => {
    if (["error", "warning"].includes(message.type())) problems.push(message.text());
  });
  page.on("request", (request) => {
    if (!/^(file|data|blob):/.test(request.url())) problems.push(`Requested ${request.url()}`);
  });
  return { page, problems };
}

/** The shared tab, rid of what the last step left. A new window would cost four times as much. */
async function reuseTab({ viewport, colorScheme }) {
  const { page, problems } = session.tab;
  for (const other of page.context().pages()) if (other !== page) await other.close();
  await page.goto(await write("<!DOCTYPE html>"));
  await page.evaluate("localStorage.clear()");
  await page.setViewportSize(viewport);
  await page.emulateMedia({ colorScheme, media: null });
  await page.mouse.move(0, 0);
  problems.length = 0;
  return session.tab;
}

/** Saves a page, and gives its address. */
async function write(html) {
  const path = join(session.folder, `${pagesWritten++}.html`);
  await Deno.writeTextFile(path, await html);
  return pathToFileURL(path).href;
}

/** Clicks a button, and gives the name and bytes of the file that it downloads. */
export async function downloadFile(button) {
  const page = button.page();
  if (browserName === "chromium") {
    const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
    return { name: file.suggestedFilename(), bytes: await Deno.readFile(await file.path()) };
  }
  // Playwright hears of no download from Firefox, which keeps the file empty until it is whole.
  const folder = session.downloads;
  await button.click();
  for (let tries = 0; tries < 1000; tries++) {
    await delay(20);
    const [name, ...others] = readdirSync(folder);
    if (!name || others.length > 0 || name.endsWith(".part")) continue;
    const bytes = await Deno.readFile(join(folder, name));
    if (bytes.length === 0) continue;
    await Deno.remove(join(folder, name));
    return { name, bytes };
  }
  assert.fail("Nothing was downloaded");
}

export async function download(button) {
  return (await downloadFile(button)).bytes;
}

export async function downloadText(button) {
  return new TextDecoder().decode(await download(button));
}

async function checkPage(html, options, check) {
  // Scripts are turned off for a whole window.
  const isShared = options.javaScriptEnabled !== false;
  const { page, problems } = isShared
    ? await reuseTab({ ...DESKTOP, ...options })
    : await openTab(session.browser, options);
  const drawn = () => page.locator(".chart:empty").first().waitFor({ state: "detached" });
  const url = await write(html);
  await page.goto(url);
  await drawn();
  await check({ page, problems, drawn, url });
  await drawn();
  assert.equal(await page.locator("img").count(), 0);
  assert.doesNotMatch(await page.locator("#page").innerHTML(), /NaN|undefined|Infinity|null/);
  assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"));
  assert.deepEqual(problems, []);
  if (!isShared) await page.context().close();
}

/**
 * A test in the shared browser. `step(name, html, options, check)` opens a page, which must end with
 * no error, no request, no injected tag and no overflow. `write(html)` saves another page.
 * Firefox cannot be put into print or run without scripts, so such steps set `onlyIn: "chromium"`.
 */
export function browserTest(name, body) {
  if (!browserName) console.warn("Skipping the browser tests: no chromium or firefox is on PATH");
  Deno.test.afterAll(endSession);
  // The browser outlives each test.
  const unchecked = { sanitizeOps: false, sanitizeResources: false };
  Deno.test({ name: `In a browser: ${name}`, ignore: !browserName, ...unchecked }, async (t) => {
    session ??= await startSession();
    const step = (name, html, { onlyIn = browserName, ...options }, check) =>
      t.step({ name, ignore: onlyIn !== browserName, fn: () => checkPage(html, options, check) });
    await body(step, write);
  });
}
