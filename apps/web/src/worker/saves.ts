// The steps of a save that need a codec. The engine lays the file out and checks it.

import type { WorldKind } from "../protocol.ts";
import type { Engine } from "./engine.ts";
import { toImage, toPng } from "./pictures.ts";

/** Of a file, and of a save's unpacked body: each is held twice in the 2 GiB that a page has. */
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

export async function packSave(
  engine: Engine,
  kind: WorldKind,
  withThumbnail: boolean,
): Promise<{ file: Blob; thumbnail: Blob }> {
  const { value: size, bytes } = await engine.run("save", { kind });
  const body = bytes.subarray(4 * size[0] * size[1]);
  const thumbnail = withThumbnail ? await toPng(toImage(size, bytes)) : new Blob();
  const packed = await new Response(
    new Blob([body]).stream().pipeThrough(new CompressionStream("deflate")),
  ).blob();
  const parts = await bytesOf(new Blob([thumbnail, packed]), "the save");
  const joined = engine.ask(
    "join",
    { thumbnailBytes: thumbnail.size, bodyBytes: body.length },
    parts,
  );
  return { file: new Blob([joined.bytes], { type: "application/octet-stream" }), thumbnail };
}

/** It stops at the size that the file gives, whatever the stream would come to. */
export async function unpackSave(
  engine: Engine,
  file: Uint8Array<ArrayBuffer>,
  name: string,
): Promise<Uint8Array> {
  const { start, size, bodyBytes } = engine.ask("split", { name }, file).value;
  checkSize(bodyBytes, name);
  const body = new Uint8Array(bodyBytes);
  let filled = 0;
  const write = (piece: Uint8Array): void => {
    body.set(piece, filled);
    filled += piece.length;
  };
  await new Blob([file.subarray(start, start + size)])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeTo(new WritableStream({ write }))
    .catch(() => (filled = -1));
  if (filled !== bodyBytes) throw new Error(`${name}: damaged save: its world cannot be unpacked`);
  return body;
}
