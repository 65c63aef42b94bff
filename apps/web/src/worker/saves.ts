// The steps of a save that need a codec. The engine lays the file out and checks it.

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

const checksumBytes = 4;

const through = (bytes: BlobPart, codec: CompressionStream): Promise<Blob> =>
  new Response(new Blob([bytes]).stream().pipeThrough(codec)).blob();

/** The browser gives a CRC-32 only in the trailer of a gzip stream, where it is laid out as in a save. */
async function checksumOf(bytes: Uint8Array<ArrayBuffer>): Promise<ArrayBuffer> {
  return (await through(bytes, new CompressionStream("gzip"))).slice(-8, -4).arrayBuffer();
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
  const packed = await through(payload, new CompressionStream("deflate"));
  const parts = await bytesOf(new Blob([thumbnail, packed]), "the save");
  const joined = engine.ask(
    "join",
    { thumbnailBytes: thumbnail.size, payloadBytes: payload.length },
    parts,
  ).bytes;
  const file = new Blob([joined, await checksumOf(joined)], { type: "application/octet-stream" });
  return { file, thumbnail };
}

/** It stops at the size that the file gives, whatever the stream would come to. */
export async function unpackSave(
  engine: Engine,
  file: Uint8Array<ArrayBuffer>,
  name: string,
): Promise<{ payload: Uint8Array; version: number }> {
  const checksum = new DataView(await checksumOf(file.subarray(0, -checksumBytes))).getUint32(
    0,
    true,
  );
  const { start, size, payloadBytes, version } = engine.ask(
    "split",
    { name, checksum },
    file,
  ).value;
  checkSize(payloadBytes, name);
  const payload = new Uint8Array(payloadBytes);
  let filled = 0;
  const write = (piece: Uint8Array): void => {
    payload.set(piece, filled);
    filled += piece.length;
  };
  await new Blob([file.subarray(start, start + size)])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeTo(new WritableStream({ write }))
    .catch(() => (filled = -1));
  if (filled !== payloadBytes)
    throw new Error(`${name}: damaged save: its world cannot be unpacked`);
  return { payload, version };
}
