// Passes keys on to the session, unless they belong to the control that has the focus.

import { openFile } from "./files.ts";
import { current } from "./store.ts";
import { mention, send } from "./studio.ts";

/** The signs of the shortcuts on a US keyboard, without and with Shift. */
const usSigns: Record<string, string> = {
  BracketLeft: "[{",
  BracketRight: "]}",
  Comma: ",<",
  Period: ".>",
  Slash: "/?",
  Minus: "-_",
  Equal: "=+",
};

/** What the key types, unless that is outside ASCII: then what a US keyboard has in its place. */
function keyOf(event: KeyboardEvent): string {
  const { key, code, shiftKey } = event;
  if (/^\p{ASCII}*$/u.test(key) || event.getModifierState("AltGraph")) return key;
  return /^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? usSigns[code]?.[Number(shiftKey)] ?? key;
}

/** As the studio writes them: a sign that is typed with Shift stands alone. */
function nameOf(event: KeyboardEvent): string {
  const { ctrlKey, metaKey, altKey, shiftKey } = event;
  const key = keyOf(event);
  const control = ctrlKey || metaKey ? "Ctrl+" : "";
  if (/^[^\p{L} ]$/u.test(key)) return (altKey ? "" : control) + key;
  const name =
    { " ": "Space", Escape: "Esc" }[key] ??
    key.replace("Arrow", "").replace(/^./, (first) => first.toUpperCase());
  return `${control}${altKey ? "Alt+" : ""}${shiftKey ? "Shift+" : ""}${name}`;
}

const fields = "textarea, input:not([type=radio], [type=checkbox])";

function belongsToFocus({ target, key, defaultPrevented }: KeyboardEvent, keys: string): boolean {
  if (defaultPrevented) return true;
  if (!(target instanceof HTMLElement)) return false;
  if (target.matches(fields)) return keys !== "Esc" && keys !== "Ctrl+Enter";
  if (target.matches("input")) return key === " " || key.startsWith("Arrow");
  // A tool or a material that is in hand already has no more use for Enter.
  if (key === "Enter" && target.matches(":is(.tools, .materials) [aria-pressed=true]"))
    return false;
  return target.matches("button, summary, a") && (key === " " || key === "Enter");
}

function hold({ code }: KeyboardEvent, down: boolean): void {
  mention("hold", { key: code.replace(/^(Key|Numpad)/, ""), down });
}

function press(event: KeyboardEvent): void {
  const keys = nameOf(event);
  // Ctrl+V comes back as a paste, which may hold a picture.
  if (belongsToFocus(event, keys) || keys === "Ctrl+V") return;
  const isKnown = current().description?.keys.includes(keys);
  hold(event, true);
  (isKnown ? send : mention)("keys", { keys, repeated: event.repeat });
  if (isKnown) event.preventDefault();
}

export function followKeyboard(): void {
  addEventListener("keydown", press);
  addEventListener("keyup", (event) => hold(event, false));
  addEventListener("blur", () => mention("releaseKeys", {}));
  addEventListener("paste", (event) => {
    const file = event.clipboardData?.files[0];
    if (file) openFile(file);
    else if (!(event.target instanceof Element && event.target.matches(fields)))
      send("keys", { keys: "Ctrl+V", repeated: false });
  });
  // After a click, the keys are the world's again: Space pauses, and the arrows pan.
  addEventListener("click", (event) => {
    const focused = document.activeElement;
    if (
      event.detail > 0 &&
      focused instanceof HTMLElement &&
      !focused.matches(`${fields}, dialog, dialog *`)
    )
      focused.blur();
  });
}
