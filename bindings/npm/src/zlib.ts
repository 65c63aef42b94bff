// The zlib of a save, from the platform's own streams. The browser app uses this file too.

type Bytes = Uint8Array<ArrayBuffer>;

export const checksumBytes = 4;

const through = (bytes: Bytes, format: CompressionFormat): Promise<Blob> =>
  new Response(new Blob([bytes]).stream().pipeThrough(new CompressionStream(format))).blob();

export const deflate = (bytes: Bytes): Promise<Blob> => through(bytes, "deflate");

/** A CRC-32 is to be had only in the trailer of a gzip stream, where it is laid out as in a save. */
export async function checksumOf(bytes: Bytes): Promise<ArrayBuffer> {
  return (await through(bytes, "gzip")).slice(-8, -4).arrayBuffer();
}

/** What the last bytes of a whole save should say. */
export async function checksumFor(file: Bytes): Promise<number> {
  return new DataView(await checksumOf(file.subarray(0, -checksumBytes))).getUint32(0, true);
}

/** Null unless it comes to just that size. It stops there, whatever the stream would come to. */
export async function inflate(packed: Bytes, size: number): Promise<Bytes | null> {
  const bytes = new Uint8Array(size);
  let filled = 0;
  const write = (piece: Uint8Array): void => {
    bytes.set(piece, filled);
    filled += piece.length;
  };
  await new Blob([packed])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeTo(new WritableStream({ write }))
    .catch(() => (filled = -1));
  return filled === size ? bytes : null;
}
