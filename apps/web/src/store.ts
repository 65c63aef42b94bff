// What the page shows. It changes when the worker has news, which is never for each frame.

import { useSyncExternalStore } from "react";
import { messageOf, type Machine, type News } from "./protocol.ts";

export type DialogName =
  "gallery" | "file" | "help" | "settings" | "share" | "material" | "newMaterial";

export interface State extends News {
  machine?: Machine;
  /** Why the app cannot start. */
  failure?: string;
  dialog?: DialogName;
  /** The user has asked for the fluid, and there is no WebGPU. */
  lacksFluid?: boolean;
  recording?: boolean;
}

let state: State = {};
const listeners = new Set<() => void>();

export const current = (): State => state;

export function update(change: State): void {
  state = { ...state, ...change };
  for (const listener of listeners) listener();
}

export function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useStore<Key extends keyof State>(key: Key): State[Key] {
  return useSyncExternalStore(subscribe, () => state[key]);
}

/** What goes wrong becomes a notice. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error) => update({ notice: messageOf(error) }));
}
