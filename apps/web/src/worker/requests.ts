// What the engine answers, as apps/web/engine/*_requests.cpp implement it.

import type * as Page from "../protocol.ts";

/** x, y, width and height. */
export type Box = [number, number, number, number];

/** All but the origin and the map are in cells. Lists of boxes and of corners are flat. */
export interface SandOverlay {
  kind: "sand";
  origin: [number, number];
  scale: number;
  size: [number, number];
  seen: Box;
  map: Box | null;
  cells: number[];
  tint: string;
  outline: number[];
  emitters: number[];
  selection: Box | null;
  clip: Box | null;
  clipNumber: number;
  label: string;
  /** The picture changes between steps. */
  gliding: boolean;
}
export type Overlay = SandOverlay | { kind: "fluid"; hand: [number, number, number] | null };

export type Size = [number, number];
type Nothing = Record<string, never>;

/** The request and the answer of those that are answered at once. */
export type Questions = { [Op in keyof Page.Inputs]: [Page.Inputs[Op], unknown] } & {
  operate: [Page.Operation, string];
  describe: [Nothing, Page.Description];
  readouts: [{ fps: number }, Page.Readouts];
  preferences: [Nothing, null];
  canvas: [{ width: number; height: number; scale: number }, null];
  fly: [{ way: number[]; seconds: number }, null];
  draw: [Nothing, Overlay];
  clipPicture: [Nothing, Size];
  importPicture: [Nothing, Size | null];
  changes: [{ kind: Page.WorldKind }, number];
  gallery: [Nothing, Page.GalleryEntry[]];
  kindOf: [{ name: string }, "picture" | "save" | "mesh" | "text"];
  materialDraft: [{ isNew: boolean }, Page.MaterialDraft];
  applyDraft: [Nothing, Page.DraftMistake | null];
  usePack: [{ name: string }, null];
  split: [{ name: string }, { start: number; size: number; bodyBytes: number }];
  join: [{ thumbnailBytes: number; bodyBytes: number }, null];
};

/** The same, of those that may wait for the GPU or replace a world, and so take turns. */
export interface Tasks {
  /** `wait` is the milliseconds until the next is wanted, if one is. */
  turn: [{ rested: boolean; mayPublish: boolean }, { changed: boolean; wait: number | null }];
  /** A pack is only told apart, and nothing is opened. */
  open: [
    { name: string; form: "builtIn" | "scene" | "sceneOrPack" | "body"; paused: boolean },
    Page.WorldKind | "pack",
  ];
  show: [{ kind: Page.WorldKind }, boolean];
  save: [{ kind: Page.WorldKind }, Size];
  startImport: [{ name: string; width: number; height: number }, null];
  endImport: [{ use: string }, string];
  advance: [{ count: number }, null];
  summary: [Nothing, Record<string, unknown>];
  thumbnail: [{ name: string }, number];
  renewDevice: [Nothing, null];
}
