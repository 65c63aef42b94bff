// Checks the arrays that go into a world, so that no number is wrapped round in silence.

import { AlluviumError } from "./errors.ts";

function check(
  given: ArrayLike<number>,
  name: string,
  suits: (item: number) => boolean,
  wanted: string,
): void {
  if (!Array.isArray(given) && !ArrayBuffer.isView(given))
    throw new TypeError(`'${name}' must be an array`);
  for (let i = 0; i < given.length; ++i) {
    const item: unknown = given[i];
    if (typeof item !== "number") throw new TypeError(`'${name}' must be a flat array of numbers`);
    if (!suits(item))
      throw new AlluviumError("bad_value", `'${name}' must hold ${wanted}, not ${item}`);
  }
}

export function asBytes(given: ArrayLike<number>, name: string): Uint8Array {
  if (given instanceof Uint8Array) return given;
  check(given, name, (item) => item === (item & 255), "whole numbers from 0 to 255");
  return new Uint8Array(given);
}

export function asFloats(given: ArrayLike<number>, name: string): Uint8Array {
  check(given, name, Number.isFinite, "finite numbers");
  return new Uint8Array(new Float32Array(given).buffer);
}

export function asIndices(given: ArrayLike<number>, name: string): Uint8Array {
  check(given, name, (item) => item === item >>> 0, "whole numbers from 0 up");
  return new Uint8Array(new Uint32Array(given).buffer);
}
