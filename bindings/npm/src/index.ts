import type { Held } from "./engines.js";
import { FluidWorld } from "./fluid.ts";
import { SandWorld } from "./sand.ts";
import { Scene, type Source } from "./world.ts";

export { draw } from "./draw.ts";
export { init } from "./engine.ts";
export { AlluviumError } from "./errors.ts";
export { createFluid, fluidMaterials, FluidWorld } from "./fluid.ts";
export type * from "./fluid_types.ts";
export { createSand, SandWorld } from "./sand.ts";
export type * from "./sand_types.ts";
export { type EmitterId, Scene, Snapshot, type Source } from "./world.ts";

/** Its `kind` tells which. */
export type World = SandWorld | FluidWorld;

/** The world of a scene file's text, a built-in scene's name, the bytes of a save, or a `Scene`. */
export async function load(source: Source | Scene): Promise<World> {
  const scene = source instanceof Scene ? source : await Scene.from(source);
  try {
    const held = scene.call<Held>("scene.start", {});
    return scene.kind === "sand" ? new SandWorld(held) : new FluidWorld(held);
  } finally {
    if (scene !== source) scene.dispose();
  }
}
