// How worlds, pictures and clips get into the page and out of it.

import { saveIn } from "./links.ts";
import type { WorldKind } from "./protocol.ts";
import { attempt, current, update } from "./store.ts";
import { studio, worldCanvas } from "./studio.ts";

export function download(file: Blob, extension: string): void {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: `${current().name ?? "world"}.${extension}`,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export const downloadWorld = async (): Promise<void> => download(await studio.save(true), "alv");

/** Closes what covers the world, if `opening` succeeds. */
export function showWhenOpen(opening: Promise<unknown>): void {
  update({ dialog: undefined, notice: undefined });
  attempt(opening.then(() => update({ lacksFluid: false })));
}

export function showWorld(kind: WorldKind): void {
  if (kind === "fluid" && current().machine?.graphics !== "WebGPU")
    update({ lacksFluid: true, dialog: undefined });
  else showWhenOpen(studio.show(kind));
}

export function openFile(file: File | undefined): void {
  if (file) showWhenOpen(studio.openFile(file, file.name));
}

export function chooseFile(): void {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.addEventListener("change", () => openFile(input.files?.[0]));
  input.click();
}

/** Says whether the address held a world. It is taken out, so that a reload keeps later work. */
export async function followLink(): Promise<boolean> {
  const fragment = location.hash;
  history.replaceState(null, "", location.pathname + location.search);
  const save = saveIn(fragment);
  if (save) await studio.openFile(save, "shared world.alv");
  return save !== undefined;
}

export function acceptFiles(): void {
  addEventListener("hashchange", () => showWhenOpen(followLink()));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    openFile(event.dataTransfer?.files[0]);
  });
}

let recorder: MediaRecorder | undefined;

export function toggleRecording(): void {
  if (recorder) return recorder.stop();
  const mimeType = ["video/mp4;codecs=avc1", "video/webm", "video/mp4"].find((type) =>
    window.MediaRecorder?.isTypeSupported(type),
  );
  if (!mimeType) return update({ notice: "This browser cannot record a clip." });
  const stream = worldCanvas.captureStream(60);
  const pieces: Blob[] = [];
  recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: 12e6 });
  recorder.addEventListener("dataavailable", (event) => pieces.push(event.data));
  recorder.addEventListener("stop", () => {
    for (const track of stream.getTracks()) track.stop();
    recorder = undefined;
    update({ recording: false });
    const clip = new Blob(pieces, { type: mimeType });
    if (clip.size > 0) download(clip, mimeType.includes("mp4") ? "mp4" : "webm");
    else update({ notice: "Nothing moved, so there is no clip." });
  });
  recorder.start();
  update({ recording: true });
}
