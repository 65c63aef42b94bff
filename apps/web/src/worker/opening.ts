// Gives the engine a file, in the form that it takes.

import type { Engine } from "./engine.ts";
import { decodePicture } from "./pictures.ts";
import { bytesOf, unpackSave } from "./saves.ts";

export async function openFile(
  engine: Engine,
  file: Blob,
  name: string,
  scripted: boolean,
): Promise<void> {
  const kind = engine.ask("kindOf", { name }, await bytesOf(file.slice(0, 16), name)).value;
  if (kind === "mesh")
    throw new Error(`${name}: meshes need the desktop app; a world that is saved there opens here`);
  if (kind === "text") {
    engine.ask("open", { name, scripted }, await bytesOf(file, name));
  } else if (kind === "save") {
    const { payload, version } = await unpackSave(engine, await bytesOf(file, name), name);
    engine.ask("open", { name, scripted, version }, payload);
  } else {
    const { width, height, data } = await decodePicture(file, name);
    engine.ask("import", { name, width, height }, new Uint8Array(data.buffer));
  }
}
