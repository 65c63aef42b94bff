import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { App, eventually, launch, serve, sitePath } from "./site.ts";

let browser;
before(async () => (browser = await launch("WebGL2")));
after(() => browser.close());

async function open(context, options = { viewport: { width: 1000, height: 600 } }) {
  const site = await serve();
  const app = await App.open(await browser.newContext(options), site.url);
  context.after(() => Promise.all([app.page.close(), site.close()]));
  return { site, app };
}

test("the first load is under 1.5 MB compressed, and is all that it needs offline", async (context) => {
  const { site, app } = await open(context);
  await app.page.evaluate(() => navigator.serviceWorker.ready);
  const bytes = [...site.served].reduce(
    (sum, name) => sum + gzipSync(readFileSync(join(sitePath, name))).length,
    0,
  );
  context.diagnostic(`${bytes} bytes`);
  assert.ok(bytes < 1.5e6);
  const session = await app.page.context().newCDPSession(app.page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );

  site.close();
  await app.page.reload();
  await eventually("the valley runs", async () => (await app.summary()).ticks > 10);
});

test("running changes the page about twice a second, and hidden or at rest it takes no frames", async (context) => {
  const { app } = await open(context);
  await app.inWorker(() => {
    const real = self.requestAnimationFrame;
    self.framesAsked = 0;
    self.requestAnimationFrame = (callback) => (++self.framesAsked, real(callback));
  });
  const isStill = async () => {
    const before = await app.inWorker(() => self.framesAsked);
    await sleep(400);
    return before === (await app.inWorker(() => self.framesAsked));
  };
  assert.equal(await isStill(), false);
  const changesASecond = await app.page.evaluate(async () => {
    let changes = 0;
    const start = performance.now();
    new MutationObserver(() => ++changes).observe(document.body, {
      subtree: true,
      childList: true,
      attributes: true,
      characterData: true,
    });
    await new Promise((resolve) => setTimeout(resolve, 2000));
    return (1000 * changes) / (performance.now() - start);
  });
  assert.ok(changesASecond > 0 && changesASecond <= 3, `${changesASecond}`);

  const hide = (value) =>
    app.page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await hide(true);
  await eventually("it stops", isStill);
  await hide(false);
  assert.equal(await isStill(), false);
  await app.loadSand('paint = [{ material = "sand", rect = [50, 0, 9, 9] }]');
  await app.press("Play");
  await eventually("it rests", isStill);
});

test("every control has a name, and the keyboard alone can choose and draw", async (context) => {
  const { app } = await open(context);
  await app.loadSand();
  const unnamed = (await app.page.locator("body").ariaSnapshot())
    .split("\n")
    .filter((line) => /- (button|slider|radio|switch|searchbox)\b(?! ")/.test(line));
  assert.deepEqual(unnamed, []);

  const { keyboard } = app.page;
  const tabTo = async (locator) => {
    for (
      let stop = 0;
      !(await locator.evaluate((each) => each === document.activeElement));
      ++stop
    ) {
      assert.ok(stop < 80);
      await keyboard.press("Tab");
    }
  };
  await tabTo(app.page.getByRole("slider", { name: "Size" }));
  await keyboard.press("Home");
  await tabTo(app.button("wood"));
  await keyboard.press("Enter");
  await app.holds("wood");
  await keyboard.down("Enter");
  for (let step = 0; step < 5; ++step) await keyboard.press("Shift+ArrowRight");
  await keyboard.up("Enter");
  await eventually("a short line is drawn", async () =>
    [7, 8, 9].includes(await app.count("wood")),
  );
  await app.reload();
  assert.equal(
    await app.page.getByRole("slider", { name: "Size" }).getAttribute("aria-valuetext"),
    "1 cells",
  );
});

test("the gallery makes thumbnails and opens a scene, of which a film is recorded", async (context) => {
  const { app } = await open(context);
  await app.press("Scenes");
  await app.button("Acid bath").locator("img").waitFor();
  await app.press("Hourglass");
  await eventually("it opens", async () => (await app.page.title()) === "Alluvium: hourglass");
  await app.press("Record a film");
  await sleep(2000);
  const [download] = await Promise.all([
    app.page.waitForEvent("download"),
    app.press("Stop recording"),
  ]);
  assert.match(download.suggestedFilename(), /^hourglass\.(mp4|webm)$/);
  assert.ok(statSync(await download.path()).size > 5000);
  assert.deepEqual(app.problems, []);
});
