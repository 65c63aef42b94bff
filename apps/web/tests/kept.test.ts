// Nothing that the user has made is lost.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, native, onBothBuilds, root } from "./site.ts";

const firstSave = join(root, "tests/io/saves/v1-sand.alv");
const pool = `kind = "fluid"
solver = "relaxed"
spacing = 0.1
tank = { size = [1, 1, 0.6] }
liquid = [{ box = [0, 0, 0, 0.5, 0.6, 0.6] }]`;

/** Until nothing has been written for a while. */
const comesToRest = (app) =>
  eventually("its place is written", () =>
    app.page.evaluate(async () => {
      const before = JSON.stringify(localStorage);
      await new Promise((resolve) => setTimeout(resolve, 700));
      return before === JSON.stringify(localStorage);
    }),
  );

const openScene = async (app, name, title) => {
  await app.chooseFile({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from('kind = "sand"\nsize = [124, 76]'),
  });
  await app.isTitled(title);
};

onBothBuilds("WebGL2", (open) => {
  test("a reload straight after a stroke asks first, or else has it", async (context) => {
    const app = await open(context);
    await app.drawBlock(10, 10);
    await app.reload();
    assert.equal(await app.count("wall"), 100);
    await app.drag([30, 10], [39, 19]);
    await app.page.reload();
    assert.ok(app.timesAsked > 0 || (await app.count("wall")) === 200);
  });

  test("a held pour, a run, a scrub and a restart come back, with pause, camera and material", async (context) => {
    const app = await open(context);
    const comesBack = async () => {
      await app.button("Play").waitFor();
      const { hash, ticks } = await app.summary();
      await comesToRest(app);
      await app.reload();
      await app.button("Play").waitFor();
      assert.deepEqual([(await app.summary()).hash, (await app.summary()).ticks], [hash, ticks]);
    };
    await app.press("water");
    await app.press("Play");
    await app.page.mouse.move(...(await app.at(60, 5)));
    await app.page.mouse.down();
    await sleep(2500);
    await app.page.mouse.up();
    await app.press("Zoom in");
    await app.press("Pause");
    await comesBack();
    await app.holds("water");
    assert.ok(await app.button("Whole world").isEnabled());

    await app.tick(200);
    await app.slider("Timeline").click();
    await comesBack();
    await app.press("Restart");
    await app.has("water", 0);
    await comesBack();
  });

  test("a second tab, Clear and an undo past an Open each leave what was made, and links push nothing out", async (context) => {
    const app = await open(context);
    await app.drawBlock(10, 10);
    await app.lists("scene");
    await comesToRest(app);
    await app.press("Close");
    const other = await app.openAnother();
    await other.drawBlock(30, 10);
    await other.press("My worlds");
    await other.press("More…");
    await other.button("Version 1").waitFor();
    await comesToRest(other);
    await other.page.close();

    await app.drawBlock(50, 10);
    await openScene(app, "second.toml", "second");
    await app.press("Undo");
    await app.isTitled("scene 2");
    await app.press("Clear");
    await app.isTitled("untitled");
    for (let look = 0; look < 26; ++look) await app.openSave(firstSave);
    await app.lists("scene", "scene 2");
    for (const name of ["scene", "scene 2"]) {
      await app.lists("scene", "scene 2");
      await app.press(name);
      await app.isTitled(name);
      await app.has("wall", 200);
    }
  });

  test("a failed write is told, asked about and tried again, with no Blob; and the storage is to persist", async (context) => {
    const app = await open(context);
    await app.page.evaluate(
      () => (navigator.storage.persist = async () => (window.persists = true)),
    );
    await app.inWorker(() => {
      const { put } = IDBObjectStore.prototype;
      self.full = true;
      IDBObjectStore.prototype.put = function (value, key) {
        if (value instanceof Blob || (self.full && this.name === "saves"))
          throw new DOMException("It is full.", "QuotaExceededError");
        return put.call(this, value, key);
      };
    });
    await app.drawBlock(10, 10);
    await app.lists();
    await app.press("Close");
    assert.match(await app.notice(), /cannot be kept.*It is full/);
    await app.chooseFile(firstSave);
    await app.press("Cancel");
    assert.equal(await app.count("wall"), 100);
    await app.lists();
    await app.inWorker(() => (self.full = false));
    await app.lists("scene");
    assert.ok(await app.page.evaluate(() => window.persists));
  });

  test("a world is renamed, opened at an earlier version, and deleted", async (context) => {
    const app = await open(context);
    await app.drawBlock(10, 10);
    await app.lists("scene");
    await app.press("Close");
    await app.drawBlock(30, 10);
    await app.lists("scene");
    await app.button("scene").locator("img").waitFor();
    await app.press("More…");
    await app.page.getByRole("textbox", { name: "Name" }).fill("<b>dam");
    await app.button("Newest").waitFor();
    await app.press("Version 1");
    await app.has("wall", 100);
    await app.reload();
    await app.lists("<b>dam");
    await app.press("More…");
    await app.press("Delete…");
    await app.press("Delete");
    await app.lists();
    await app.reload();
    await app.lists();
  });

  test("the worlds and links of the first release open whole", async (context) => {
    const app = await open(context);
    const { hash } = JSON.parse(native("alluvium", "info", firstSave, "--json"));
    await app.page.evaluate(
      (bytes) =>
        new Promise((resolve) => {
          const opening = indexedDB.open("alluvium", 1);
          opening.onupgradeneeded = () => {
            const store = opening.result.createObjectStore("worlds", { keyPath: "key" });
            store.createIndex("time", "time");
            const file = new Blob([Uint8Array.fromBase64(bytes)]);
            store.put({ key: "1-0.5", name: "castle", time: 1, file, thumbnail: new Blob() });
          };
          opening.onsuccess = () => resolve(opening.result.close());
        }),
      readFileSync(firstSave, "base64"),
    );
    await app.reload();
    await app.lists("castle");
    await app.press("castle");
    await app.isTitled("castle");
    assert.equal((await app.summary()).hash, hash);

    const linked = await app.openAnother(`#world=${readFileSync(firstSave, "base64url")}`);
    await linked.isTitled("shared world");
    await linked.press("Pause");
    await linked.press("Restart");
    await eventually("it is the save", async () => (await linked.summary()).hash === hash);
  });

  test("a film outlives a change of the window's size", async (context) => {
    const app = await open(context);
    await app.press("Record a film");
    for (const width of [1000, 1301, 900]) {
      await app.page.setViewportSize({ width, height: 640 });
      await app.page.evaluate(async () => {
        for (let frame = 0; frame < 30; ++frame) await new Promise(requestAnimationFrame);
      });
    }
    const [download] = await Promise.all([
      app.page.waitForEvent("download"),
      app.press("Stop recording"),
    ]);
    const sizes = await app.page.evaluate(
      async (bytes) => {
        const video = Object.assign(document.createElement("video"), {
          muted: true,
          src: URL.createObjectURL(new Blob([Uint8Array.fromBase64(bytes)])),
        });
        const seen = new Set();
        video.onresize = () => seen.add(`${video.videoWidth}×${video.videoHeight}`);
        await video.play();
        await new Promise((resolve, reject) =>
          Object.assign(video, { onended: resolve, onerror: reject }),
        );
        return seen.size;
      },
      readFileSync(await download.path(), "base64"),
    );
    assert.equal(sizes, 1);
  });

  test("a new material cannot take a name that is in use, and goes along into other scenes", async (context) => {
    const app = await open(context);
    await app.press("New material");
    const editor = app.page.getByRole("textbox", { name: "The material, as TOML" });
    await editor.fill('[[material]]\nname = "water"\nlike = "oil"');
    await app.press("Apply");
    assert.match(await app.notice(), /already a material 'water'/);
    await editor.fill('[[material]]\nname = "goo"\nlike = "oil"');
    await editor.press("Control+Enter");
    await app.holds("goo");
    await openScene(app, "second.toml", "second");
    await app.press("goo");
  });
});

onBothBuilds("WebGPU", (open) => {
  test("a reload shows the fluid with its solver, and the sand is still there", async (context) => {
    const app = await open(context);
    await app.drawBlock(10, 10);
    await app.load(pool);
    await app.page.getByRole("radio", { name: "dfsph" }).click();
    await app.page.getByText("Tank and gravity").click();
    await app.slider("Width").press("End");
    await app.press("Restart");
    await app.reads("Width", "2 m");
    await app.reload();
    assert.equal((await app.summary()).solver, "dfsph");
    await app.press("Sand");
    await app.holds("wall");
    assert.equal(await app.count("wall"), 100);
  });
});
