// What the page shows. It changes when the worker has news, which is never for each frame.

import { useSyncExternalStore } from "react";
import type { Machine, News } from "./protocol.ts";

export interface State extends Omit<News, "want"> {
  machine?: Machine;
  /** Why the app cannot go on. */
  failure?: string;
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
