// Draws over the world what the tool in hand would do.

import type { Engine } from "./engine.ts";
import { toCanvas, toImage } from "./pictures.ts";
import type { Box, Overlay, SandOverlay } from "./requests.ts";

const accent = "#e8be68";

function* inGroups<Group>(numbers: number[], size: number): Generator<Group> {
  for (let i = 0; i < numbers.length; i += size) yield numbers.slice(i, i + size) as Group;
}

export class OverlayPainter {
  private readonly pen: OffscreenCanvasRenderingContext2D;
  private drawn = "";
  private clip = { number: 0, picture: new OffscreenCanvas(1, 1) };

  constructor(
    canvas: OffscreenCanvas,
    private readonly engine: Engine,
  ) {
    this.pen = canvas.getContext("2d")!;
    canvas.addEventListener("contextrestored", () => (this.drawn = ""));
  }

  /** `unit` is the pixels of one of CSS's, and `pointer` is where a label goes. */
  draw(
    overlay: Overlay,
    width: number,
    height: number,
    unit: number,
    pointer: { x: number; y: number },
  ): void {
    const key = JSON.stringify([
      overlay,
      width,
      height,
      overlay.kind === "sand" && overlay.label && pointer,
    ]);
    if (key === this.drawn) return;
    this.drawn = key;
    const { pen } = this;
    if (pen.canvas.width !== width || pen.canvas.height !== height)
      Object.assign(pen.canvas, { width, height });
    pen.clearRect(0, 0, width, height);
    if (overlay.kind === "sand") {
      this.drawSand(overlay, Math.max(Math.floor(unit), 1));
      if (overlay.label)
        this.drawLabel(overlay.label, pointer.x + 20 * unit, pointer.y + 16 * unit, unit);
    } else if (overlay.hand) {
      const ring = new Path2D();
      ring.arc(...overlay.hand, 0, 2 * Math.PI);
      this.stroke(ring, "#ffffffb0", 1.5 * unit);
    }
  }

  private drawSand(overlay: SandOverlay, thickness: number): void {
    const { pen } = this;
    const { origin, scale, size, map } = overlay;
    const at = (x: number, y: number): [number, number] => [
      Math.round(origin[0] + x * scale),
      Math.round(origin[1] + y * scale),
    ];
    const inPixels = ([x, y, width, height]: Box): Box => {
      const [from, to] = [at(x, y), at(x + width, y + height)];
      return [...from, to[0] - from[0], to[1] - from[1]];
    };
    const frame = ([x, y, width, height]: Box, colour: string): void => {
      const path = new Path2D();
      path.rect(x - thickness / 2, y - thickness / 2, width + thickness, height + thickness);
      this.stroke(path, colour, thickness);
    };

    const [left, top, width, height] = inPixels([0, 0, ...size]);
    pen.strokeStyle = "#2a2d38";
    pen.lineWidth = 1;
    pen.strokeRect(left - 0.5, top - 0.5, width + 1, height + 1);
    pen.fillStyle = overlay.tint;
    for (const box of inGroups<Box>(overlay.cells, 4)) pen.fillRect(...inPixels(box));
    for (const box of inGroups<Box>(overlay.emitters, 4)) frame(inPixels(box), "#6edcff");
    const outline = new Path2D();
    for (const corner of inGroups<[number, number]>(overlay.outline, 2)) {
      const [x, y] = at(...corner);
      outline.lineTo(x + thickness / 2, y + thickness / 2);
    }
    outline.closePath();
    this.stroke(outline, "#ffffffdc", thickness);
    if (overlay.selection) frame(inPixels(overlay.selection), accent);
    if (overlay.clip) {
      pen.globalAlpha = 0.75;
      pen.drawImage(this.clipPicture(overlay.clipNumber), ...inPixels(overlay.clip));
      pen.globalAlpha = 1;
      frame(inPixels(overlay.clip), accent);
    }
    if (map) {
      const [x, y, across, down] = overlay.seen.map((cells) => (cells * map[2]) / size[0]) as Box;
      frame(map, "#989dab");
      frame([map[0] + x, map[1] + y, across, down], accent);
    }
  }

  /** Dark under light, so that it shows on anything. */
  private stroke(path: Path2D, colour: string, thickness: number): void {
    for (const [strokeStyle, lineWidth] of [
      ["#0000006e", 3 * thickness],
      [colour, thickness],
    ] as const) {
      Object.assign(this.pen, { strokeStyle, lineWidth }).stroke(path);
    }
  }

  private drawLabel(text: string, x: number, y: number, unit: number): void {
    const { pen } = this;
    pen.font = `${12 * unit}px system-ui, sans-serif`;
    pen.fillStyle = "#21242d";
    pen.fillRect(x, y, pen.measureText(text).width + 12 * unit, 22 * unit);
    pen.fillStyle = "#e4e5ea";
    pen.fillText(text, x + 6 * unit, y + 15 * unit);
  }

  private clipPicture(number: number): OffscreenCanvas {
    if (number !== this.clip.number) {
      const { value, bytes } = this.engine.ask("clipPicture", {});
      this.clip = { number, picture: toCanvas(toImage(value, bytes)) };
    }
    return this.clip.picture;
  }
}
