// Pictures in and out, with the browser's own codecs.

import type { Size } from "./requests.ts";

/** Larger than any world that the interface offers. */
const longestSide = 4096;

export function toImage([width, height]: Size, bytes: Uint8Array<ArrayBuffer>): ImageData {
  return new ImageData(
    new Uint8ClampedArray(bytes.buffer, bytes.byteOffset, 4 * width * height),
    width,
    height,
  );
}

export function toCanvas(image: ImageData): OffscreenCanvas {
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
  return canvas;
}

export const toPng = (image: ImageData): Promise<Blob> => toCanvas(image).convertToBlob();

/** Upright, and with no colour profile applied, so that an exact colour stays exact. */
export async function decodePicture(file: Blob, name: string): Promise<ImageData> {
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => {
    throw new Error(`${name}: the picture is damaged, or too large for this browser`);
  });
  const scale = Math.min(longestSide / Math.max(bitmap.width, bitmap.height), 1);
  const [width, height] = [bitmap.width, bitmap.height].map((side) =>
    Math.max(Math.round(side * scale), 1),
  ) as Size;
  const context = new OffscreenCanvas(width, height).getContext("2d", {
    willReadFrequently: true,
  })!;
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return context.getImageData(0, 0, width, height);
}
