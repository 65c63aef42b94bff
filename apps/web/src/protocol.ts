// What passes between the page and its worker. The descriptions come from apps/web/engine.

export type WorldKind = "sand" | "fluid";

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
export type Slider = Named & { kind: "slider"; position: number; steps: number; text: string };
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
  /** All that has keys, with a button or without. */
  keyed: Action[];
}

export interface Material {
  id: number;
  name: string;
  about: string;
  shades: string[];
}

/** What the material editor starts with, and a reminder of the keys. */
export interface MaterialDraft {
  text: string;
  keys: string;
}

export interface DraftMistake {
  /** From 1; or 0, if it is on none. */
  line: number;
  message: string;
}

export interface Legend {
  title: string;
  colours: string[];
  labels: string[];
}

export interface SandPanel {
  kind: "sand";
  materials: { title: string; members: Material[] }[];
  material: number;
  bestMatch: number;
  zoom: string;
  legend: Legend | null;
}

export interface Description {
  controls: Controls;
  panel: SandPanel | { kind: "fluid"; legend: Legend | null };
  hint: string;
  gestures: [string, string][];
  settings: Section;
  /** The options of a picture that is being imported. */
  picture: Section | null;
  /** As TOML, to be kept. */
  preferences: string;
  interfaceScale: number;
}

export interface Timeline {
  earliest: number;
  now: number;
  latest: number;
  actions: number[];
  text: string;
}

export interface Readouts {
  pace: string;
  reading?: string;
  /** By material. */
  counts?: string[];
  timeline?: Timeline;
  progress?: string;
  message?: string;
}

export interface GalleryEntry {
  name: string;
  title: string;
  about: string;
  shelf: string;
  kind: WorldKind;
  /** Its kind of world starts with it. */
  opening: boolean;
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
  | { event: "release" | "leave" | "cancel" };

/** With neither a value nor a position, a control is reset. */
export interface Operation {
  id: string;
  value?: number;
  position?: number;
  held?: boolean;
}

/** What the user does that needs no answer. */
export interface Inputs {
  pointer: PointerInput;
  keys: { keys: string; repeated: boolean };
  material: { id: number };
  search: { words: string };
  seek: { time: number };
}

export interface KeptWorld {
  key: string;
  name: string;
  time: number;
  thumbnail: Blob;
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
  /** Of the world that is shown. */
  name?: string;
  notice?: string;
}

export interface StartOptions {
  world: OffscreenCanvas;
  overlay: OffscreenCanvas;
  engineFolder: string;
  preferences: string;
  /** Where a fluid is solved; otherwise on a real GPU if there is one. */
  backend: string | null;
}

/** The worker's side. What is refused throws an Error whose message is for the user. */
export interface Studio {
  start(options: StartOptions, listen: (news: News) => void): Promise<Machine>;
  resize(width: number, height: number, scale: number): void;
  /** While it is, nothing runs. */
  suspend(suspended: boolean): void;
  input<Op extends keyof Inputs>(op: Op, input: Inputs[Op]): void;
  /** Returns what a slider is to read. */
  operate(operation: Operation): string;
  /** Right, up and forward. */
  fly(way: [number, number, number]): void;

  gallery(): GalleryEntry[];
  thumbnail(scene: string): Promise<Blob>;
  show(kind: WorldKind): Promise<void>;
  openScene(name: string): Promise<void>;
  openText(text: string): Promise<void>;
  openFile(file: Blob, name: string, paused?: boolean): Promise<void>;
  materialDraft(isNew: boolean): MaterialDraft;
  applyDraft(text: string): DraftMistake | null;
  importPicture(): Promise<Blob | null>;
  endImport(use: "world" | "hand" | "none"): Promise<void>;
  save(withThumbnail: boolean): Promise<Blob>;
  keptWorlds(): Promise<KeptWorld[]>;
  openKept(key: string): Promise<void>;
  keepNow(): Promise<void>;

  tick(count: number): Promise<void>;
  summary(): Promise<Record<string, unknown>>;
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);
