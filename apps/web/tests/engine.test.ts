import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { App, launch, native, nativeRun, scratch, sceneText, serve } from "./site.ts";

let browser;
before(async () => (browser = await launch("WebGL2")));
after(() => browser.close());

async function open(context, isolated = false) {
  const site = await serve({ isolated });
  const app = await App.open(
    await browser.newContext({ viewport: { width: 900, height: 500 } }),
    site.url,
  );
  context.after(() => Promise.all([app.page.close(), site.close()]));
  return app;
}

test("the worlds of the golden hash come to the same hashes", async (context) => {
  const app = await open(context);
  const lines = native("golden_worlds", scratch).trim().split("\n");
  assert.equal(lines.length, 40);
  for (const [file, ticks, hash] of lines.map((line) => line.split(" "))) {
    await app.openSave(join(scratch, file));
    await app.tick(Number(ticks));
    assert.equal((await app.summary()).hash, hash, file);
  }
});

test("an isolated page has threads, and scenes give the native summary there too", async (context) => {
  const app = await open(context, true);
  for (const name of ["inferno", "rain", "volcano", "sink", "siphon", "foundry"]) {
    await app.load(sceneText(name));
    assert.equal((await app.summary()).ticks, 0);
    await app.tick(100);
    const [ours, theirs] = [await app.summary(), nativeRun(name, "--ticks=100")];
    assert.ok(ours.threads > 1);
    assert.equal(ours.simd, "wasm");
    assert.deepEqual(Object.keys(ours), Object.keys(theirs));
    assert.deepEqual([ours.hash, ours.counts, ours.ticks], [theirs.hash, theirs.counts, 100]);
  }
  assert.deepEqual(app.problems, []);
});

test("a sand save crosses in both directions, and a bad file leaves the world alone", async (context) => {
  const app = await open(context);
  const [there, back] = [join(scratch, "there.alv"), join(scratch, "back.alv")];
  nativeRun("oil-fire", "--ticks=50", "-o", there);
  await app.openSave(there);
  await app.tick(50);
  writeFileSync(
    back,
    await app.page.evaluate(async () =>
      new Uint8Array(await (await window.alluvium.save()).arrayBuffer()).toBase64(),
    ),
    "base64",
  );
  assert.equal(nativeRun(back, "--ticks=50").hash, nativeRun("oil-fire", "--ticks=150").hash);

  const { hash } = await app.summary();
  for (const [name, bytes, message] of [
    ["<img src=x>.alv", readFileSync(there).subarray(0, 999), /^<img src=x>\.alv: damaged save/],
    ["a.toml", 'kind = "sand"\n[[paint]]\nmaterial = "snad"', /^a\.toml:3:12: .*'sand'/],
    ["b.toml", 'kind = "sand"\nsize = [16384, 16384]', /needs the desktop app/],
    ["c.toml", 'kind = "sand"\n[[paint]]\nimage = "c.png"', /'c.png': a browser cannot reach/],
    ["d.png", "GIF89a", /^d\.png: the picture is damaged/],
    ["e.stl", "solid", /meshes need the desktop app/],
  ]) {
    await app.chooseFile({
      name,
      mimeType: "application/octet-stream",
      buffer: Buffer.from(bytes),
    });
    assert.match(await app.notice(), message);
    await app.press("Dismiss");
    assert.equal((await app.summary()).hash, hash);
  }
  await assert.rejects(app.tick(-1), /whole number/);
  await app.load(
    'kind = "sand"\nsize = [900, 600]\npaint = [{ material = "stone", rect = [0, 0, 900, 600] }]',
  );
  await app.press("Share");
  await app.page.getByText("too large for a link").waitFor();
  assert.deepEqual(app.problems, []);
});

test("a material is written in the editor or loaded from a pack, and a save carries it", async (context) => {
  const app = await open(context);
  await app.load('kind = "sand"\npaint = [{ material = "stone", rect = [0, 0, 10, 10] }]');
  await app.press("New material");
  const editor = app.page.getByRole("textbox", { name: "The material, as TOML" });
  await editor.fill('[[material]]\nname = "goo"\nlike = "watr"');
  await app.press("Apply");
  assert.match(await app.page.locator(".mistake").textContent(), /^Line 3: .*'water'/);
  assert.equal(
    await editor.evaluate((field) => field.value.slice(field.selectionStart, field.selectionEnd)),
    'like = "watr"',
  );
  await editor.fill('[[material]]\nname = "goo"\nlike = "water"');
  await app.press("Apply");
  await app.page.getByRole("button", { name: "goo", pressed: true }).waitFor();

  await app.chooseFile({
    name: "pack.toml",
    mimeType: "text/plain",
    buffer: Buffer.from(
      '[[material]]\nname = "stone"\nreactions = [{ becomes = "tar" }]\n[[material]]\nname = "tar"\nlike = "goo"',
    ),
  });
  await app.page.getByRole("button", { name: "tar", exact: true }).waitFor();
  await app.tick(5);
  const file = join(scratch, "tar.alv");
  writeFileSync(
    file,
    await app.page.evaluate(async () =>
      new Uint8Array(await (await window.alluvium.save()).arrayBuffer()).toBase64(),
    ),
    "base64",
  );
  assert.equal(nativeRun(file, "--ticks=5").counts.tar, 100);
  assert.deepEqual(app.problems, []);
});
