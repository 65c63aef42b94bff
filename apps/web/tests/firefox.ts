// Firefox, through geckodriver: Playwright drives only a build of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { countPixels, eventually, scratch } from "./site.ts";

const { ALLUVIUM_ENV: environment, ALLUVIUM_FIREFOX: home } = process.env;

/** The environment's software GPU and Vulkan loader, but none of its other libraries. */
function softwareGpu(folder) {
  symlinkSync(join(environment, "lib/libvulkan.so.1"), join(folder, "libvulkan.so.1"));
  const drivers = join(environment, "share/vulkan/icd.d");
  return { LD_LIBRARY_PATH: folder, VK_DRIVER_FILES: join(drivers, readdirSync(drivers)[0]) };
}

export class Firefox {
  static async launch() {
    if (!home) throw new Error("Run this through `./dev test web`, which installs Firefox.");
    const firefox = new Firefox();
    const folder = mkdtempSync(join(scratch, "firefox-"));
    firefox.driver = spawn(join(home, "bin/geckodriver"), ["--port=0", "--websocket-port=0"], {
      env: { ...process.env, ...softwareGpu(folder), HOME: folder, TMPDIR: folder },
      stdio: ["ignore", "pipe", "ignore"],
    });
    const lines = createInterface(firefox.driver.stdout);
    const [line] = await once(lines, "line");
    firefox.address = `http://${/Listening on (\S+)/.exec(line)[1]}/session`;
    const options = {
      binary: join(home, "bin/FirefoxApp/firefox"),
      args: ["--headless", "--width=1000", "--height=700"],
      prefs: { "dom.webgpu.enabled": true, "gfx.webgpu.ignore-blocklist": true },
    };
    try {
      const { sessionId } = await firefox.send("", {
        capabilities: {
          alwaysMatch: { "moz:firefoxOptions": options, timeouts: { script: 120_000 } },
        },
      });
      firefox.address += `/${sessionId}`;
    } catch (error) {
      firefox.driver.kill();
      throw error;
    }
    return firefox;
  }

  /** A command of WebDriver. */
  async send(path, body, method = body ? "POST" : "GET") {
    const response = await fetch(this.address + path, {
      method,
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(value.message);
    return value;
  }

  async close() {
    await this.send("", undefined, "DELETE").finally(() => this.driver.kill());
  }

  evaluate = (work, ...args) =>
    this.send("/execute/sync", { script: `return (${work})(...arguments);`, args });
  /** A function of `window.alluvium`. */
  call = (name, ...args) =>
    this.evaluate((which, all) => window.alluvium[which](...all), name, args);
  notices = () =>
    this.evaluate(() =>
      [...document.querySelectorAll("[role=alert]")].map((each) => each.innerText),
    );

  async open(url) {
    await this.send("/url", { url });
    await eventually("the app starts", () =>
      this.evaluate(() => Boolean(document.querySelector("header, [role=alert]"))),
    );
  }

  /** How many of the page's pixels pass a test of their red, green and blue. */
  async pixels(test) {
    return countPixels(Buffer.from(await this.send("/screenshot"), "base64"), test);
  }
}
