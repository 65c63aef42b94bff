import type { News } from "../protocol.ts";
import type { Engine } from "./engine.ts";

const interval = 500;

/** Tells the page of the controls and read-outs that have changed: when asked, and twice a second while frames are drawn. */
export class Reporter {
  private readonly told = { description: "", readouts: "", risk: "" };
  private frames = 0;
  private fps = 0;
  private countedSince = 0;
  private waiting = false;

  constructor(
    private readonly engine: Engine,
    private readonly tell: (news: News) => void,
  ) {}

  countFrame(): void {
    ++this.frames;
    if (this.waiting) return;
    this.waiting = true;
    setTimeout(() => {
      const now = performance.now();
      // After a rest, the time since the last count says nothing of the rate.
      if (now - this.countedSince < 5 * interval)
        this.fps = (1000 * this.frames) / (now - this.countedSince);
      [this.frames, this.countedSince, this.waiting] = [0, now, false];
      this.report();
    }, interval);
  }

  report(): void {
    this.tellChanges({
      description: this.engine.ask("describe", {}).value,
      readouts: this.engine.ask("readouts", { fps: this.fps }).value,
    });
  }

  reportRisk(risk: News["risk"]): void {
    this.tellChanges({ risk });
  }

  private tellChanges(news: Omit<News, "want">): void {
    for (const part of Object.keys(news) as (keyof typeof news)[]) {
      const text = JSON.stringify(news[part]);
      if (text === this.told[part]) delete news[part];
      this.told[part] = text;
    }
    if (Object.keys(news).length > 0) this.tell(news);
  }
}
