// Real spar processes in a scratch folder, and a headless Chromium to look at them.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const built = (name) => fileURLToPath(new URL(`../../build/${name}`, import.meta.url));
const binary = process.env.SPAR_UNDER_TEST ?? built("spar");

export class Office {
  folder = mkdtempSync(join(tmpdir(), "spar-browser-"));
  #processes = [];
  #environment;

  constructor(token = "") {
    this.#environment = { ...process.env, SPAR_TOKEN: token };
  }

  spar(...words) {
    const options = { cwd: this.folder, env: this.#environment, stdio: "pipe", maxBuffer: 1 << 28 };
    return `${execFileSync(binary, words, options)}`;
  }

  write(config) {
    writeFileSync(join(this.folder, "config.yaml"), JSON.stringify(config));
    return "config.yaml";
  }

  /** Plays the run to its end, and returns its summary. */
  run(config) {
    const kind = ["match", "tune", "openings", "selfplay"].find((key) => key in config);
    return JSON.parse(this.spar(kind, this.write(config), "--json"));
  }

  /** Returns once it has logged the dashboard's `url`, and `until`. */
  start(words, until = /dashboard is at/) {
    const options = {
      cwd: this.folder,
      env: this.#environment,
      stdio: ["ignore", "ignore", "pipe"],
    };
    const child = spawn(binary, [...words, "--web", "127.0.0.1:0"], options);
    this.#processes.push(child);
    let log = "";
    return new Promise((resolve, reject) => {
      child.on("exit", () => reject(new Error(log)));
      child.stderr.on("data", (text) => {
        const url = (log += text).match(/dashboard is at (\S+)\n/)?.[1];
        if (url && until.test(log)) resolve({ child, url, log });
      });
    });
  }

  async close() {
    const alive = this.#processes.filter((child) => child.kill("SIGKILL"));
    await Promise.all(alive.map((child) => once(child, "exit")));
    rmSync(this.folder, { recursive: true });
  }
}

export function launchBrowser() {
  const executablePath =
    process.env.CHROMIUM ??
    process.env.PATH.split(delimiter)
      .map((folder) => join(folder, "chromium"))
      .find(existsSync);
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ];
  return chromium.launch({ executablePath, args });
}

const LAPTOP = { width: 1280, height: 800 };
const PHONE = { width: 375, height: 740 };

/** Fails on any error or warning in the console, but those that are `expected`. */
export async function visit(browser, url, use, expected = /(?!)/) {
  const page = await browser.newPage({ viewport: LAPTOP });
  // Only a hang takes this long, even on a busy machine.
  page.setDefaultTimeout(120_000);
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.stack));
  page.on("console", (message) => {
    if (["error", "warning"].includes(message.type()) && !expected.test(message.text()))
      complaints.push(message.text());
  });
  page.on("request", (request) => {
    if (!request.url().replace("blob:", "").startsWith(url.split("#")[0]))
      complaints.push(request.url());
  });
  try {
    await page.goto(url);
    await use(page);
  } catch (error) {
    throw complaints.length > 0 ? new Error(complaints.join("\n"), { cause: error }) : error;
  } finally {
    await page.close();
  }
  assert.deepEqual(complaints, []);
}

/** The points of the first line of the chart that has this label. */
export async function plotted(page, label) {
  const canvas = page.getByRole("img", { name: label, exact: true });
  return canvas.evaluate((element) => window.Chart.getChart(element).data.datasets[0].data);
}

export function towerOn(page, square) {
  return page.locator(`[data-square="${square}"]`).getAttribute("data-tower");
}

/**
 * Checks that the view fits a laptop and a phone. If SPAR_SCREENSHOTS names a folder, it also gets
 * pictures of both, light and dark.
 */
export async function checkLayout(page, name) {
  const folder = process.env.SPAR_SCREENSHOTS;
  for (const [device, viewport] of Object.entries({ phone: PHONE, laptop: LAPTOP })) {
    await page.setViewportSize(viewport);
    await page.waitForFunction(() => !document.querySelector("spar-chart:empty"));
    await page.waitForFunction(() => document.documentElement.scrollWidth <= innerWidth);
    for (const colorScheme of folder ? ["dark", "light"] : []) {
      const height = await page.evaluate(() => document.documentElement.scrollHeight);
      await page.setViewportSize({
        ...viewport,
        height: device === "phone" || height > 1100 ? Math.min(height, 1700) : viewport.height,
      });
      await page.evaluate(() => scrollTo(0, 0));
      await page.emulateMedia({ colorScheme });
      await page.waitForTimeout(800);
      mkdirSync(folder, { recursive: true });
      await page.screenshot({
        path: join(folder, `${name}-${device}-${colorScheme}.png`),
        fullPage: height <= 1100,
      });
    }
    await page.setViewportSize(viewport);
  }
}
