// Controls do what they seem to, and no harm.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PNG } from "pngjs";
import { eventually, onBothBuilds, phone } from "./site.ts";

const targets = 'button, [role="slider"], label, summary';

/** The names of the controls whose boxes fail a test. */
const misfits = (app, fits) =>
  app.page
    .locator(targets)
    .evaluateAll(
      (all, source) =>
        all
          .filter(
            (each) => each.checkVisibility() && !(0, eval)(source)(each.getBoundingClientRect()),
          )
          .map((each) => each.ariaLabel ?? each.textContent),
      String(fits),
    );

async function scaleToTheMost(app) {
  await app.page.keyboard.press("Control+,");
  await app.slider("Interface scale").press("End");
  await app.reads("Interface scale", "250%");
  await app.press("Close");
  await app.page.getByRole("dialog").waitFor({ state: "detached" });
  assert.deepEqual(await misfits(app, (box) => box.left >= 0 && box.right <= innerWidth + 0.5), []);
  const world = await app.page.getByRole("application").boundingBox();
  assert.ok(world.height > 300 && world.width > 380, JSON.stringify(world));
}

onBothBuilds("WebGL2", (open) => {
  test("a finger draws, two zoom, and a late second one leaves nothing", async (context) => {
    const app = await open(context, phone);
    await app.touch("touchStart", await app.at(30, 30));
    await app.touch("touchMove", await app.at(60, 30));
    await app.touch("touchEnd");
    await eventually("it has drawn", async () => (await app.count("sand")) > 450);
    const drawn = await app.count("sand");
    const [first, second, apart] = [
      await app.at(50, 55),
      await app.at(70, 55),
      await app.at(110, 55),
    ];
    await app.touch("touchStart", first);
    await sleep(250);
    await app.touch("touchStart", first, second);
    await app.touch("touchMove", first, apart);
    await app.touch("touchEnd");
    await app.button("Whole world").waitFor();
    assert.equal(await app.count("sand"), drawn);
  });

  test("a finger that stirs and then rests blows ash away", async (context) => {
    const app = await open(context, phone);
    await app.loadSand(
      'edges = "open"\npaint = [{ material = "wall", rect = [0, 40, 124, 2] }, { material = "ash", rect = [95, 38, 16, 2] }]',
    );
    await app.press("Stir");
    await app.touch("touchStart", await app.at(60, 36));
    await app.touch("touchMove", await app.at(90, 36));
    await app.page.keyboard.press("Space");
    await eventually("ash has left the world", async () => (await app.count("ash")) < 24);
    await app.touch("touchEnd");
  });

  test("a finger carries a crate, and pins it with a motor that shows", async (context) => {
    const app = await open(context, phone);
    await app.loadSand('paint = [{ material = "wood", rect = [20, 60, 16, 16], loose = true }]');
    const isGold = (red, green, blue) => red > 240 && green > 190 && blue < 110;
    await app.press("Grab");
    await app.touch("touchStart", await app.at(28, 68));
    await app.touch("touchMove", await app.at(80, 30));
    await eventually("the throw is aimed", async () => (await app.pixels(isGold)) > 200);
    await app.tick(60);
    await app.touch("touchEnd");
    await eventually("the arrow has gone", async () => (await app.pixels(isGold)) === 0);
    await app.press("Pin");
    await app.page.getByText("right", { exact: true }).click();
    await app.touch("touchStart", await app.at(80, 30));
    await app.touch("touchEnd");
    await app.press("Brush");
    await eventually("the motor shows", async () => (await app.pixels(isGold)) > 20);
    assert.equal((await app.summary()).bodies, 1);
  });

  test("a finger that scrolls over a slider leaves it, and one that slides sets it", async (context) => {
    const app = await open(context, phone);
    await app.press("World");
    const swipe = async (across, down) => {
      await app.slider("Width").scrollIntoViewIfNeeded();
      const box = await app.slider("Width").boundingBox();
      const [x, y] = [box.x + 30, box.y + box.height / 2];
      await app.touch("touchStart", [x, y]);
      for (let step = 1; step <= 6; ++step)
        await app.touch("touchMove", [x + (step * across) / 6, y + (step * down) / 6]);
      await app.touch("touchEnd");
    };
    await swipe(9, -40);
    await sleep(500);
    assert.deepEqual((await app.summary()).size, [124, 76]);
    await swipe(200, 0);
    await eventually("it is wider", async () => (await app.summary()).size[0] > 300);
  });

  test("on a phone targets suit a finger, tools have names, Back closes a dialog, and all fits at any scale", async (context) => {
    const app = await open(context, phone);
    assert.deepEqual(await misfits(app, (box) => Math.min(box.width, box.height) >= 43.9), []);
    assert.equal(await app.button("Rectangle").innerText(), "Rectangle");
    await app.press("File");
    await app.page.getByRole("dialog").waitFor();
    await app.page.evaluate(() => history.back());
    await app.page.getByRole("dialog").waitFor({ state: "detached" });
    await scaleToTheMost(app);
  });

  test("at 1280 by 800, wall is in sight, and all fits at any scale", async (context) => {
    const app = await open(context, { viewport: { width: 1280, height: 800 } });
    await scaleToTheMost(app);
    const [wall, list] = [
      await app.button("wall").boundingBox(),
      await app.page.locator(".materials").boundingBox(),
    ];
    assert.ok(wall.y + wall.height <= list.y + list.height);
  });

  test("keys go where the user means them to", async (context) => {
    const app = await open(context);
    const { keyboard } = app.page;
    await keyboard.press("Tab");
    assert.equal(await app.page.locator(".canvases:focus-visible").count(), 1);
    assert.ok(
      (await app.pixels((r, g, b) => r === 232 && g === 190 && b === 104)) > 2000,
      "a ring",
    );

    await app.press("World");
    await app.slider("Width").click();
    await eventually("it is wider", async () => (await app.summary()).size[0] > 124);
    const { size } = await app.summary();
    for (const key of ["ArrowLeft", "Home"]) await keyboard.press(key);
    await app.slider("Size").press("Enter");
    await app.page.getByRole("spinbutton", { name: "Size" }).fill("3");
    await keyboard.press("Enter");
    await app.reads("Size", "3 cells");
    await app.page.locator('[role="slider"][aria-label="Size"]:focus').waitFor();
    assert.deepEqual([(await app.summary()).size, await app.count("sand")], [size, 0]);

    await app.button("Line").press("Enter");
    await app.holds("Line");
    await keyboard.press("Enter");
    await app.has("sand", 9);
  });

  test("the timeline stops just before an action", async (context) => {
    const app = await open(context);
    await app.tick(100);
    await app.drawBlock(10, 10);
    await app.drawBlock(30, 10);
    await eventually(
      "it has its marks",
      async () => (await app.page.locator(".timeline i").count()) === 4,
    );
    const mark = await app.page.locator(".timeline i").last().boundingBox();
    await app.page.mouse.click(mark.x - 4, mark.y + 5);
    await app.has("wall", 100);
  });

  test("a selection is moved whole, with its emitter, and leaves what it lay on", async (context) => {
    const app = await open(context);
    await app.loadSand(`paint = [{ material = "wood", rect = [10, 10, 10, 10] }, { material = "stone", rect = [40, 10, 20, 20] }]
emitter = [{ material = "water", rect = [12, 21, 4, 1] }]`);
    await app.press("Select");
    await app.drag([10, 10], [19, 22]);
    for (const [from, to] of [
      [15, 50],
      [50, 0],
      [0, 100],
    ])
      await app.drag([from, 15], [to, 15]);
    await app.page.keyboard.press("Control+c");
    await app.press("Erase");
    await app.has("wood", 0);
    await app.tick(5);
    assert.deepEqual([await app.count("stone"), await app.count("water")], [400, 0]);
    await app.press("Paste");
    await app.drag([30, 50]);
    await app.has("wood", 100);
    await app.tick(5);
    assert.ok((await app.count("water")) > 0);
  });

  test("Cool puts a fire out", async (context) => {
    const app = await open(context);
    await app.loadSand(
      'paint = [{ material = "wood", rect = [40, 40, 40, 20] }, { material = "fire", rect = [40, 37, 40, 3] }]',
    );
    await app.tick(8);
    await app.slider("Size").click({ modifiers: ["Control"] });
    await app.page.getByRole("spinbutton", { name: "Size" }).fill("120");
    await app.page.keyboard.press("Enter");
    await app.press("Cool");
    await app.page.mouse.move(...(await app.at(60, 40)));
    await app.page.mouse.down();
    await app.page.keyboard.press("Space");
    await eventually("it has been held", async () => (await app.summary()).ticks > 160);
    await app.page.mouse.up();
    await app.tick(1500);
    assert.ok((await app.count("wood")) > 450, `${await app.count("wood")}`);
  });

  test("an imported picture has its buttons in sight on a phone that lies flat, and waits for Play", async (context) => {
    const app = await open(context, { ...phone, viewport: { width: 760, height: 390 } });
    await app.press("Play");
    const picture = new PNG({ width: 62, height: 10 });
    picture.data.fill(Buffer.from([51, 102, 219, 255]));
    await app.chooseFile({
      name: "sky.png",
      mimeType: "image/png",
      buffer: PNG.sync.write(picture),
    });
    const button = await app.button("Make it the world").boundingBox();
    assert.ok(button.y + button.height < 390);
    await app.press("Make it the world");
    await app.isTitled("sky");
    await app.button("Play").waitFor();
    assert.equal((await app.summary()).ticks, 0);
  });

  test("sliders, the search and counts say what is so", async (context) => {
    const app = await open(context);
    await app.loadSand('paint = [{ material = "gunpowder", rect = [0, 0, 124, 70] }]');
    assert.equal(
      await app.button("gunpowder").locator("small", { hasText: "8.6k" }).innerText(),
      "8.6k",
    );
    await app.slider("Size").press("ArrowRight");
    await app.reads("Size", "14 cells");
    await app.page.keyboard.press("]");
    await app.reads("Size", "16 cells");
    await app.press("Emitter");
    await app.reads("Size", "16 cells");

    await app.page.getByRole("searchbox").fill("snow");
    await app.button("gunpowder").waitFor({ state: "detached" });
    await app.press("World");
    await app.page.getByText("8680").waitFor();
    await app.slider("Height").press("End");
    await app.reads("Height", "4096 cells");
    await app.page.keyboard.press("Control+z");
    await app.reads("Height", "76 cells");
    await app.press("Materials");
    assert.equal(await app.page.getByRole("searchbox").inputValue(), "snow");
  });

  test("the material editor names its rules, explains quotes, stays open and starts again", async (context) => {
    const app = await open(context);
    await app.press("Edit material");
    await app.page.getByText("reactions = [{ touching").waitFor();
    const editor = app.page.getByRole("textbox", { name: "The material, as TOML" });
    const start = await editor.inputValue();
    await editor.fill("[[material]]\nname = goo");
    await app.press("Apply");
    assert.match(await app.notice(), /Line 2: .*quotes/);
    await editor.hover();
    await app.page.mouse.down();
    await app.page.mouse.move(3, 3);
    await app.page.mouse.up();
    await app.press("Start again");
    await eventually("the text is back", async () => (await editor.inputValue()) === start);
  });
});
