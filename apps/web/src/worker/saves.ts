// The steps of a save that need a codec. The engine lays the file out and checks it.

import { checksumFor, checksumOf, deflate, inflate } from "../../../../bindings/npm/src/zlib.ts";
import type { Engine } from "./engine.ts";
import { toImage, toPng } from "./pictures.ts";

/** Of a file, and of a save's unpacked payload: each is held twice in the 2 GiB that a page has. */
const mostBytes = 512 * 2 ** 20;

function checkSize(bytes: number, name: string): void {
  if (bytes > mostBytes)
    throw new Error(
      `${name}: larger than the ${mostBytes / 2 ** 20} MiB that a browser takes; open it in the desktop app`,
    );
}

export async function bytesOf(file: Blob, name: string): Promise<Uint8Array<ArrayBuffer>> {
  checkSize(file.size, name);
  return new Uint8Array(await file.arrayBuffer());
}

/** Of a world that the engine holds under that number. */
export async function packSave(
  engine: Engine,
  world: number,
  withThumbnail: boolean,
): Promise<{ file: Blob; thumbnail: Blob }> {
  const { value: size, bytes } = engine.ask("takeWorld", { world });
  const payload = bytes.subarray(4 * size[0] * size[1]);
  const thumbnail = withThumbnail ? await toPng(toImage(size, bytes)) : new Blob();
  const packed = await deflate(payload);
  const parts = await bytesOf(new Blob([thumbnail, packed]), "the save");
  const joined = engine.ask(
    "join",
    { thumbnailBytes: thumbnail.size, payloadBytes: payload.length },
    parts,
  ).bytes;
  const file = new Blob([joined, await checksumOf(joined)], { type: "application/octet-stream" });
  return { file, thumbnail };
}

export async function unpackSave(
  engine: Engine,
  file: Uint8Array<ArrayBuffer>,
  name: string,
): Promise<{ payload: Uint8Array; version: number }> {
  const checksum = await checksumFor(file);
  const { start, size, payloadBytes, version } = engine.ask(
    "split",
    { name, checksum },
    file,
  ).value;
  checkSize(payloadBytes, name);
  const payload = await inflate(file.subarray(start, start + size), payloadBytes);
  if (!payload) throw new Error(`${name}: damaged save: its world cannot be unpacked`);
  return { payload, version };
}
