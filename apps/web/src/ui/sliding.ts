// What a slider and the timeline share. A browser's own range would be set by a finger that only
// means to scroll, and would keep the arrow keys after a click.

import { useRef, useState, type DOMAttributes, type PointerEvent } from "react";
import type { Slide } from "../protocol.ts";
import { attempt } from "../studio.ts";

/** How far a finger may go before it is known to be sliding, or scrolling. */
const slack = 8;

const keySlides: Record<string, Slide | undefined> = {
  ArrowLeft: { way: -1 },
  ArrowDown: { way: -1 },
  ArrowRight: { way: 1 },
  ArrowUp: { way: 1 },
  Home: { position: 0 },
  End: { position: 1 },
};

interface Reading {
  position: number;
  text: string;
}

function positionOf({ currentTarget, clientX }: PointerEvent): number {
  const { left, width } = currentTarget.getBoundingClientRect();
  return Math.min(Math.max((clientX - left) / width, 0), 1);
}

/** While it is held, it reads by the pointer; at all other times, as it is `given`. */
export function useSliding(
  given: Reading,
  send: (slide: Slide) => Promise<string | null>,
): Reading & { handlers: DOMAttributes<HTMLElement> } {
  const [own, setOwn] = useState<Partial<Reading>>();
  const grip = useRef<{ id: number; x: number; y: number; sliding: boolean }>(undefined);
  const slide = (position: number): void => {
    setOwn((before) => ({ ...before, position }));
    attempt(
      send({ position, held: true }).then((text) =>
        setOwn((now) => now && { ...now, text: text ?? "" }),
      ),
    );
  };
  const letGo = (): void => {
    grip.current = undefined;
    setOwn(undefined);
  };

  const handlers: DOMAttributes<HTMLElement> = {
    onMouseDown: (event) => event.preventDefault(),
    onPointerDown(event) {
      if (event.button !== 0 || event.ctrlKey || event.metaKey || !event.isPrimary) return;
      const sliding = event.pointerType === "mouse";
      grip.current = { id: event.pointerId, x: event.clientX, y: event.clientY, sliding };
      event.currentTarget.setPointerCapture(event.pointerId);
      if (sliding) slide(positionOf(event));
    },
    onPointerMove(event) {
      const held = grip.current;
      if (held?.id !== event.pointerId) return;
      const [across, down] = [Math.abs(event.clientX - held.x), Math.abs(event.clientY - held.y)];
      held.sliding ||= across > slack && across > 2 * down;
      if (held.sliding) slide(positionOf(event));
      else if (down > slack) letGo();
    },
    onPointerUp(event) {
      if (grip.current?.id !== event.pointerId) return;
      grip.current = undefined;
      attempt(
        send({ position: positionOf(event) }).finally(() => grip.current ?? setOwn(undefined)),
      );
    },
    onPointerCancel: letGo,
    onKeyDown(event) {
      const wanted = keySlides[event.key];
      if (!wanted || event.shiftKey) return;
      event.preventDefault();
      attempt(send(wanted));
    },
  };
  return { position: own?.position ?? given.position, text: own?.text ?? given.text, handlers };
}
