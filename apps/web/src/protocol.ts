// What passes between the page and its worker. The descriptions come from apps/web/engine.

export interface Action {
  id: string;
  name: string;
  help: string;
  keys: string[];
  /** An SVG path in a square of 24. */
  icon: string;
  enabled: boolean;
  active: boolean;
}

interface Named {
  id: string;
  name: string;
  help: string;
  value: number;
}
export type Slider = Named & {
  kind: "slider";
  position: number;
  min: number;
  max: number;
  /** It shares a row with the next such one. */
  narrow: boolean;
  text: string;
};
export type Choice = Named & { kind: "choice"; choices: string[] };
export type Control = Slider | Choice | (Named & { kind: "toggle" });

export interface Section {
  title: string;
  open: boolean;
  rows: (Control | Action[])[];
}

export interface Controls {
  tools: Action[];
  toolOptions: Section;
  sections: Section[];
  history: Action[];
  transport: Action[];
  speed: Control;
  view: Action[];
}

export interface Material {
  id: number;
  name: string;
  about: string;
  shades: string[];
}

export interface Legend {
  title: string;
  colours: string[];
  labels: string[];
}

export interface Palette {
  groups: { title: string; members: Material[] }[];
  held: number;
  about: string;
  searched: string;
  /** Goes up whenever the search is to get the keyboard. */
  searches: number;
  actions: Action[];
}

export interface LibraryPage {
  note: string;
  /** Of the one world whose versions are shown. */
  name: string | null;
  actions: Action[];
  cards: { key: string; note: string; open: Action; more: Action | null }[];
}

export interface MaterialForm {
  text: string;
  /** Goes up whenever the field is to take the text afresh, and to select that line. */
  version: number;
  mistake: string;
  /** From 1; or 0, for none. */
  line: number;
  reminder: string;
}

export type Dialog =
  | { kind: "help"; rows: [string, string][] }
  | { kind: "settings" | "import"; section: Section }
  | { kind: "gallery" | "share" }
  | { kind: "file"; actions: Action[] }
  | { kind: "question"; title: string; text: string }
  | ({ kind: "library" } & LibraryPage)
  | ({ kind: "material" } & MaterialForm);

export type Navigation = Record<
  "sand" | "fluid" | "gallery" | "library" | "file" | "share" | "record" | "settings" | "help",
  Action
>;

export interface Description {
  title: string;
  /** Of the world, for its files. */
  name: string;
  notice: string;
  /** Something for a newcomer to try, or empty. */
  tip: string;
  /** The user has asked for the fluid, and there is no WebGPU. */
  lacksFluid: boolean;
  /** All that do something just now. */
  keys: string[];
  navigation: Navigation;
  controls: Controls;
  palette: Palette | null;
  hint: string;
  zoom: string;
  legend: Legend | null;
  dialog: Dialog | null;
  /** The dialog's buttons. */
  answers: Action[];
  /** As TOML, to be kept. */
  preferences: string;
  interfaceScale: number;
}

/** Positions run from 0 to 1. */
export interface Timeline {
  position: number;
  marks: number[];
  text: string;
}

export interface Readouts {
  pace: string;
  reading: string;
  message: string;
  progress: string;
  /** Of the materials that the world has. */
  counts: { id: number; name: string; cells: number; short: string }[];
  timeline?: Timeline;
}

export interface GalleryEntry {
  name: string;
  title: string;
  about: string;
  shelf: string;
  canShow: boolean;
}

/** In the canvas's own pixels. */
export interface Place {
  x: number;
  y: number;
  shift: boolean;
  control: boolean;
  alt: boolean;
}

export type PointerInput =
  | (Place & { event: "move" })
  | (Place & { event: "press"; button: number })
  | (Place & { event: "wheel"; notches: number })
  | (Place & { event: "pinch"; dx: number; dy: number; factor: number })
  | { event: "release" | "leave" | "abandon" };

/** To a position from 0 to 1, where it may still be held; or a step up or down. */
export type Slide = { position: number; held?: boolean } | { way: 1 | -1 };

type Nothing = Record<string, never>;

/** What the page passes on. Those that move a slider are answered with what it is to read. */
export interface Inputs {
  pointer: PointerInput;
  keys: { keys: string; repeated: boolean };
  /** A key is named by what a US keyboard has in its place. */
  hold: { key: string; down: boolean };
  releaseKeys: Nothing;
  /** With nothing but an id, an action is performed and a control is reset. */
  operate: { id: string; value?: number } | ({ id: string } & Slide);
  seek: Slide;
  material: { id: number };
  search: { words: string; choose: boolean };
  typeMaterial: { text: string };
  rename: { name: string };
  openScene: { name: string };
  dismiss: Nothing;
  nextTip: Nothing;
  endTips: Nothing;
  tell: { notice: string };
  hidden: { hidden: boolean };
  recording: { recording: boolean };
}

/** What the session wants that only the page can do. */
export type PageWant =
  "chooseFile" | "download" | "downloadScene" | "emptyClipboard" | "toggleRecording" | "persist";

/** As in src/studio/documents/storage.hpp. */
export interface Places {
  read(): Promise<{ records: [string, string][]; ownPlace: string; lastPlace: string }>;
  write(text: string): void;
  remove(key: string): void;
}

export interface Machine {
  graphics: "WebGPU" | "WebGL2";
  threads: number;
  /** Of the canvas, in pixels. */
  largestSide: number;
}

export interface News {
  description?: Description;
  readouts?: Readouts;
  /** Whether a sudden end would lose work, once the inputs up to that number have taken effect. */
  risk?: { atRisk: boolean; input: number };
  want?: PageWant;
}

export interface StartOptions {
  world: OffscreenCanvas;
  overlay: OffscreenCanvas;
  engineFolder: string;
  preferences: string;
  touch: boolean;
  /** Where a fluid is solved; otherwise on a real GPU if there is one. */
  backend: string | null;
}

/** The worker's side. What is refused throws an Error whose message is for the user. */
export interface Studio {
  start(options: StartOptions, listen: (news: News) => void, places: Places): Promise<Machine>;
  /** Brings back the last world, unless one has been opened. It settles once there is one. */
  begin(): Promise<void>;
  resize(width: number, height: number, scale: number): void;
  /** An input that may change something has a number, which is higher than the last. */
  input<Op extends keyof Inputs>(op: Op, input: Inputs[Op], number?: number): string | null;

  gallery(): GalleryEntry[];
  sceneThumbnail(scene: string): Promise<Blob>;
  keptThumbnail(key: string): Promise<Blob | undefined>;
  importPicture(): Promise<Blob | null>;
  /** What is scripted is opened paused, and just as it is. */
  openFile(file: Blob, name: string, scripted: boolean): Promise<void>;
  save(purpose: "file" | "link" | "script"): Promise<Blob>;
  /** How the fluid starts, as TOML. */
  sceneText(): Promise<string>;

  tick(count: number): Promise<void>;
  summary(): Promise<Record<string, unknown>>;
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);
