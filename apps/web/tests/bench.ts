// Times the benchmark scenes in Chromium and natively, by turns, on one thread each; then
// `tempest` in the threaded build.

import { App, launch, nativeRun, sceneText, serve } from "./site.ts";

const limit = 2.5;
const scenes = { avalanche: 200, dam: 500, inferno: 500, sink: 200, rain: 600, settled: 200 };

const [site, browser] = await Promise.all([serve(), launch("WebGL2")]);
const app = await App.open(
  await browser.newContext({ viewport: { width: 400, height: 500 } }),
  site.url,
);
console.log("scene       native ms   browser ms   ratio");
for (const [name, ticks] of Object.entries(scenes)) {
  const best = { native: Infinity, browser: Infinity };
  for (let repeat = 0; repeat < 5; ++repeat) {
    await app.load(sceneText(name));
    await app.tick(0);
    await new Promise((resolve) => setTimeout(resolve, 600));
    best.native = Math.min(
      best.native,
      nativeRun(name, `--ticks=${ticks}`, "--threads=1").ms_per_tick,
    );
    await app.tick(ticks);
    best.browser = Math.min(best.browser, (await app.summary()).ms_per_tick);
  }
  const ratio = best.browser / best.native;
  console.log(
    name.padEnd(10),
    best.native.toFixed(4).padStart(10),
    best.browser.toFixed(4).padStart(12),
    ratio.toFixed(2).padStart(7),
  );
  if (ratio > limit) process.exitCode = 1;
}
await app.page.close();

const isolated = await serve({ isolated: true });
const threaded = await App.open(
  await browser.newContext({ viewport: { width: 400, height: 500 } }),
  isolated.url,
);
await threaded.load(sceneText("tempest"));
await threaded.tick(600);
const { threads, ms_per_tick } = await threaded.summary();
console.log(`tempest: ${(1000 / ms_per_tick).toFixed(0)} ticks a second on ${threads} threads`);
if (ms_per_tick > 1000 / 60) process.exitCode = 1;

await browser.close();
site.close();
isolated.close();
