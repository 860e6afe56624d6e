// Real spar processes in a scratch folder, and a headless browser to look at them: Chromium, or with
// SPAR_BROWSER=firefox, that.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

export const built = (name) => fileURLToPath(new URL(`../../build/${name}`, import.meta.url));
const binary = process.env.SPAR_UNDER_TEST ?? built("spar");

export class Office {
  folder = mkdtempSync(join(tmpdir(), "spar-browser-"));
  #processes = [];
  #environment;

  constructor(token = "") {
    this.#environment = {
      ...process.env,
      SPAR_TOKEN: token,
      XDG_CACHE_HOME: join(this.folder, "cache"),
    };
  }

  spar(...words) {
    const options = { cwd: this.folder, env: this.#environment, stdio: "pipe", maxBuffer: 1 << 28 };
    return `${execFileSync(binary, words, options)}`;
  }

  write(config, name = "config.yaml") {
    writeFileSync(
      join(this.folder, name),
      typeof config === "string" ? config : JSON.stringify(config),
    );
    return name;
  }

  /** Makes a repository with a branch for each entry: the weights of `spar engine loa`. Returns its engines file. */
  repository(branches) {
    const git = (...words) =>
      execFileSync(
        "git",
        [
          "-c",
          "user.name=test",
          "-c",
          "user.email=test@example.invalid",
          "-c",
          "commit.gpgsign=false",
          ...words,
        ],
        {
          cwd: join(this.folder, "source"),
          stdio: "pipe",
        },
      );
    mkdirSync(join(this.folder, "source"));
    git("init");
    for (const [branch, weights] of Object.entries(branches)) {
      const bench = `[ "$1" = bench ] && exec echo ${100 + branch.length} nodes 900 nps`;
      this.write(
        `#!/bin/sh\n${bench}\nexec '${binary}' engine loa --weights ${weights}\n# ${branch}\n`,
        "source/engine",
      );
      git("switch", "--create", branch);
      git("add", ".");
      git("commit", "--message", `Play with ${weights} weights`);
    }
    return this.write(
      { mine: { repository: "source", build: ["chmod", "+x", "engine"], command: "./engine" } },
      "engines.yaml",
    );
  }

  /** Plays the run to its end, and returns its summary. */
  run(config) {
    const kind = ["match", "tune", "openings", "selfplay"].find((key) => key in config);
    return JSON.parse(this.spar(kind, this.write(config), "--json"));
  }

  /** Returns once it has logged the dashboard's `url`, and `until`. */
  start(words, until = /dashboard is at/, web = "127.0.0.1:0") {
    const options = {
      cwd: this.folder,
      env: this.#environment,
      stdio: ["ignore", "ignore", "pipe"],
    };
    const child = spawn(binary, [...words, "--web", web], options);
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

export const isFirefox = process.env.SPAR_BROWSER === "firefox";

// Firefox does not tell Playwright of its downloads, so both browsers' are looked for here.
const downloads = mkdtempSync(join(tmpdir(), "spar-downloads-"));
process.on("exit", () => rmSync(downloads, { recursive: true }));

function onPath(...programs) {
  const folders = process.env.PATH.split(delimiter);
  return programs
    .flatMap((program) => folders.map((folder) => join(folder, program)))
    .find(existsSync);
}

export function launchBrowser() {
  if (isFirefox) {
    // This channel drives an ordinary Firefox, by WebDriver BiDi.
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
      firefoxUserPrefs: { "network.dns.disabled": true },
      downloadsPath: downloads,
    });
  }
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ];
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
    args,
    downloadsPath: downloads,
  });
}

// What the console shows of a refusal, and however a dying server is met.
export const REFUSED_OR_GONE = /status of (400|401|503)|net::ERR_/;

// Only a hang takes this long, even on a busy machine.
const PATIENCE = Number(process.env.SPAR_PATIENCE ?? 120) * 1000;

const LAPTOP = { width: 1280, height: 800 };
export const PHONE = { width: 375, height: 740 };

/** Fails on any error or warning in the console, but those that are `expected`. */
export async function visit(browser, url, use, expected = /(?!)/) {
  const page = await browser.newPage({ viewport: LAPTOP });
  page.setDefaultTimeout(PATIENCE);
  const complaints = [];
  page.on("pageerror", (error) => {
    // To take a picture in Firefox, Playwright adds a style, which the page's policy refuses.
    if (!(process.env.SPAR_SCREENSHOTS && error.message.includes("blocked an inline style")))
      complaints.push(`${error.message}\n${error.stack}`);
  });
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

/** The points of a dataset of the chart that has this label; by default, of its first line. */
export async function plotted(page, label, dataset = 0) {
  const canvas = page.getByRole("img", { name: label, exact: true });
  return canvas.evaluate(
    (element, i) => window.Chart.getChart(element).data.datasets[i].data,
    dataset,
  );
}

/** Clicks the button, and returns the text of the file that it gives. */
export async function downloaded(page, name) {
  const paths = () => readdirSync(downloads).map((file) => join(downloads, file));
  const isWhole = (path) =>
    !/\.(part|crdownload)$/.test(path) && statSync(path, { throwIfNoEntry: false })?.size > 0;
  for (const path of paths()) rmSync(path);
  await page.getByRole("button", { name }).click();
  const deadline = Date.now() + PATIENCE;
  while (paths().length !== 1 || !paths().every(isWhole)) {
    assert.ok(Date.now() < deadline, "Nothing was downloaded.");
    await page.waitForTimeout(20);
  }
  return readFileSync(paths()[0], "utf8");
}

/** In Firefox, `page.goBack` may wait for a load that does not come. */
export const goBack = (page) => page.evaluate(() => history.back());

/** Whether all of it is within the window, as that is scrolled now. */
export function isInSight(locator) {
  return locator.evaluate((element) => {
    const { top, bottom, left, right } = element.getBoundingClientRect();
    return top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
  });
}

export function towerOn(page, square) {
  return page.locator(`[data-square="${square}"]`).getAttribute("data-tower");
}

/**
 * Checks that the view fits a laptop and a phone. If SPAR_SCREENSHOTS names a folder, it also gets
 * pictures of both; from Chromium, light and dark.
 */
export async function checkLayout(page, name) {
  const folder = process.env.SPAR_SCREENSHOTS;
  for (const [device, viewport] of Object.entries({ phone: PHONE, laptop: LAPTOP })) {
    await page.setViewportSize(viewport);
    await page.waitForFunction(() => !document.querySelector("spar-chart:empty"));
    await page.waitForFunction(() => document.documentElement.scrollWidth <= innerWidth);
    for (const colorScheme of folder ? (isFirefox ? ["light"] : ["dark", "light"]) : []) {
      const height = await page.evaluate(() => document.documentElement.scrollHeight);
      await page.setViewportSize({
        ...viewport,
        height: device === "phone" || height > 1100 ? Math.min(height, 1700) : viewport.height,
      });
      await page.evaluate(() => scrollTo(0, 0));
      if (!isFirefox) await page.emulateMedia({ colorScheme });
      await page.waitForTimeout(300);
      mkdirSync(folder, { recursive: true });
      await page.screenshot({
        path: join(folder, `${name}-${device}-${isFirefox ? "firefox" : colorScheme}.png`),
        fullPage: height <= 1100,
      });
    }
    await page.setViewportSize(viewport);
  }
}
