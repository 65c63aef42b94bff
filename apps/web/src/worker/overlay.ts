// Paints the engine's draw list over the world.

import type { Engine } from "./engine.ts";
import { toCanvas, toImage } from "./pictures.ts";
import type { DrawList } from "./requests.ts";

export class OverlayPainter {
  private readonly pen: OffscreenCanvasRenderingContext2D;
  private drawn = "";
  private image = { number: 0, picture: new OffscreenCanvas(1, 1) };

  constructor(
    canvas: OffscreenCanvas,
    private readonly engine: Engine,
  ) {
    this.pen = canvas.getContext("2d")!;
    canvas.addEventListener("contextrestored", () => (this.drawn = ""));
  }

  /** `unit` is the pixels of one of CSS's. */
  draw(list: DrawList, width: number, height: number, unit: number): void {
    const key = JSON.stringify([list, width, height]);
    if (key === this.drawn) return;
    this.drawn = key;
    const { pen } = this;
    if (pen.canvas.width !== width || pen.canvas.height !== height)
      Object.assign(pen.canvas, { width, height });
    pen.clearRect(0, 0, width, height);
    if (list.image) {
      pen.globalAlpha = list.image.opacity;
      pen.drawImage(this.picture(list.image.number), ...list.image.box);
      pen.globalAlpha = 1;
    }
    for (const [box, fillStyle] of list.boxes) Object.assign(pen, { fillStyle }).fillRect(...box);
    for (const [points, lineWidth, strokeStyle] of list.paths) {
      pen.beginPath();
      for (const point of points) pen.lineTo(...point);
      Object.assign(pen, { lineWidth, strokeStyle }).stroke();
    }
    for (const [x, y, radius, lineWidth, strokeStyle] of list.rings) {
      pen.beginPath();
      pen.arc(x, y, radius, 0, 2 * Math.PI);
      Object.assign(pen, { lineWidth, strokeStyle }).stroke();
    }
    for (const tag of list.tags) this.drawTag(...tag, unit);
  }

  private drawTag(x: number, y: number, text: string, unit: number): void {
    const { pen } = this;
    pen.font = `${12 * unit}px system-ui, sans-serif`;
    pen.fillStyle = "#21242d";
    pen.fillRect(x, y, pen.measureText(text).width + 12 * unit, 22 * unit);
    pen.fillStyle = "#e4e5ea";
    pen.fillText(text, x + 6 * unit, y + 15 * unit);
  }

  private picture(number: number): OffscreenCanvas {
    if (number !== this.image.number) {
      const { value, bytes } = this.engine.ask("image", {});
      this.image = { number, picture: toCanvas(toImage(value, bytes)) };
    }
    return this.image.picture;
  }
}
