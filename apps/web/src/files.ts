// How worlds and pictures get into the page and out of it.

import { damagedLink, saveIn } from "./links.ts";
import { messageOf } from "./protocol.ts";
import { current } from "./store.ts";
import { attempt, mention, studio } from "./studio.ts";

export function download(file: Blob, extension: string): void {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: `${current().description?.name ?? "world"}.${extension}`,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export const downloadWorld = (): void =>
  attempt(studio.save("file").then((file) => download(file, "alv")));

export const downloadScene = (): void =>
  attempt(studio.sceneText().then((text) => download(new Blob([text]), "toml")));

export function openFile(file: File | undefined): void {
  if (!file) return;
  mention("dismiss", {});
  attempt(studio.openFile(file, file.name, false));
}

export function chooseFile(): void {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.addEventListener("change", () => openFile(input.files?.[0]));
  input.click();
}

/** The world is taken out of the address, so that a reload keeps later work. */
export async function followLink(): Promise<void> {
  const fragment = location.hash;
  history.replaceState(null, "", location.pathname + location.search);
  const save = saveIn(fragment);
  if (!save) return;
  await studio.openFile(save, "shared world.alv", false).catch((error) => {
    throw new Error(messageOf(error).replace(/^.*damaged save.*/, damagedLink));
  });
}

export function acceptFiles(): void {
  addEventListener("hashchange", () => attempt(followLink()));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    openFile(event.dataTransfer?.files[0]);
  });
}
