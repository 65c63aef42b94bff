import assert from "node:assert/strict";
import { after, afterEach, before, beforeEach, describe, test } from "node:test";
import { PNG } from "pngjs";
import { App, eventually, launch, serve } from "./site.ts";

const isWood = (r, g, b) => r > 95 && r < 170 && g > 64 && g < 100 && b < 45;
const plank = 'paint = [{ material = "wood", rect = [10, 10, 30, 20] }]';

for (const graphics of ["WebGPU", "WebGL2"]) {
  describe(`sand with ${graphics}`, () => {
    let site, browser, context, app;
    before(async () => ([site, browser] = await Promise.all([serve(), launch(graphics)])));
    after(() => Promise.all([browser.close(), site.close()]));
    beforeEach(async () => {
      context = await browser.newContext({ viewport: { width: 1000, height: 640 } });
      app = await App.open(context, site.url);
    });
    afterEach(async () => {
      await context.close();
      assert.deepEqual(app.problems, []);
    });

    test("each tool draws, and all of it is undone", async () => {
      await app.press("Settings");
      assert.match(
        await app.page.getByRole("dialog").innerText(),
        new RegExp(`${graphics}; simulating on one thread`),
      );
      await app.press("Close");
      await app.loadSand();
      const empty = (await app.summary()).hash;
      const use = async (tool, material, from, to) => {
        if (material) await app.press(material);
        await app.press(tool);
        await app.drag(from, to);
      };
      await use("Brush", "sand", [10, 10]);
      await app.has("sand", 137);
      await use("Fill", "ash", [10, 10]);
      await app.has("ash", 137);
      await use("Replace", "gunpowder", [10, 10]);
      await app.has("gunpowder", 137);
      await use("Eraser", "", [10, 10]);
      await app.has("gunpowder", 0);
      await use("Line", "stone", [20, 30], [30, 30]);
      await app.has("stone", 137 + 10 * 13);
      await use("Heat", "", [25, 30]);
      await eventually("stone melts", async () => (await app.count("lava")) > 0);
      await use("Rectangle", "water", [60, 10], [79, 29]);
      await app.has("water", 400);
      await use("Cool", "", [70, 20]);
      await eventually("water freezes", async () => (await app.count("ice")) > 0);
      await use("Rectangle", "wood", [90, 50], [99, 59]);
      await use("Select", "", [85, 45], [104, 64]);
      await app.press("Copy");
      await app.press("Paste");
      await app.drag([50, 60]);
      await app.has("wood", 200);
      await app.press("oil");
      await app.holds("oil");
      await use("Picker", "", [95, 55]);
      await app.holds("wood");
      await use("Emitter", "acid", [45, 20]);
      await app.tick(5);
      assert.ok((await app.count("acid")) > 0);

      for (let action = 0; action < 12; ++action) await app.page.keyboard.press("Control+z");
      await eventually("all is undone", async () => (await app.summary()).hash === empty);
      await app.press("Redo");
      await app.has("sand", 137);
    });

    test("the picture has the cells, glow and heat, and follows zoom and pan", async () => {
      await app.loadSand(
        'paint = [{ material = "wood", rect = [50, 30, 20, 10] }, { material = "lava", rect = [0, 70, 30, 6] }]',
      );
      const isGlow = (r, g, b) => r > 55 && r < 95 && g < 0.62 * r && b < 40;
      await eventually("the lava glows", async () => (await app.pixels(isGlow)) > 10000);
      const wood = await app.pixels(isWood);
      assert.ok(wood > 5000);
      await app.tick(20);
      await app.press("Heat view");
      await eventually(
        "the heat shows",
        async () => (await app.pixels((r, g, b) => r > 245 && g > 230 && b > 150)) > 500,
      );
      await app.press("Heat view");
      await app.page.mouse.move(...(await app.at(60, 35)));
      await app.page.keyboard.press("p");
      for (let notch = 0; notch < 2; ++notch) await app.page.mouse.wheel(0, -100);
      await eventually("it is larger", async () => (await app.pixels(isWood)) > 1.7 * wood);
      await app.drag([5, 35], [120, 35]);
      await eventually("it is out of sight", async () => (await app.pixels(isWood)) < 300);
    });

    test("the pressure view colours deep water, and shows a stir as arrows", async () => {
      await app.loadSand('paint = [{ material = "water", rect = [0, 30, 124, 46] }]');
      await app.press("Pressure view");
      await app.page.getByText("Pressure in atm").waitFor();
      const isDeep = (r, g, b) => r < 50 && g > 90 && g < 130 && b > 150 && b < 185;
      await eventually("the depth shows", async () => (await app.pixels(isDeep)) > 5000);
      const white = () => app.pixels((r, g, b) => Math.min(r, g, b) > 235);
      const before = await white();
      await app.press("Stir");
      await app.drag([20, 12], [60, 60]);
      await app.button("Stir").hover();
      await eventually("the arrows show", async () => (await white()) > before + 400);
      await app.press("Undo");
      await eventually("they have gone", async () => (await white()) < before + 50);
    });

    test("a shared link holds the world", async () => {
      await app.loadSand();
      await app.press("wood");
      await app.drag([20, 20], [60, 20]);
      const wood = 137 + 40 * 13;
      await app.has("wood", wood);
      await app.press("Share");
      const link = await app.page.getByRole("textbox", { name: "Link" }).inputValue();
      const elsewhere = await browser.newContext();
      const friend = await App.open(elsewhere, link);
      assert.equal(await friend.count("wood"), wood);
      await friend.loadSand(plank);
      for (const [fragment, message] of [
        [link.slice(0, -40), /damaged/],
        [`${link}%`, /damaged/],
        [link + "A".repeat(2e6), /too long/],
      ]) {
        await friend.page.evaluate((address) => (location.href = address), fragment);
        assert.match(await friend.notice(), message);
        await friend.press("Dismiss");
        assert.equal(await friend.count("wood"), 600);
      }
      await elsewhere.close();
    });

    test("a picture is imported in its own colours, or as materials", async () => {
      await app.loadSand();
      const picture = new PNG({ width: 62, height: 38 });
      picture.data.fill(Buffer.from([51, 102, 219, 255]));
      const file = { name: "<b>sky.png", mimeType: "image/png", buffer: PNG.sync.write(picture) };
      await app.chooseFile(file);
      await app.press("Make it the world");
      await app.has("sand", 124 * 76);
      await eventually(
        "it is blue",
        async () => (await app.pixels((r, g, b) => r === 51 && g === 102 && b > 215)) > 200_000,
      );
      await app.isTitled("<b>sky");

      await app.page.evaluate((bytes) => {
        const clipboardData = new DataTransfer();
        clipboardData.items.add(new File([Uint8Array.fromBase64(bytes)], "pasted.png"));
        dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
      }, file.buffer.toString("base64"));
      await app.page.getByRole("radio", { name: "Nearest materials" }).click();
      await app.page.getByRole("switch", { name: "Dither" }).click();
      await app.press("Take it in hand");
      await app.page.getByText("Click to put the copy down").waitFor();
      await app.drag([60, 40]);
      await app.has("water", 62 * 38);
    });

    test("a lost context comes back with the world", async () => {
      await app.inWorker(() => {
        // Notes the context in use, the next time that it draws.
        const spy = (kind, method, lose) => {
          const real = kind.prototype[method];
          kind.prototype[method] = function (...all) {
            self.lose = () => lose(this);
            return real.apply(this, all);
          };
        };
        spy(GPUDevice, "createCommandEncoder", (device) => device.destroy());
        spy(WebGL2RenderingContext, "drawArrays", (gl) => {
          const extension = gl.getExtension("WEBGL_lose_context");
          extension.loseContext();
          setTimeout(() => extension.restoreContext(), 200);
        });
      });
      await app.loadSand(plank);
      await eventually("the wood shows", async () => (await app.pixels(isWood)) > 15_000);
      await app.inWorker(() => self.lose());
      assert.match(await app.notice(), /is back/);
      await app.press("Dismiss");
      await eventually("the wood shows again", async () => (await app.pixels(isWood)) > 15_000);
    });

    if (graphics === "WebGL2") {
      test("the fluid says what it needs", async () => {
        await app.press("Fluid");
        await app.page.getByRole("heading", { name: "The fluid needs WebGPU" }).waitFor();
        await app.page.locator('[aria-label="Clear"]:disabled').waitFor();
        await assert.rejects(app.load('kind = "fluid"\n[tank]\nsize = [1, 1, 1]'), /WebGPU/);
        assert.equal((await app.summary()).kind, "sand");
      });
    }
  });
}
