// Draws a frame when there is something new, and never gets far ahead of the GPU.

import type { Engine } from "./engine.ts";
import type { GpuHost } from "./gpu/imports.ts";
import type { OverlayPainter } from "./overlay.ts";

const mostFramesAhead = 2;

export class Painter {
  size = { width: 1, height: 1, scale: 1 };
  /** Not while the GPU is lost. */
  enabled = true;
  private asked = false;
  private stale = false;
  private framesAhead = 0;
  private lastFrame = 0;

  /** `inFrame` is given the drawing of each frame, to do. */
  constructor(
    private readonly engine: Engine,
    private readonly gpu: GpuHost,
    private readonly canvas: OffscreenCanvas,
    private readonly overlay: OverlayPainter,
    private readonly inFrame: (draw: () => void) => void,
  ) {}

  askForFrame(): void {
    this.stale = true;
    if (this.asked || !this.enabled || this.framesAhead >= mostFramesAhead) return;
    this.asked = true;
    requestAnimationFrame((now) => {
      this.asked = false;
      if (this.enabled) this.inFrame(() => this.draw(now));
    });
  }

  private draw(now: number): void {
    const { width, height, scale } = this.size;
    if (this.canvas.width !== width || this.canvas.height !== height)
      Object.assign(this.canvas, { width, height });
    const { list, moving } = this.engine.ask("draw", {
      seconds: (now - this.lastFrame) / 1000,
    }).value;
    this.lastFrame = now;
    this.overlay.draw(list, width, height, scale);

    this.stale = moving;
    ++this.framesAhead;
    const done = (): void => {
      --this.framesAhead;
      if (this.stale) this.askForFrame();
    };
    this.gpu.backend.finished().then(done, done);
    if (this.stale) this.askForFrame();
  }
}
