import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { App, eventually, launch, native, nativeRun, root, scratch, serve } from "./site.ts";

let site, browser;
before(async () => ([site, browser] = await Promise.all([serve(), launch("WebGPU")])));
after(() => Promise.all([browser.close(), site.close()]));

const open = async (query = "") =>
  App.open(await browser.newContext({ viewport: { width: 900, height: 500 } }), site.url + query);
const isWater = (r, g, b) => b > r + 60 && g > r + 40;

const tank = (solver) => `kind = "fluid"
solver = "${solver}"
spacing = 0.1
surface_tension = 1
tank = { size = [1, 1, 0.6] }
liquid = [{ box = [0, 0, 0, 0.5, 0.6, 0.6] }]
emitter = [{ position = [0.8, 0.8, 0.3], radius = 0.05, velocity = [0, -2, 0] }]
drain = [{ box = [0.9, 0, 0, 0.1, 0.1, 0.1] }]`;

test("both solvers run on the GPU and are drawn, with no shader in error", async () => {
  const app = await open("?backend=gpu");
  for (const solver of ["relaxed", "dfsph"]) {
    await app.load(tank(solver));
    await app.tick(4);
    const summary = await app.summary();
    assert.deepEqual(
      [summary.backend, summary.solver, summary.outside, summary.particles],
      ["gpu", solver, 0, 181],
    );
    assert.ok(Math.abs(summary.seconds - 4 / 60) < 1e-6);
    await eventually("water shows", async () => (await app.pixels(isWater)) > 1500);
  }
  await app.page.getByRole("radio", { name: "speed" }).click();
  await app.page.getByText("Speed, m/s").waitFor();
  await app.press("Help");
  await app.page.getByText("Tilt the tank").waitFor();

  // With a mesh's field, the shaders are others.
  await app.openSave(join(root, "tests/io/saves/v1-fluid.alv"));
  await app.tick(1);
  assert.equal((await app.summary()).outside, 0);
  await app.press("Play");
  await eventually("it runs by itself", async () => (await app.summary()).seconds > 0.2);

  const shader = readFileSync(join(root, "apps/desktop/ui.wgsl"), "utf8");
  const complaints = await app.page.evaluate(async (code) => {
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    return (await device.createShaderModule({ code }).getCompilationInfo()).messages.length;
  }, shader);
  assert.equal(complaints, 0);
  assert.equal(await app.page.getByRole("alert").count(), 0);
  assert.deepEqual(app.problems, []);
  await app.page.close();
});

test("grains and water give the native hash, run on the GPU, and are drawn and dug", async () => {
  const text = `kind = "fluid"
spacing = 0.05
tank = { size = [1, 0.8, 0.6] }
grains = [{ box = [0.3, 0, 0, 0.7, 0.5, 0.6], moisture = 0.2 }]
liquid = [{ box = [0, 0, 0, 0.5, 0.2, 0.6] }]
obstacle = [{ box = [0, 0, 0, 0.3, 0.1, 0.6], heights = [1, 0] }]
body = [{ sphere = [0.15, 0.4, 0.3, 0.15], density = 800 }]`;
  for (const backend of ["cpu", "gpu"]) {
    const app = await open(`?backend=${backend}`);
    await app.load(text);
    await app.tick(3);
    const summary = await app.summary();
    assert.deepEqual([summary.backend, summary.solver, summary.outside], [backend, "mpm", 0]);
    await eventually(
      "sand shows",
      async () => (await app.pixels((r, g, b) => r > g && g > b + 25)) > 1500,
    );
    if (backend === "cpu") {
      // As in tests/grains/physics_test.cpp.
      assert.equal(summary.hash, "9126824f5cdc527c");
      await app.press("Dig");
      await app.page.mouse.move(630, 290);
      await app.page.mouse.down();
      await eventually("sand is dug away", async () => {
        await app.tick(1);
        return (await app.summary()).particles < summary.particles;
      });
      await app.page.mouse.up();
    }
    assert.deepEqual(app.problems, []);
    await app.page.close();
  }
});

test("what is built with the pointer comes down as a scene that runs", async () => {
  const app = await open();
  await app.load(tank("relaxed"));
  await app.tick(1);
  await app.press("Add");
  await app.press("Gauge");
  const { width, height } = app.page.viewportSize();
  await app.page.mouse.click(0.6 * width, 0.55 * height);
  await app.page.getByText("Plot the probes").waitFor();
  await app.press("File");
  const [download] = await Promise.all([
    app.page.waitForEvent("download"),
    app.press("Save as a scene…"),
  ]);
  const scene = join(scratch, "built.toml");
  await download.saveAs(scene);
  assert.match(readFileSync(scene, "utf8"), /\[\[probe\]\]\nname = "level"/);
  assert.equal(nativeRun(scene, "--seconds=0.05", "--backend=cpu").outside, 0);
  assert.deepEqual(app.problems, []);
  await app.page.close();
});

test("a fluid's save crosses in both directions", async () => {
  const app = await open();
  const [scene, there, back] = ["tank.toml", "there.alv", "back.alv"].map((name) =>
    join(scratch, name),
  );
  writeFileSync(scene, tank("dfsph"));
  const saved = nativeRun(scene, "--seconds=0.1", "--backend=cpu", "-o", there);
  await app.openSave(there);
  assert.equal((await app.summary()).hash, saved.hash);
  await app.tick(3);
  await app.press("File");
  const [download] = await Promise.all([app.page.waitForEvent("download"), app.press("Download")]);
  await download.saveAs(back);
  assert.equal(
    JSON.parse(native("alluvium", "info", back, "--json")).hash,
    (await app.summary()).hash,
  );
  assert.deepEqual(app.problems, []);
  await app.page.close();
});
