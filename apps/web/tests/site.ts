// The built site on a plain static server, Chromium, and the native program beside them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { after, before, describe } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const root = join(import.meta.dirname, "../../..");
export const sitePath = join(root, "build/web/site");
export const scratch = mkdtempSync(join(tmpdir(), "alluvium-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export const native = (program, ...words) =>
  execFileSync(join(root, "build/release/bin", program), words, {
    encoding: "utf8",
    stdio: "pipe",
  });
export const nativeRun = (...words) => JSON.parse(native("alluvium", "run", ...words, "--json"));
export const sceneText = (name) => readFileSync(join(root, "scenes", `${name}.toml`), "utf8");

const types = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};
const isolation = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

/**
 * Under a sub-path, and with no type for WebAssembly. `inWorker` is a function that the worker runs
 * before all else, to stand in for another browser or machine.
 */
export async function serve({ isolated = false, inWorker, folder = sitePath } = {}) {
  const served = new Set();
  const server = createServer((request, response) => {
    const name =
      new URL(request.url, "http://localhost").pathname.replace("/some/where/", "") || "index.html";
    if (!existsSync(join(folder, name))) return response.writeHead(404).end();
    served.add(name);
    response.writeHead(200, {
      "Content-Type": types[extname(name)] ?? "application/octet-stream",
      ...(isolated && isolation),
    });
    if (inWorker && /^assets\/main-.*\.js$/.test(name)) response.write(`(${inWorker})();`);
    response.end(readFileSync(join(folder, name)));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return { url: `http://localhost:${server.address().port}/some/where/`, served, close };
}

export function findChromium() {
  const places = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  const found = process.env.ALLUVIUM_CHROMIUM ?? places.find(existsSync);
  if (!found) throw new Error("Install Chromium, or name it in ALLUVIUM_CHROMIUM.");
  return found;
}

const softwareWebGpu = [
  "--enable-unsafe-webgpu",
  "--use-webgpu-adapter=swiftshader",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
];

export const launch = (graphics) =>
  chromium.launch({
    executablePath: findChromium(),
    args: [
      "--disable-quic",
      "--disable-background-networking",
      ...(graphics === "WebGPU" ? softwareWebGpu : []),
    ],
  });

/** The limit only stops a hang. */
export async function eventually(what, holds) {
  for (const deadline = Date.now() + 60_000; !(await holds()); await sleep(50)) {
    if (Date.now() > deadline) throw new Error(`It never came true that ${what}.`);
  }
}

export function countPixels(png, test) {
  const { data } = PNG.sync.read(png);
  let total = 0;
  for (let i = 0; i < data.length; i += 4) total += test(data[i], data[i + 1], data[i + 2]) ? 1 : 0;
  return total;
}

/** The app in a page, as a user meets it. */
export class App {
  problems = [];
  /** Before leaving. */
  timesAsked = 0;

  static async open(context, url) {
    const app = new App();
    app.page = await context.newPage();
    app.page.setDefaultTimeout(60_000);
    app.page.on("pageerror", (error) => app.problems.push(error.message));
    app.page.on("console", (message) => {
      if (message.type() === "error" || /WGSL|GL_INVALID/.test(message.text()))
        app.problems.push(message.text());
    });
    app.page.on("dialog", (dialog) => {
      ++app.timesAsked;
      void dialog.accept();
    });
    await app.page.goto(url);
    await app.button("Scenes").waitFor();
    return app;
  }

  button = (name) => this.page.getByRole("button", { name, exact: true });
  press = (name) => this.button(name).click();
  summary = () => this.page.evaluate(() => window.alluvium.summary());
  tick = (count) => this.page.evaluate((n) => window.alluvium.tick(n), count);
  load = (text) => this.page.evaluate((scene) => window.alluvium.load(scene), text);
  openSave = (path) =>
    this.page.evaluate(
      (bytes) => window.alluvium.open(new Blob([Uint8Array.fromBase64(bytes)])),
      readFileSync(path, "base64"),
    );
  count = async (material) => (await this.summary()).counts[material];
  has = (material, count) =>
    eventually(
      `there are ${count} of ${material}`,
      async () => (await this.count(material)) === count,
    );
  notice = () => this.page.getByRole("alert").innerText();
  inWorker = (work) => this.page.workers()[0].evaluate(work);

  /** 124 by 76 cells, paused. */
  async loadSand(more = "") {
    await this.load(`kind = "sand"\nsize = [124, 76]\n${more}`);
    await this.button("Play").waitFor();
  }

  /** The middle of a cell of that world, on the page. */
  async at(x, y) {
    const box = await this.page.getByRole("application").boundingBox();
    const fitting = Math.min(box.width / 124, box.height / 76);
    const scale = Math.floor(fitting) >= 0.9 * fitting ? Math.floor(fitting) : fitting;
    return [
      box.x + box.width / 2 + (x - 61.5) * scale,
      box.y + box.height / 2 + (y - 37.5) * scale,
    ];
  }

  async drag(from, to = from) {
    await this.page.mouse.move(...(await this.at(...from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.at(...to)));
    await this.page.mouse.up();
  }

  slider = (name) => this.page.getByRole("slider", { name, exact: true });
  reads = (name, text) =>
    eventually(
      `${name} reads ${text}`,
      async () => (await this.slider(name).getAttribute("aria-valuetext")) === text,
    );
  holds = (name) => this.page.getByRole("button", { name, exact: true, pressed: true }).waitFor();
  isTitled = (name) =>
    eventually(
      `it is titled ${name}`,
      async () => (await this.page.title()) === `Alluvium: ${name}`,
    );

  /** A rectangle of wall, 10 by 10, in that world. */
  async drawBlock(x, y) {
    const before = await this.count("wall");
    await this.page.keyboard.press("r");
    await this.press("wall");
    await this.drag([x, y], [x + 9, y + 9]);
    await this.has("wall", before + 100);
  }

  /** Whether the page would ask before it is left. */
  isAtRisk = () =>
    this.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

  /** At the first moment that leaving does not ask. */
  async reload() {
    await eventually("nothing is at risk", async () => !(await this.isAtRisk()));
    await this.page.reload();
    await this.button("Scenes").waitFor();
  }

  /** Opens My worlds, and waits until it lists just these. */
  async lists(...names) {
    if ((await this.page.getByRole("dialog").count()) === 0) await this.press("My worlds");
    await this.page.getByRole("dialog", { name: "My worlds" }).waitFor();
    const listed = () =>
      this.page.getByRole("article").evaluateAll((all) => all.map((each) => each.ariaLabel).sort());
    await eventually(
      `the library has ${names}`,
      async () => `${await listed()}` === `${names.sort()}`,
    );
  }

  async touch(type, ...points) {
    this.fingers ??= await this.page.context().newCDPSession(this.page);
    await this.fingers.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
  }

  async chooseFile(file) {
    await this.press("File");
    const [chooser] = await Promise.all([
      this.page.waitForEvent("filechooser"),
      this.press("Open…"),
    ]);
    await chooser.setFiles(file);
  }

  /** How many of the canvas's pixels pass a test of their red, green and blue. */
  async pixels(test) {
    const clip = await this.page.getByRole("application").boundingBox();
    return countPixels(await this.page.screenshot({ clip }), test);
  }
}

export const phone = {
  viewport: { width: 390, height: 780 },
  hasTouch: true,
  isMobile: true,
  deviceScaleFactor: 2,
};

/** Describes tests once for each build. `define` gets a function that opens the app for a test. */
export function onBothBuilds(graphics, define) {
  // Without a real GPU the opening scene is slow to draw, so the page starts on a link to nothing.
  const [scene, save] = ["blank.toml", "blank.alv"].map((name) => join(scratch, name));
  writeFileSync(scene, 'kind = "sand"\nsize = [8, 8]');
  nativeRun(scene, "--ticks=0", "-o", save);
  let browser;
  before(async () => (browser = await launch(graphics)));
  after(() => browser.close());
  for (const isolated of [false, true]) {
    describe(isolated ? "with threads" : "on one thread", () =>
      define(async (test, options = { viewport: { width: 1000, height: 640 } }) => {
        const [site, context] = await Promise.all([
          serve({ isolated }),
          browser.newContext(options),
        ]);
        const app = await App.open(context, `${site.url}#world=${readFileSync(save, "base64url")}`);
        test.after(async () => {
          await Promise.all([context.close(), site.close()]);
          assert.deepEqual(app.problems, []);
        });
        await app.loadSand();
        assert.equal((await app.summary()).threads > 1, isolated);
        return Object.assign(app, {
          openAnother: (fragment = "") => App.open(context, site.url + fragment),
        });
      }),
    );
  }
}
