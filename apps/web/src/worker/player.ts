// The worker's two loops. The world takes turns by the clock, whatever the screen's rate, and frames
// are drawn only when there is something new. With nothing to do, neither is scheduled.

import { messageOf, type News } from "../protocol.ts";
import type { Engine } from "./engine.ts";
import type { GpuHost } from "./gpu/imports.ts";
import type { OverlayPainter } from "./overlay.ts";
import { Reporter } from "./reporter.ts";

const mostFramesAhead = 2;

export class Player {
  pointer = { x: 0, y: 0 };
  way = [0, 0, 0];
  private size = { width: 1, height: 1, scale: 1 };
  private playing = false;
  private suspended = false;
  private readonly reporter: Reporter;

  /** Unlike a timer, a message comes back with no least delay. */
  private readonly soon = new MessageChannel();
  private turnTimer: number | undefined;
  private turning = false;
  private wantsTurn = false;
  private rested = true;
  private acted = false;
  /** Until the last update is drawn, changes gather in the engine. */
  private undrawn = false;

  private frameAsked = false;
  private stale = false;
  private framesAhead = 0;
  private lastFrame = 0;

  constructor(
    private readonly engine: Engine,
    private readonly gpu: GpuHost,
    private readonly canvas: OffscreenCanvas,
    private readonly overlay: OverlayPainter,
    private readonly tell: (news: News) => void,
  ) {
    this.reporter = new Reporter(engine, tell);
    this.soon.port1.onmessage = () => void this.turn();
  }

  /** It plays once there is a world, and while there is a GPU. */
  setPlaying(playing: boolean): void {
    this.playing = playing;
    this.wake(true);
  }

  resize(width: number, height: number, scale: number): void {
    this.size = { width, height, scale };
    this.engine.ask("canvas", this.size);
    this.wake(true);
  }

  suspend(suspended: boolean): void {
    this.suspended = suspended;
    this.rested = true;
    this.wake(false);
  }

  /** `acted` says that the controls may have changed. */
  wake(acted: boolean): void {
    if (acted && this.playing) this.reporter.report();
    this.acted ||= acted;
    this.askForFrame();
    this.askForTurn();
  }

  private askForTurn(): void {
    if (!this.wantsTurn && !this.turning) this.soon.port2.postMessage(null);
    this.wantsTurn = true;
  }

  private async turn(): Promise<void> {
    clearTimeout(this.turnTimer);
    this.wantsTurn = false;
    if (!this.playing || this.suspended) return;
    this.turning = true;
    const request = { rested: this.rested, mayPublish: !this.undrawn };
    this.rested = false;
    try {
      const { changed, wait } = (await this.engine.run("turn", request)).value;
      if (changed) this.publish();
      if (wait === 0) this.wantsTurn = true;
      else if (wait !== null) this.turnTimer = setTimeout(() => this.askForTurn(), wait);
    } catch (error) {
      this.tell({ notice: messageOf(error) });
    }
    this.turning = false;
    if (this.wantsTurn) this.soon.port2.postMessage(null);
  }

  private publish(): void {
    this.undrawn = true;
    this.askForFrame();
    if (this.acted) this.reporter.report();
    this.acted = false;
  }

  private askForFrame(): void {
    this.stale = true;
    if (this.frameAsked || !this.playing || this.framesAhead >= mostFramesAhead) return;
    this.frameAsked = true;
    requestAnimationFrame((now) => {
      this.frameAsked = false;
      try {
        if (this.playing) this.draw(now);
      } catch (error) {
        this.tell({ notice: messageOf(error) });
      }
    });
  }

  private draw(now: number): void {
    const flying = this.way.some((part) => part !== 0);
    if (flying) this.engine.ask("fly", { way: this.way, seconds: (now - this.lastFrame) / 1000 });
    this.lastFrame = now;
    const { width, height, scale } = this.size;
    if (this.canvas.width !== width || this.canvas.height !== height)
      Object.assign(this.canvas, { width, height });
    const overlay = this.engine.ask("draw", {}).value;
    this.overlay.draw(overlay, width, height, scale, this.pointer);
    this.reporter.countFrame();

    this.stale = flying || (overlay.kind === "sand" && overlay.gliding && !this.suspended);
    ++this.framesAhead;
    const done = (): void => {
      --this.framesAhead;
      if (this.stale) this.askForFrame();
    };
    this.gpu.backend.finished().then(done, done);
    if (this.stale) this.askForFrame();
    // Drawing may itself have sent the world a command, such as what to watch.
    this.undrawn = false;
    this.askForTurn();
  }
}
