import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, BrowserContextOptions } from "npm:playwright-core@1.66.1";

/** The Chromium on PATH, if there is one. */
export const chromiumPath = (Deno.env.get("PATH") ?? "").split(delimiter)
  .flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name))
  )
  .find((path) => existsSync(path));

export async function launch(): Promise<Browser> {
  const { chromium } = await import("npm:playwright-core@1.66.1");
  return await chromium.launch({
    executablePath: chromiumPath,
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/** Opens a file. `problems` gathers every console error, and every request for anything else. */
export async function open(browser: Browser, path: string, options: BrowserContextOptions = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
  page.setDefaultTimeout(20_000);
  const url = pathToFileURL(path).href;
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => {
    if (["error", "warning"].includes(message.type())) problems.push(message.text());
  });
  page.on("request", (request) => {
    if (!request.url().startsWith(url)) problems.push(`Requested ${request.url()}`);
  });
  await page.goto(url);
  const drawn = () => page.locator(".chart:empty").first().waitFor({ state: "detached" });
  await drawn();
  return { page, problems, drawn };
}
