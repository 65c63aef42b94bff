// The mouse, a pen and fingers on the canvas. One finger is the left button, and two are a pinch.

import type { Place } from "./protocol.ts";
import { current } from "./store.ts";
import { mention, send } from "./studio.ts";

interface Point {
  clientX: number;
  clientY: number;
}
type Keys = Pick<MouseEvent, "shiftKey" | "ctrlKey" | "metaKey" | "altKey">;

/** How long, and how far, a first finger may still be the start of a pinch. */
const pinchPatience = 90;
const pinchSlack = 12;

const apart = (a: Point, b: Point): number =>
  Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/** The canvas's pixels to one of the page's: the screen's, unless the GPU cannot draw so many. */
export function pixelRatio({ width, height }: DOMRect): number {
  const largestSide = current().machine?.largestSide ?? Infinity;
  return Math.min(devicePixelRatio, largestSide / Math.max(width, height));
}

function placeOn(area: Element, { clientX, clientY }: Point, keys: Keys): Place {
  const box = area.getBoundingClientRect();
  return {
    x: (clientX - box.left) * pixelRatio(box),
    y: (clientY - box.top) * pixelRatio(box),
    shift: keys.shiftKey,
    control: keys.ctrlKey || keys.metaKey,
    alt: keys.altKey,
  };
}

export function followPointer(area: HTMLElement, signal: AbortSignal): void {
  const down = new Map<number, PointerEvent>();
  let waiting: { first: PointerEvent; timer: number } | undefined;
  let pressed = false;
  const place = (event: MouseEvent, at: Point = event): Place => placeOn(area, at, event);

  function press(event: PointerEvent): void {
    clearTimeout(waiting?.timer);
    waiting = undefined;
    pressed = true;
    send("pointer", { ...place(event), event: "press", button: Math.max(event.button, 0) });
  }

  function begin(event: PointerEvent): void {
    area.setPointerCapture(event.pointerId);
    down.set(event.pointerId, event);
    if (down.size > 1) {
      clearTimeout(waiting?.timer);
      waiting = undefined;
      if (pressed) send("pointer", { event: "abandon" });
      pressed = false;
    } else if (event.pointerType === "touch") {
      waiting = { first: event, timer: window.setTimeout(() => press(event), pinchPatience) };
    } else {
      press(event);
    }
  }

  function move(event: PointerEvent): void {
    const before = down.get(event.pointerId);
    if (before) down.set(event.pointerId, event);
    const other = [...down.values()].find((finger) => finger.pointerId !== event.pointerId);
    if (before && other) {
      const middle = {
        clientX: (event.clientX + other.clientX) / 2,
        clientY: (event.clientY + other.clientY) / 2,
      };
      const shift = (axis: keyof Point): number =>
        ((event[axis] - before[axis]) * pixelRatio(area.getBoundingClientRect())) / 2;
      const factor = Math.max(apart(event, other), 1) / Math.max(apart(before, other), 1);
      return mention("pointer", {
        ...place(event, middle),
        event: "pinch",
        dx: shift("clientX"),
        dy: shift("clientY"),
        factor,
      });
    }
    if (waiting && apart(event, waiting.first) > pinchSlack) press(waiting.first);
    if (event.pointerType === "touch" && !pressed) return;
    // A fast stroke keeps its curve.
    const samples = pressed ? (event.getCoalescedEvents?.() ?? []) : [];
    for (const sample of samples.length > 0 ? samples : [event])
      (pressed ? send : mention)("pointer", { ...place(event, sample), event: "move" });
  }

  function end(event: PointerEvent): void {
    if (!down.delete(event.pointerId)) return;
    if (waiting) press(waiting.first);
    if (pressed) send("pointer", { event: event.type === "pointerup" ? "release" : "abandon" });
    pressed = false;
  }

  function turnWheel(event: WheelEvent): void {
    event.preventDefault();
    // A touchpad's pinch comes as the wheel with Ctrl, in small steps.
    const distance = event.deltaY || (event.shiftKey ? event.deltaX : 0);
    const notch = event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL ? 3 : event.ctrlKey ? 20 : 100;
    mention("pointer", {
      ...place(event),
      event: "wheel",
      notches: Math.max(-1, Math.min(-distance / notch, 1)),
    });
  }

  area.addEventListener("pointerdown", begin, { signal });
  area.addEventListener("pointermove", move, { signal });
  area.addEventListener("pointerup", end, { signal });
  area.addEventListener("pointercancel", end, { signal });
  area.addEventListener("pointerleave", () => mention("pointer", { event: "leave" }), { signal });
  area.addEventListener("wheel", turnWheel, { signal, passive: false });
  area.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
}
