// An open dialog has an entry in the browser's history, so that Back closes it.

import { current, subscribe } from "./store.ts";
import { mention } from "./studio.ts";

export function followBack(): void {
  let hasEntry = false;
  let leaving = false;
  let shown: string | undefined;
  const match = (): void => {
    if (leaving || hasEntry === (shown !== undefined)) return;
    hasEntry = !hasEntry;
    leaving = !hasEntry;
    if (hasEntry) history.pushState(null, "");
    else history.back();
  };
  subscribe(() => {
    const kind = current().description?.dialog?.kind;
    if (kind === shown) return;
    shown = kind;
    match();
  });
  addEventListener("popstate", () => {
    if (leaving) {
      leaving = false;
      match();
    } else if (hasEntry) {
      hasEntry = false;
      mention("dismiss", {});
    }
  });
}
