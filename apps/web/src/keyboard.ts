// Shortcuts, flying, pasting, and using a tool with no pointer.

import { chooseFile, downloadWorld, openFile, showWorld, toggleRecording } from "./files.ts";
import { placeOn } from "./pointer.ts";
import { attempt, current, update, type DialogName } from "./store.ts";
import { overlayCanvas, send, studio } from "./studio.ts";

/** The studio's keys that a page leaves to the browser. */
export const browserKeys = new Set(["Tab", "Shift+Tab", "Ctrl+N", "Ctrl+R"]);

const opens = (dialog: DialogName) => (): void => update({ dialog });

const opensOverSand = (dialog: DialogName) => (): void => {
  if (current().description?.panel.kind === "sand") update({ dialog });
};

/** The page's own. */
export const pageKeys: { keys: string[]; name: string; perform: () => void }[] = [
  { keys: ["G"], name: "Scenes", perform: opens("gallery") },
  {
    keys: ["F2"],
    name: "Sand, fluid",
    perform: () => showWorld(current().description?.panel.kind === "sand" ? "fluid" : "sand"),
  },
  {
    keys: ["/"],
    name: "Search the materials",
    perform: () => document.querySelector<HTMLElement>("[type=search]")?.focus(),
  },
  { keys: ["Ctrl+E"], name: "Edit material", perform: opensOverSand("material") },
  { keys: ["Ctrl+Shift+E"], name: "New material", perform: opensOverSand("newMaterial") },
  { keys: ["Ctrl+O"], name: "Open", perform: chooseFile },
  { keys: ["Ctrl+S"], name: "Download", perform: () => attempt(downloadWorld()) },
  { keys: ["F9"], name: "Record a clip", perform: toggleRecording },
  { keys: ["Ctrl+,"], name: "Settings", perform: opens("settings") },
  { keys: ["F1", "H", "?"], name: "Help", perform: opens("help") },
];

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
    key === " " ? "Space" : key.replace("Arrow", "").replace(/^./, (first) => first.toUpperCase());
  return `${control}${altKey ? "Alt+" : ""}${shiftKey ? "Shift+" : ""}${name}`;
}

function belongsToFocus({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof HTMLElement)) return false;
  if (target.matches("dialog, dialog *, [type=search]")) return true;
  if (target.matches("input"))
    return /^(Arrow|Page|Home|End)/.test(key) || (key === " " && target.matches("[type=checkbox]"));
  return target.matches("button, summary, a") && (key === " " || key === "Enter");
}

const flightKeys = [
  ["KeyD", "KeyA"],
  ["KeyE", "KeyQ"],
  ["KeyW", "KeyS"],
] as const;
const held = new Set<string>();

function noteFlight(code: string, down: boolean): void {
  if (!flightKeys.flat().some((key) => key === code) || held.has(code) === down) return;
  held[down ? "add" : "delete"](code);
  attempt(
    studio.fly(
      flightKeys.map(([more, less]) => Number(held.has(more)) - Number(held.has(less))) as [
        number,
        number,
        number,
      ],
    ),
  );
}

const strides: Record<string, [number, number]> = {
  "Shift+Left": [-1, 0],
  "Shift+Right": [1, 0],
  "Shift+Up": [0, -1],
  "Shift+Down": [0, 1],
};
/** From the middle of the canvas. */
const cursor = { x: 0, y: 0 };

/** Says whether the keys were for it. */
function driveCursor(keys: string, repeated: boolean): boolean {
  const stride = strides[keys];
  if (!stride && !keys.endsWith("Enter")) return false;
  const { left, top, width, height } = overlayCanvas.getBoundingClientRect();
  const moved = (from: number, by: number, room: number): number =>
    Math.max(-room / 2, Math.min(from + 8 * by, room / 2));
  if (stride)
    Object.assign(cursor, {
      x: moved(cursor.x, stride[0], width),
      y: moved(cursor.y, stride[1], height),
    });
  const place = placeOn(
    overlayCanvas,
    { clientX: left + width / 2 + cursor.x, clientY: top + height / 2 + cursor.y },
    new MouseEvent(""),
  );
  if (stride) send("pointer", { ...place, event: "move" });
  else if (!repeated) send("pointer", { ...place, event: "press", button: 0 });
  return true;
}

function press(event: KeyboardEvent): void {
  const keys = nameOf(event);
  // Ctrl+V comes back as a paste, which may hold a picture.
  if (belongsToFocus(event) || current().dialog || browserKeys.has(keys) || keys === "Ctrl+V")
    return;
  if (keys === "Escape") {
    if (!current().notice) send("pointer", { event: "cancel" });
    return update({ notice: undefined });
  }
  if (!keys.startsWith("Ctrl+")) noteFlight(event.code, true);
  const own = pageKeys.find((action) => action.keys.includes(keys));
  if (own) {
    if (!event.repeat) own.perform();
  } else if (current().description?.controls.keyed.some((action) => action.keys.includes(keys))) {
    // So that an older picture is not pasted in place of this copy.
    if (keys === "Ctrl+C" || keys === "Ctrl+X")
      navigator.clipboard?.writeText("").catch(() => undefined);
    send("keys", { keys, repeated: event.repeat });
  } else if (!driveCursor(keys, event.repeat)) {
    return;
  }
  event.preventDefault();
}

export function followKeyboard(): void {
  addEventListener("keydown", press);
  addEventListener("keyup", (event) => {
    noteFlight(event.code, false);
    if (event.key === "Enter") send("pointer", { event: "release" });
  });
  addEventListener("blur", () => held.forEach((code) => noteFlight(code, false)));
  addEventListener("paste", (event) => {
    const file = event.clipboardData?.files[0];
    if (file) openFile(file);
    else if (!(event.target instanceof Element && event.target.matches("textarea, [type=search]")))
      send("keys", { keys: "Ctrl+V", repeated: false });
  });
  // After a click, Space is to pause, and not to press the same button again.
  addEventListener("click", (event) => {
    const focused = document.activeElement;
    if (
      event.detail > 0 &&
      focused instanceof HTMLElement &&
      focused.matches(":is(button, summary, [type=checkbox]):not(dialog *)")
    )
      focused.blur();
  });
}
