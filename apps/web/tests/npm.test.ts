// The npm archive, installed in an empty folder: in Node, under the compiler, and in a page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { launch, nativeRun, root, sceneText, scratch, serve } from "./site.ts";

const folder = join(scratch, "game");
const inFolder = (name) => join(folder, name);
mkdirSync(folder);
writeFileSync(inFolder("package.json"), '{ "type": "module" }');
execFileSync(
  "npm",
  ["install", "--offline", "--no-audit", "--no-fund", process.env.ALLUVIUM_NPM_ARCHIVE],
  { cwd: folder },
);
writeFileSync(inFolder("main.js"), 'export * from "alluvium";');
const { AlluviumError, createFluid, createSand, load, Scene } = await import(inFolder("main.js"));

const square = { x: 0, y: 0, width: 2, height: 2 };

for (const [name, amount, ...length] of [
  ["volcano", 30, "--ticks=30"],
  ["playground", 0.07, "--seconds=0.07", "--backend=cpu"],
]) {
  test(`${name} has the program's hash, and its saves cross`, async () => {
    const world = await load(sceneText(name));
    world.step(amount);
    assert.equal(world.hash, nativeRun(name, ...length, "-o", inFolder("a.alv")).hash);
    const saving = world.save();
    world.step(amount);
    writeFileSync(inFolder("b.alv"), await saving);
    assert.equal(nativeRun(inFolder("b.alv"), ...length).hash, world.hash);
    const loaded = await load(readFileSync(inFolder("a.alv")));
    loaded.step(amount);
    assert.equal(loaded.hash, nativeRun(inFolder("a.alv"), ...length).hash);
  });
}

test("every earlier save opens", async () => {
  const saves = join(root, "tests/io/saves");
  for (const name of readdirSync(saves).filter((file) => file.endsWith(".alv"))) {
    const world = await load(readFileSync(join(saves, name)));
    const length = world.kind === "sand" ? ["--ticks=0"] : ["--seconds=0", "--backend=cpu"];
    assert.equal(world.hash, nativeRun(join(saves, name), ...length).hash, name);
  }
});

test("a game speaks in names and plain objects", async () => {
  const world = await createSand({ width: 128, height: 64, seed: 2n ** 64n - 1n });
  world.paint({ x: 0, y: 60, width: 128, height: 4 }, "stone");
  world.paint({ x0: 0, y0: 59, x1: 127, y1: 59 }, "water", { onlyEmpty: true });
  const actor = world.moveActor(world.addActor({ x: 10, y: 10, stepHeight: 1 }), 2, 100);
  assert.deepEqual([actor.onGround, actor.box.y, actor.touching], [true, 48, ["stone", "water"]]);
  assert.equal(world.castRay({ x0: 100, y0: 0, x1: 100, y1: 64 }, "liquids").cellY, 59);
  assert.deepEqual(world.dig({ x: 50, y: 62, radius: 1 }), { stone: 5 });
  world.writeCells(square, [1, 0, 0, 2], { colours: new Uint8ClampedArray(16).fill(255) });
  assert.deepEqual([...world.readPixels(square).subarray(0, 8)], [255, 255, 255, 255, 0, 0, 0, 0]);
  world.explode(100, 20, 4);
  const snapshot = world.snapshot();
  world.step();
  assert.equal(world.takeEvents().events.find(({ kind }) => kind === "blast").x, 100);
  world.restore(snapshot);
  world.loadRegion(await Scene.from(await world.copyRegion(square).save()), 5, 0);
  assert.deepEqual([world.ticks, world.cells[5], world.cells[128 + 6]], [0, 1, 2]);
});

