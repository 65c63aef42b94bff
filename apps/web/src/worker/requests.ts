// What the engine answers, as apps/web/engine/*_requests.cpp implement it.

import type * as Page from "../protocol.ts";

/** x, y, width and height. */
export type Box = [number, number, number, number];

/** As in src/studio/controls/draw_list.hpp. */
export interface DrawList {
  image?: { box: Box; number: number; opacity: number };
  boxes: [Box, colour: string][];
  paths: [points: [x: number, y: number][], thickness: number, colour: string][];
  rings: [x: number, y: number, radius: number, thickness: number, colour: string][];
  tags: [x: number, y: number, text: string][];
}

/** As in src/studio/documents/storage.hpp. A world is a number for `takeWorld`, and 0 is none. */
export type StorageWant = { call: number } & (
  | { want: "list" | "readPlaces" }
  | { want: "read" | "remove" | "removePlace"; key: string }
  | { want: "write"; key: string; note: string; world: number }
  | { want: "writePlace"; text: string }
);

export interface StorageReply {
  error?: string;
  missing?: boolean;
  records?: [key: string, note: string][];
  /** Of the save whose payload comes with it. */
  version?: number;
  ownPlace?: string;
  lastPlace?: string;
}

export interface Standing {
  wants: (StorageWant | { want: Page.PageWant })[];
  /** Milliseconds until the next catching up, if one is wanted. */
  wait: number | null;
  /** There is a world to describe and draw. */
  ready: boolean;
  /** It has changed. */
  woken: boolean;
  atRisk: boolean;
}

export type Size = [number, number];
type Nothing = Record<string, never>;

/** The request and the answer of those that are answered at once. */
export type Questions = { [Op in keyof Page.Inputs]: [Page.Inputs[Op], string | null] } & {
  begin: [Nothing, null];
  catchUp: [Nothing, Standing];
  stored: [StorageReply & { call: number }, null];
  describe: [Nothing, Page.Description];
  readouts: [{ fps: number }, Page.Readouts];
  preferences: [Nothing, null];
  canvas: [{ width: number; height: number; scale: number }, null];
  /** While it is `moving`, the picture changes between steps. */
  draw: [{ seconds: number }, { list: DrawList; moving: boolean }];
  image: [Nothing, Size];
  importPicture: [Nothing, Size | null];
  gallery: [Nothing, Page.GalleryEntry[]];
  kindOf: [{ name: string }, "picture" | "save" | "mesh" | "text"];
  /** With a version it is given a save's payload, and otherwise a scene or a pack. */
  open: [{ name: string; scripted: boolean; version?: number }, null];
  import: [{ name: string; width: number; height: number }, null];
  takeWorld: [{ world: number }, Size];
  split: [
    { name: string; checksum: number },
    { start: number; size: number; payloadBytes: number; version: number },
  ];
  join: [{ thumbnailBytes: number; payloadBytes: number }, null];
};

/** The same, of those that may wait for the GPU, and so take turns. */
export interface Tasks {
  /** It answers with the milliseconds until the next is wanted, if one is. */
  turn: [Nothing, number | null];
  capture: [{ forFile: boolean }, number];
  sceneText: [Nothing, string];
  advance: [{ count: number }, null];
  summary: [Nothing, Record<string, unknown>];
  thumbnail: [{ name: string }, number];
  renewDevice: [Nothing, null];
}
