import { asFloats, asIndices } from "./arrays.ts";
import { call, init } from "./engine.ts";
import type {
  Attractor,
  Box,
  FluidBody,
  FluidDef,
  FluidEmitterDef,
  FluidSurface,
  ProbeDef,
  Sphere,
  TriangleMesh,
  Vector,
} from "./fluid_types.ts";
import { BaseWorld, type EmitterId } from "./world.ts";

type Bytes = Uint8Array<ArrayBuffer>;
type Shape = Box | Sphere | TriangleMesh;

/** By the numbers in `FluidWorld.materials`. */
export const fluidMaterials = ["liquid", "sand", "gravel", "soil", "clay", "mud", "snow"] as const;

/** A particle is eight words: position, velocity, pressure and id. */
const particleWords = 8;

const isMesh = (shape: Shape): shape is TriangleMesh => "vertices" in Object(shape);

function packed(shape: Shape): unknown {
  if (!isMesh(shape)) return shape;
  return {
    ...shape,
    vertices: asFloats(shape.vertices, "vertices"),
    triangles: asIndices(shape.triangles, "triangles"),
  };
}

export async function createFluid(def: FluidDef = {}): Promise<FluidWorld> {
  await init();
  const world = {
    ...def,
    seed: def.seed?.toString(),
    obstacles: def.obstacles?.filter((shape) => !isMesh(shape)),
    meshes: def.obstacles?.filter(isMesh).map(packed),
    bodies: def.bodies?.map((body) => ({ ...body, shape: packed(body.shape) })),
  };
  return new FluidWorld(call(null, "fluid", world, {}));
}

/** A tank of liquid and grains. Its arrays are copies, with the particles in the order of their ids. */
export class FluidWorld extends BaseWorld {
  readonly kind = "fluid";

  // Readings.

  #field(first: number, count: number): ArrayBuffer {
    const words = new Uint32Array(this.call<Bytes>("fluid.particles").buffer);
    const field = new Uint32Array((words.length / particleWords) * count);
    for (let from = first, to = 0; to < field.length; from += particleWords) {
      for (let part = 0; part < count; ++part) field[to++] = words[from + part] ?? 0;
    }
    return field.buffer;
  }
  /** Three numbers for each particle. */
  get positions(): Float32Array {
    return new Float32Array(this.#field(0, 3));
  }
  get velocities(): Float32Array {
    return new Float32Array(this.#field(3, 3));
  }
  get pressures(): Float32Array {
    return new Float32Array(this.#field(6, 1));
  }
  /** Each particle keeps its own for as long as it lasts. */
  get ids(): Uint32Array {
    return new Uint32Array(this.#field(7, 1));
  }
  /** What those of its scene read now. */
  get probes(): Partial<Record<string, number>> {
    const readings = this.call<{ name: string; value: number }[]>("fluid.probes");
    return Object.fromEntries(readings.map(({ name, value }) => [name, value]));
  }
  surface(ofGrains = false): FluidSurface {
    const { vertices, normals, triangles } = this.call<Record<keyof FluidSurface, Bytes>>(
      "fluid.surface",
      ofGrains,
    );
    return {
      vertices: new Float32Array(vertices.buffer),
      normals: new Float32Array(normals.buffer),
      triangles: new Uint32Array(triangles.buffer),
    };
  }
  /** Each particle's place in `fluidMaterials`: 0 for liquid. */
  get materials(): Uint8Array {
    return this.call("fluid.materials");
  }
  measure(probe: ProbeDef): number {
    return this.call("fluid.measure", probe);
  }
  get bodies(): FluidBody[] {
    return this.call("fluid.bodies");
  }
  get time(): number {
    return this.call("fluid.time");
  }
  get particleCount(): number {
    return this.call("fluid.particle_count");
  }
  get spacing(): number {
    return this.call("fluid.spacing");
  }
  get tank(): Vector {
    return this.call("fluid.tank");
  }
  /** What was left out at the start. */
  get warnings(): string[] {
    return this.call("fluid.warnings");
  }
  setting(name: string): number {
    return this.call("fluid.setting", name);
  }

  // Edits.

  /** A number that a scene file can set at its top, such as "viscosity". */
  setSetting(name: string, value: number): void {
    this.call("fluid.set_setting", name, value);
  }
  setGravity(gravity: Vector): void {
    this.call("fluid.set_gravity", gravity);
  }
  turnTank(degrees: Vector): void {
    this.call("fluid.turn_tank", degrees);
  }
  setAttractor(attractor: Attractor | null): void {
    this.call("fluid.set_attractor", attractor);
  }
  /** Draws a free body toward a place, until `releaseBody`. */
  holdBody(body: number, place: Vector): void {
    this.call("fluid.hold_body", body, place);
  }
  releaseBody(): void {
    this.call("fluid.release_body");
  }
  addEmitter(emitter: FluidEmitterDef): EmitterId {
    return this.call("fluid.add_emitter", emitter);
  }
  setEmitter(id: EmitterId, emitter: FluidEmitterDef): void {
    this.call("fluid.set_emitter", id, emitter);
  }
  emitter(id: EmitterId): Required<FluidEmitterDef> {
    return this.call("fluid.emitter", id);
  }
}