test("a fluid is built from objects and arrays", async () => {
  const liquids = [{ volume: { corner: [0, 0, 0], size: [0.4, 0.4, 0.4] } }];
  const rock = {
    vertices: [0, 0, 0, 0.3, 0, 0, 0, 0.3, 0, 0, 0, 0.3],
    triangles: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3],
  };
  const bodies = [{ shape: { centre: [1, 0.5, 0.5], radius: 0.1 }, name: "ball" }];
  const world = await createFluid({ spacing: 0.04, liquids, obstacles: [rock], bodies });
  assert.ok(Math.abs(world.particleCount - (1000 - 70)) < 20);
  world.step(0.1);
  assert.ok(Math.abs(world.bodies[0].velocity[1] + 0.981) < 0.01);
  const xs = world.positions.filter((_, i) => i % 3 === 0);
  assert.ok(Math.abs(Math.max(...xs) - world.measure({ kind: "front" })) < 0.04);
  assert.equal(xs.length, world.ids.length);
  const { vertices, triangles } = world.surface();
  assert.equal(3 * (Math.max(...triangles) + 1), vertices.length);
});

test("a mistake throws the usual error, and changes nothing", async () => {
  const world = await createSand({ width: 8, height: 8 });
  const before = world.hash;
  const coded = (code) => (error) => error instanceof AlluviumError && error.code === code;
  assert.throws(() => world.paint(square, "snad"), coded("unknown_name"));
  assert.throws(() => world.paint({ x: 0, y: 0 }, "sand"), TypeError);
  assert.throws(() => world.paint(square, "sand", { onlyEmty: true }), /has no 'onlyEmty'/);
  assert.throws(() => world.step(0.5), TypeError);
  assert.throws(() => world.step(-1), coded("bad_value"));
  assert.throws(() => world.writeCells(square, [1, 1, 1]), coded("bad_value"));
  assert.throws(() => world.writeCells(square, [1, 1, 1, 257]), coded("bad_value"));
  assert.throws(() => world.moveActor(1, 0, 0), coded("stale_handle"));
  assert.throws(() => world.restore({}), TypeError);
  const save = await world.save();
  for (const bytes of [save.subarray(0, 50), save.with(60, ~save[60]), new Uint8Array()])
    await assert.rejects(load(bytes), coded("damaged_save"));
  await assert.rejects(load("kind ="), coded("syntax"));
  await assert.rejects(load(7), TypeError);
  await assert.rejects(createSand({ width: 16384, height: 16384 }), coded("too_large"));
  assert.equal(world.hash, before);
  world.dispose();
  assert.throws(() => world.step(), coded("stale_handle"));
});

test("its types hold in a strict project", () => {
  const lines = [
    'import { load } from "alluvium";',
    'const world = await load("volcano");',
    'if (world.kind === "sand") world.paint({ x: 1, y: 1, radius: 2 }, "sand");',
    "// @ts-expect-error: only a fluid has them.",
    "world.positions;",
  ];
  writeFileSync(inFolder("typed.ts"), lines.join("\n"));
  const options = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  execFileSync(join(root, "apps/web/node_modules/.bin/tsc"), [...options, "typed.ts"], {
    cwd: folder,
    stdio: "inherit",
  });
});

test("the example's page, of under 50 lines, shows a world that can be drawn in", async (t) => {
  cpSync(join(root, "examples/page/index.html"), inFolder("index.html"));
  assert.ok(readFileSync(inFolder("index.html"), "utf8").trimEnd().split("\n").length < 50);
  const server = await serve({ folder });
  const browser = await launch();
  t.after(() => browser.close().then(server.close));
  const page = await browser.newPage();
  await page.goto(server.url);
  const isFilled = ([x, y]) => {
    const canvas = document.querySelector("canvas");
    return (
      canvas.getContext("2d").getImageData(x * canvas.width, y * canvas.height, 1, 1).data[3] > 0
    );
  };
  await page.waitForFunction(isFilled, [0.5, 0.99]);
  assert.ok(!(await page.evaluate(isFilled, [0.1, 0.1])));
  await page.selectOption("select", "wall");
  const box = await page.locator("canvas").boundingBox();
  await page.mouse.move(box.x + 0.1 * box.width, box.y + 0.1 * box.height);
  await page.mouse.down();
  await page.waitForFunction(isFilled, [0.1, 0.1]);
});
