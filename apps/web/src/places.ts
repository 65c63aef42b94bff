// The storage's places. Web storage is written at once, and only a page can reach it. A tab holds a
// lock for as long as it lives, and keeps a copy of its place where only a reload of it finds that.

import type { Places } from "./protocol.ts";

const prefix = "alluvium place ";
const ownKey = `${prefix}${Date.now()}-${Math.random()}`;

// Plain HTTP has no locks. All other tabs then seem to have ended, and their work is kept twice.
const locks = navigator.locks as LockManager | undefined;
void locks?.request(ownKey, () => new Promise(() => undefined)).catch(() => undefined);

export const places: Places = {
  async read() {
    const alive = new Set((await locks?.query())?.held?.map(({ name }) => name));
    const all = Object.keys(localStorage)
      .filter((key) => key.startsWith(prefix))
      .map((key) => {
        const [time, text = ""] = (localStorage.getItem(key) ?? "").split("\n");
        return { key, time: Number(time), text };
      })
      .sort((a, b) => b.time - a.time);
    return {
      records: all
        .filter(({ key }) => key !== ownKey && !alive.has(key))
        .map(({ key, text }) => [key, text]),
      ownPlace: sessionStorage.getItem(prefix) ?? "",
      lastPlace: all[0]?.text ?? "",
    };
  },
  write(text) {
    localStorage.setItem(ownKey, `${Date.now()}\n${text}`);
    sessionStorage.setItem(prefix, text);
  },
  remove: (key) => localStorage.removeItem(key),
};
