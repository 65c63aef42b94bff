// The built site on a plain static server, Chromium, and the native program beside them.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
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
export async function serve({ isolated = false, inWorker } = {}) {
  const served = new Set();
  const server = createServer((request, response) => {
    const name =
      new URL(request.url, "http://localhost").pathname.replace("/some/where/", "") || "index.html";
    if (!existsSync(join(sitePath, name))) return response.writeHead(404).end();
    served.add(name);
    response.writeHead(200, {
      "Content-Type": types[extname(name)] ?? "application/octet-stream",
      ...(isolated && isolation),
    });
    if (inWorker && /^assets\/main-.*\.js$/.test(name)) response.write(`(${inWorker})();`);
    response.end(readFileSync(join(sitePath, name)));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return { url: `http://localhost:${server.address().port}/some/where/`, served, close };
}

function findChromium() {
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

  static async open(context, url) {
    const app = new App();
    app.page = await context.newPage();
    app.page.setDefaultTimeout(60_000);
    app.page.on("pageerror", (error) => app.problems.push(error.message));
    app.page.on("console", (message) => {
      if (message.type() === "error" || /WGSL|GL_INVALID/.test(message.text()))
        app.problems.push(message.text());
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
