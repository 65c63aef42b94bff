// Drives the session. It takes turns by the clock, whatever the screen's rate, and catches up after
// each. With nothing to do, nothing is scheduled.

import { messageOf, type News } from "../protocol.ts";
import type { Engine } from "./engine.ts";
import { Reporter } from "./reporter.ts";
import type { Storage } from "./storage.ts";

/** An act shows in the first update that is made after it, and an older one may be waiting. */
const framesAfterAct = 2;

export class Player {
  /** Of the last input that may have changed something. */
  lastInput = 0;
  /** It settles when there is a world. */
  readonly ready: Promise<void>;
  private becomeReady: (() => void) | undefined;
  private readonly reporter: Reporter;
  private framesToReport = 0;

  /** Unlike a timer, a message comes back with no least delay. */
  private readonly soon = new MessageChannel();
  private timer: number | undefined;
  private turning = false;
  private wantsTurn = false;
  /** The last input that a whole turn has followed. */
  private inputInEffect = 0;

  constructor(
    private readonly engine: Engine,
    private readonly storage: Storage,
    private readonly askForFrame: () => void,
    private readonly tell: (news: News) => void,
  ) {
    this.ready = new Promise((resolve) => (this.becomeReady = resolve));
    this.reporter = new Reporter(engine, tell);
    this.soon.port1.onmessage = () => void this.turn();
  }

  /** `acted` says that the controls may have changed. */
  wake(acted: boolean): void {
    if (acted) {
      this.catchUp();
      this.framesToReport = framesAfterAct;
    }
    if (acted && !this.becomeReady) this.reporter.report();
    if (!this.becomeReady) this.askForFrame();
    this.askForTurn();
  }

  notify(notice: string): void {
    this.engine.ask("tell", { notice });
    this.wake(true);
  }

  inFrame(draw: () => void): void {
    try {
      draw();
    } catch (error) {
      this.engine.ask("tell", { notice: messageOf(error) });
    }
    this.reporter.countFrame();
    if (this.framesToReport-- > 0) this.reporter.report();
    // The next update can be made now. Drawing may also have sent a command, such as what to watch.
    this.askForTurn();
  }

  private askForTurn(): void {
    if (!this.wantsTurn && !this.turning) this.soon.port2.postMessage(null);
    this.wantsTurn = true;
  }

  private async turn(): Promise<void> {
    clearTimeout(this.timer);
    this.wantsTurn = false;
    this.turning = true;
    const { lastInput } = this;
    const turnWait = await this.engine.run("turn", {}).then(
      ({ value }) => value,
      (error) => {
        this.engine.ask("tell", { notice: messageOf(error) });
        this.reporter.report();
        return null;
      },
    );
    this.inputInEffect = lastInput;
    this.turning = false;
    if (this.wantsTurn) this.soon.port2.postMessage(null);
    const wait = Math.min(turnWait ?? Infinity, this.catchUp() ?? Infinity);
    if (wait === 0) this.askForTurn();
    else if (wait < Infinity) this.timer = setTimeout(() => this.askForTurn(), wait);
  }

  /** Returns the milliseconds until it is next wanted. */
  private catchUp(): number | null {
    const { wants, wait, ready, woken, atRisk } = this.engine.ask("catchUp", {}).value;
    for (const want of wants) {
      if ("call" in want) void this.storage.serve(want).finally(() => this.hearStorage());
      else this.tell(want);
    }
    this.reporter.reportRisk({ atRisk, input: this.inputInEffect });
    if (ready && woken) this.askForFrame();
    if (ready) this.becomeReady?.();
    if (ready) this.becomeReady = undefined;
    return wait;
  }

  private hearStorage(): void {
    this.catchUp();
    if (!this.becomeReady) this.reporter.report();
    this.askForTurn();
  }
}
