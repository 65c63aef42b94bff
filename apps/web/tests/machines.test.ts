// Chromium, made to behave as other browsers, GPUs and keyboards do.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { App, eventually, launch, nativeRun, sceneText, serve } from "./site.ts";

let browser;
before(async () => (browser = await launch("WebGPU")));
after(() => browser.close());

async function open(
  context,
  { query = "", viewport = { width: 900, height: 500 }, ...options } = {},
) {
  const site = await serve(options);
  const app = await App.open(await browser.newContext({ viewport }), site.url + query);
  context.after(() => Promise.all([app.page.close(), site.close()]));
  return app;
}

const pool = (spacing) => `kind = "fluid"
solver = "relaxed"
spacing = ${spacing}
tank = { size = [1, 1, 0.6] }
liquid = [{ box = [0, 0, 0, 0.5, 0.6, 0.6] }]`;

function passForRealGpu() {
  Object.defineProperties(GPUAdapterInfo.prototype, {
    isFallbackAdapter: { value: false },
    architecture: { value: "real" },
  });
}

test("a real GPU gets a fluid only if it solves that one faster", async (context) => {
  const app = await open(context, { inWorker: passForRealGpu });
  // It takes no time to compute or draw, but a while to answer.
  await app.inWorker(() => {
    GPUComputePassEncoder.prototype.dispatchWorkgroups = () => {};
    GPURenderPassEncoder.prototype.draw = () => {};
    const { mapAsync } = GPUBuffer.prototype;
    GPUBuffer.prototype.mapAsync = async function (mode) {
      await new Promise((resolve) => setTimeout(resolve, 30));
      return mapAsync.call(this, mode);
    };
  });
  const backendOf = async (spacing) => {
    await app.load(pool(spacing));
    return (await app.summary()).backend;
  };
  assert.equal(await backendOf(0.1), "cpu");
  assert.equal(await backendOf(0.008), "gpu");
});

test("a read-back is not left waiting by a browser that answers only at a submission", async (context) => {
  const app = await open(context, { query: "?backend=gpu" });
  await app.inWorker(() => {
    const waiting = [];
    const [{ mapAsync }, { submit }] = [GPUBuffer.prototype, GPUQueue.prototype];
    GPUBuffer.prototype.mapAsync = async function (mode) {
      await mapAsync.call(this, mode);
      await new Promise((resolve) => waiting.push(resolve));
    };
    GPUQueue.prototype.submit = function (commands) {
      submit.call(this, commands);
      for (const resolve of waiting.splice(0)) resolve();
    };
  });
  await app.load(pool(0.1));
  let done = false;
  void app.tick(10).then(() => (done = true));
  await eventually("ten frames are solved", () => done);
  assert.equal((await app.summary()).backend, "gpu");
});

test("a fluid outlives the GPU that it is solved on, as it was paused", async (context) => {
  const app = await open(context, { query: "?backend=gpu" });
  await app.inWorker(() => {
    const { createCommandEncoder } = GPUDevice.prototype;
    GPUDevice.prototype.createCommandEncoder = function () {
      self.lose = () => this.destroy();
      return createCommandEncoder.call(this);
    };
  });
  await app.load(pool(0.1));
  await app.press("Play");
  await eventually("it runs", async () => (await app.summary()).steps > 3);
  await app.press("Pause");
  const paused = await app.summary();
  await app.inWorker(() => self.lose());
  assert.match(await app.notice(), /is back/);
  assert.deepEqual(await app.summary(), paused);

  await app.press("Dismiss");
  await app.press("Play");
  await eventually("it runs on", async () => (await app.summary()).steps > paused.steps + 3);
  await app.inWorker(() => self.lose());
  assert.match(await app.notice(), /is back/);
  const { backend, steps } = await app.summary();
  assert.ok(backend === "gpu" && steps >= paused.steps, `${backend}, ${steps}`);
  await eventually("it runs on again", async () => (await app.summary()).steps > steps + 3);
  assert.deepEqual(app.problems, []);
});

test("where shared memory is refused, it runs on one thread", async (context) => {
  const app = await open(context, {
    isolated: true,
    inWorker: () => {
      WebAssembly.Memory = class extends WebAssembly.Memory {
        constructor(limits) {
          if (limits.shared) throw new RangeError("Out of memory");
          super(limits);
        }
      };
    },
  });
  await app.load(sceneText("rain"));
  await app.tick(20);
  const { threads, hash } = await app.summary();
  assert.deepEqual([threads, hash], [1, nativeRun("rain", "--ticks=20").hash]);
  assert.deepEqual(app.problems, []);
});

test("a canvas wider than the GPU allows is drawn with fewer pixels, and tools still aim true", async (context) => {
  const app = await open(context, {
    viewport: { width: 1400, height: 700 },
    inWorker: () =>
      Object.defineProperty(GPUSupportedLimits.prototype, "maxTextureDimension2D", { value: 620 }),
  });
  await app.loadSand('paint = [{ material = "wood", rect = [100, 60, 4, 4] }]');
  await eventually("the canvas is within the limit", () =>
    app.page.evaluate(() => document.querySelector("canvas").width === 620),
  );
  await app.press("Fill");
  await app.drag([102, 62]);
  await app.has("sand", 16);
  assert.deepEqual(app.problems, []);
});

test("a world cannot be made larger than a page has room for", async (context) => {
  const app = await open(context);
  await app.load('kind = "sand"\nsize = [16384, 64]');
  await app.press("World");
  await app.page.getByRole("slider", { name: "Height" }).press("End");
  assert.match(await app.notice(), /16384 by 4096 cells needs the desktop app/);
  assert.deepEqual((await app.summary()).size, [16384, 64]);
});

test("a shortcut is where its Latin letter is, or would be", async (context) => {
  const app = await open(context);
  await app.loadSand();
  const press = (key, code, more) =>
    app.page.evaluate((init) => dispatchEvent(new KeyboardEvent("keydown", init)), {
      key,
      code,
      ...more,
    });
  for (const [tool, key, code] of [
    ["Rectangle", "к", "KeyR"], // Russian
    ["Line", "λ", "KeyL"], // Greek
    ["Brush", "لا", "KeyB"], // Arabic
    ["Eraser", "ा", "KeyE"], // Hindi
    ["Emitter", "m", "Semicolon"], // AZERTY
    ["Rectangle", "r", "KeyO"], // Dvorak
  ]) {
    await press(key, code);
    await app.page.getByRole("button", { name: tool, exact: true, pressed: true }).waitFor();
  }
  await app.drag([10, 10], [19, 19]);
  await app.has("sand", 100);
  await press("я", "KeyZ", { ctrlKey: true });
  await app.has("sand", 0);
  await press("ю", "Period");
  await eventually("it steps", async () => (await app.summary()).ticks === 1);
});
