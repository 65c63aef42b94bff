import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { PNG } from "pngjs";
import { App, eventually, launch, nativeRun, scratch, serve } from "./site.ts";

/** At five pixels a cell, with fire, steam, foam, depth, glass and a shadow. */
const [width, height, scale] = [124, 76, 5];
const [scene, save, picture] = ["look.toml", "look.alv", "look.png"].map((name) =>
  join(scratch, name),
);
writeFileSync(
  scene,
  `kind = "sand"
size = [${width}, ${height}]
material = [{ name = "glass", opacity = 0.4 }]
paint = [
  { material = "lava", rect = [0, 68, 36, 8] },
  { material = "wall", rect = [36, 36, 8, 40] },
  { material = "glass", rect = [44, 4, 10, 10] },
  { material = "fire", rect = [10, 40, 14, 14], fill = 0.6 },
  { material = "steam", rect = [50, 10, 40, 20], fill = 0.3 },
  { material = "water", rect = [96, 20, 28, 56] },
]`,
);

const withoutFloats = () => {
  const real = WebGL2RenderingContext.prototype.getExtension;
  WebGL2RenderingContext.prototype.getExtension = function (name) {
    return name.startsWith("EXT_color_buffer") ? null : real.call(this, name);
  };
};

/** The mean difference of a channel, between the page's world and what `run` draws of it. */
async function distance(app, wanted) {
  const clip = await app.page.getByRole("application").boundingBox();
  const shot = PNG.sync.read(await app.page.screenshot({ clip }));
  const from = (left, top) => {
    let sum = 0;
    for (let y = 0; y < wanted.height; ++y) {
      for (let i = 0; i < 4 * wanted.width; ++i) {
        const seen = shot.data[4 * ((top + y) * shot.width + left) + i];
        sum += Math.abs(seen - wanted.data[4 * y * wanted.width + i]);
      }
    }
    return sum / (3 * wanted.width * wanted.height);
  };
  // The canvas does not start on a whole pixel.
  const around = (room) => [-1, 0, 1].map((step) => Math.round(room / 2) + step);
  return Math.min(
    ...around(shot.width - wanted.width).flatMap((left) =>
      around(shot.height - wanted.height).map((top) => from(left, top)),
    ),
  );
}

function nativePicture(look) {
  nativeRun(save, "--ticks=0", `--scale=${scale}`, `--look=${look}`, "-o", picture);
  return PNG.sync.read(readFileSync(picture));
}

describe("the look of sand", () => {
  let studio, plain;
  before(() => {
    nativeRun(scene, "--ticks=14", "-o", save);
    [studio, plain] = ["studio", "plain"].map(nativePicture);
  });

  for (const [name, graphics, inWorker, slack] of [
    ["WebGPU", "WebGPU", undefined, 0.3],
    ["WebGL2", "WebGL2", undefined, 0.3],
    ["WebGL2 that cannot draw to floats", "WebGL2", withoutFloats, 3],
  ]) {
    describe(`with ${name}`, () => {
      let site, browser;
      before(
        async () => ([site, browser] = await Promise.all([serve({ inWorker }), launch(graphics)])),
      );
      after(() => Promise.all([browser.close(), site.close()]));

      test("it is that of the program, and a setting that is kept gives the plain cells", async () => {
        const context = await browser.newContext({ viewport: { width: 1000, height: 640 } });
        const app = await App.open(context, site.url);
        await app.press("No more hints");
        const box = await app.page.getByRole("application").boundingBox();
        await app.page.setViewportSize({
          width: Math.round(1000 - box.width) + scale * (width + 4),
          height: 640,
        });
        const shows = async (what, wanted) => {
          await app.openSave(save);
          await eventually(what, async () => (await distance(app, wanted)) < slack);
        };
        await shows("the look is the studio's", studio);
        assert.ok((await distance(app, plain)) > 10);

        await app.press("Settings");
        await app.page.getByRole("radio", { name: "plain" }).click();
        await app.press("Close");
        await shows("the cells are plain", plain);
        await app.reload();
        await shows("they are still plain", plain);
        assert.equal(await app.button("No more hints").count(), 0);
        assert.deepEqual(app.problems, []);
      });
    });
  }
});
