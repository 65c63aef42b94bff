import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Firefox } from "./firefox.ts";
import { eventually, nativeRun, sceneText, serve } from "./site.ts";

let firefox;
before(async () => (firefox = await Firefox.launch()));
after(() => firefox?.close());

async function open(context, options, query = "") {
  const site = await serve(options);
  context.after(site.close);
  await firefox.open(site.url + query);
  return site;
}

const isWood = (r, g, b) => r > 95 && r < 145 && g > 55 && g < 95 && b < 45;
const isWater = (r, g, b) => b > r + 60 && g > r + 40;
const pool = (solver) => `kind = "fluid"
solver = "${solver}"
spacing = 0.1
tank = { size = [1, 1, 0.6] }
liquid = [{ box = [0, 0, 0, 0.5, 0.6, 0.6] }]`;

for (const isolated of [false, true]) {
  test(`sand is drawn, and gives the native hash on ${isolated ? "threads" : "one thread"}`, async (context) => {
    await open(context, { isolated });
    await firefox.call("load", sceneText("volcano"));
    await firefox.call("tick", 100);
    const { hash, threads } = await firefox.call("summary");
    assert.equal(hash, nativeRun("volcano", "--ticks=100").hash);
    assert.equal(threads > 1, isolated);
    await firefox.call(
      "load",
      'kind = "sand"\nsize = [40, 30]\npaint = [{ material = "wood", rect = [0, 0, 40, 30] }]',
    );
    await eventually("the wood shows", async () => (await firefox.pixels(isWood)) > 100_000);
    assert.deepEqual(await firefox.notices(), []);
  });
}

test("an isolated page reloads straight after its first visit, also offline", async (context) => {
  const site = await open(context, { isolated: true });
  await firefox.evaluate(() => navigator.serviceWorker.ready.then(() => null));
  await firefox.open(site.url);
  assert.ok(await firefox.evaluate(() => navigator.serviceWorker.controller !== null));
  site.close();
  await firefox.open(site.url);
  await eventually("the valley runs", async () => (await firefox.call("summary")).ticks > 10);
  assert.ok((await firefox.call("summary")).threads > 1);
});

test("both solvers run on the GPU and are drawn", async (context) => {
  await open(context, {}, "?backend=gpu");
  for (const solver of ["relaxed", "dfsph"]) {
    await firefox.call("load", pool(solver));
    await firefox.call("tick", 4);
    const summary = await firefox.call("summary");
    assert.deepEqual([summary.backend, summary.outside, summary.particles], ["gpu", 0, 180]);
    await eventually("water shows", async () => (await firefox.pixels(isWater)) > 1500);
  }
  assert.deepEqual(await firefox.notices(), []);
});
