import { asBytes } from "./arrays.ts";
import { call, init } from "./engine.ts";
import type { Held } from "./engines.js";
import type {
  ActorDef,
  ActorId,
  Area,
  Brush,
  Cell,
  Circle,
  Counts,
  Filter,
  Material,
  MaterialInfo,
  Ray,
  RayHit,
  Rect,
  SandActor,
  SandBody,
  SandDef,
  SandEmitterDef,
  SandEvents,
  SandPin,
  Velocity,
  WriteDef,
} from "./sand_types.ts";
import { BaseWorld, type EmitterId, Scene } from "./world.ts";

/** An empty world, with the built-in materials. */
export async function createSand(def: SandDef = {}): Promise<SandWorld> {
  await init();
  return new SandWorld(call(null, "sand", { ...def, seed: def.seed?.toString() }, {}));
}

/** A falling-sand world. Its arrays are copies, row by row from the top. */
export class SandWorld extends BaseWorld {
  readonly kind = "sand";

  // Readings.

  get width(): number {
    return this.bounds.width;
  }
  get height(): number {
    return this.bounds.height;
  }
  /** The id of each cell's material. */
  get cells(): Uint8Array {
    return this.readMaterials();
  }
  readMaterials(rect = this.bounds): Uint8Array {
    return this.call("sand.read_materials", rect);
  }
  /** Red, green, blue and alpha, as an `ImageData` takes them. An empty cell is all zeros. */
  readPixels(rect = this.bounds): Uint8ClampedArray<ArrayBuffer> {
    return new Uint8ClampedArray(this.#read("pixels", rect));
  }
  readHeat(rect = this.bounds): Float32Array {
    return new Float32Array(this.#read("heat", rect));
  }
  /** Atmospheres over that of the open air. */
  readPressure(rect = this.bounds): Float32Array {
    return new Float32Array(this.#read("pressure", rect));
  }
  /** The current or the wind: x and y for each cell. */
  readFlow(rect = this.bounds): Float32Array {
    return new Float32Array(this.#read("flow", rect));
  }
  #read(what: string, rect: Rect): ArrayBuffer {
    return this.call<Uint8Array<ArrayBuffer>>(`sand.read_${what}`, rect).buffer;
  }
  get bounds(): Rect {
    return this.call("sand.bounds");
  }
  get ticks(): number {
    return this.call("sand.ticks");
  }
  /** Whether ticks can change nothing more until the next edit. */
  get atRest(): boolean {
    return this.call("sand.at_rest");
  }
  get counts(): Counts {
    return this.call("sand.counts");
  }
  /** By id. */
  get materials(): MaterialInfo[] {
    return this.call("sand.materials");
  }
  /** Its id. */
  material(name: string): number {
    return this.call("sand.material", name);
  }
  cell(x: number, y: number): Cell {
    return this.call("sand.cell", x, y);
  }
  pressure(x: number, y: number): number {
    return this.call("sand.pressure", x, y);
  }
  flow(x: number, y: number): Velocity {
    return this.call("sand.flow", x, y);
  }
  isCharged(x: number, y: number): boolean {
    return this.call("sand.is_charged", x, y);
  }
  overlap(area: Area): Counts {
    return this.call("sand.overlap", area);
  }
  /** The first cell on the way that is one of `stops`; unsaid, a solid or a powder. */
  castRay(ray: Ray, stops?: Filter): RayHit | null {
    return this.call("sand.cast_ray", ray, stops);
  }
  /** They cover every cell that has changed since the last call. */
  takeChanges(): Rect[] {
    return this.call("sand.take_changes");
  }

  // Edits.

  /** Adds the [[material]] sections of some TOML, or lays them over those of their names. */
  addMaterials(toml: string, name = "materials"): void {
    this.call("sand.add_materials", toml, name);
  }
  /** The material "empty" erases. */
  paint(area: Area, material: Material, brush: Brush = {}): void {
    this.call("sand.paint", area, { ...brush, material });
  }
  /** An id for each cell. */
  writeCells(
    rect: Rect,
    materials: ArrayLike<number>,
    { colours, overlay = false, loose = false, ...rest }: WriteDef = {},
  ): void {
    for (const key of Object.keys(rest)) {
      throw new TypeError(`writeCells has no option '${key}', only colours, overlay and loose`);
    }
    this.call(
      "sand.write_cells",
      rect,
      asBytes(materials, "materials"),
      colours && asBytes(colours, "colours"),
      overlay,
      loose,
    );
  }
  /** Takes solids and powders, or `only` those, and returns what it took. It never takes wall. */
  dig(area: Area, options: { only?: Filter; most?: number } = {}): Counts {
    return this.call("sand.dig", area, options);
  }
  /** A blast goes off there in the next tick. */
  explode(x: number, y: number, radius: number, debris?: Material): void {
    this.call("sand.explode", x, y, radius, debris);
  }
  /** Adds a velocity to all that can move there. */
  push(area: Area, velocity: Velocity): void {
    this.call("sand.push", area, velocity);
  }
  /** Pushes away from the centre, less and less toward the rim. */
  repel(circle: Circle, speed: number): void {
    this.call("sand.repel", circle, speed);
  }
  /** Drags liquid and air toward a velocity. Before each tick, it makes a pump or a fan. */
  stir(area: Area, velocity: Velocity): void {
    this.call("sand.stir", area, velocity);
  }
  addHeat(area: Area, degrees: number): void {
    this.call("sand.add_heat", area, degrees);
  }
  /** Flips the switch there, if there is one. */
  click(x: number, y: number): boolean {
    return this.call("sand.click", x, y);
  }
  addEmitter(emitter: SandEmitterDef): EmitterId {
    return this.call("sand.add_emitter", emitter);
  }
  setEmitter(id: EmitterId, emitter: SandEmitterDef): void {
    this.call("sand.set_emitter", id, emitter);
  }
  emitter(id: EmitterId): Required<SandEmitterDef> {
    return this.call("sand.emitter", id);
  }

  // Actors.

  addActor(actor: ActorDef): ActorId {
    return this.call("sand.add_actor", actor);
  }
  /** Slides along what stops it, and pushes liquid and grains aside. Call it once for each tick. */
  moveActor(id: ActorId, dx: number, dy: number): SandActor {
    return this.call("sand.move_actor", id, dx, dy);
  }
  setActor(id: ActorId, actor: ActorDef): void {
    this.call("sand.set_actor", id, actor);
  }
  removeActor(id: ActorId): void {
    this.call("sand.remove_actor", id);
  }
  actor(id: ActorId): SandActor {
    return this.call("sand.actor", id);
  }
  get actors(): ActorId[] {
    return this.call("sand.actors");
  }

  // Bodies.

  loosen(area: Area): void {
    this.call("sand.loosen", area);
  }
  makeBodies(): void {
    this.call("sand.make_bodies");
  }
  addPin(pin: SandPin): void {
    this.call("sand.add_pin", pin);
  }
  removePins(rect: Rect): void {
    this.call("sand.remove_pins", rect);
  }
  grab(x: number, y: number): boolean {
    return this.call("sand.grab", x, y);
  }
  drag(x: number, y: number): void {
    this.call("sand.drag", x, y);
  }
  release(): void {
    this.call("sand.release");
  }
  launch(x: number, y: number, velocity: Velocity, spin = 0): boolean {
    return this.call("sand.launch", x, y, velocity, spin);
  }
  bodyAt(x: number, y: number): SandBody | null {
    return this.call("sand.body_at", x, y);
  }
  get bodies(): SandBody[] {
    return this.call("sand.bodies");
  }
  get pins(): SandPin[] {
    return this.call("sand.pins");
  }

  // Events.

  /** What has happened since the last call, in order. */
  takeEvents(): SandEvents {
    return this.call("sand.take_events");
  }
  /** Of each kind between two calls of `takeEvents`. At first it is 256. */
  setEventLimit(limit: number): void {
    this.call("sand.set_event_limit", limit);
  }
  watchReactions(sources: Filter, results: Filter): void {
    this.call("sand.watch_reactions", sources, results);
  }
  unwatchReactions(): void {
    this.call("sand.unwatch_reactions");
  }

  // Regions.

  copyRegion(rect: Rect): Scene {
    return new Scene(this.call<Held>("sand.copy_region", rect));
  }
  loadRegion(region: Scene, x: number, y: number): void {
    this.call("sand.load_region", region, x, y);
  }
  /** Empties it, and fences it with wall until it is filled again. */
  unloadRegion(rect: Rect): void {
    this.call("sand.unload_region", rect);
  }
  /** Moves all that is in the world, by multiples of 64 cells. */
  scroll(dx: number, dy: number): void {
    this.call("sand.scroll", dx, dy);
  }
}
