// Lengths are in cells from the top left, and time is in ticks.

export type ActorId = number & { readonly of: "actor" };
/** A name, or an id. */
export type Material = string | number;
/** Materials, tags such as "flammable", or "solids", "powders", "liquids", "gases" and "fires". */
export type Filter = string | readonly string[];
export type Velocity = readonly [x: number, y: number];
export type Area = Rect | Circle | Line;
/** Cells, by the name of their material. */
export type Counts = Partial<Record<string, number>>;

export interface SandDef {
  width?: number;
  height?: number;
  flutter?: number;
  seed?: number | bigint;
  openEdges?: boolean;
  levelling?: boolean;
  air?: boolean;
  collapse?: boolean;
}

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Circle {
  x: number;
  y: number;
  radius: number;
}

export interface Line {
  x0: number;
  y0: number;
  x1: number;
  y1: number;
  width?: number;
}

export interface Ray {
  x0: number;
  y0: number;
  x1: number;
  y1: number;
}

/** Loose solids that touch are one body. */
export interface Brush {
  fill?: number;
  onlyEmpty?: boolean;
  velocity?: Velocity;
  loose?: boolean;
  facing?: "left" | "right" | "up" | "down" | "usual";
}

/** `colours` has red, green, blue and alpha for each cell. An overlay's empty cells do nothing. */
export interface WriteDef {
  colours?: Uint8Array | Uint8ClampedArray;
  overlay?: boolean;
  loose?: boolean;
}

export interface MaterialInfo {
  name: string;
  about: string;
  kind: "empty" | "solid" | "powder" | "liquid" | "gas" | "fire";
  colour: [number, number, number];
}

export interface Cell {
  material: string;
  velocity: Velocity;
  heat: number;
}

/** Fills the empty cells of a rectangle, by chance, for so many ticks or for ever. */
export interface SandEmitterDef {
  material: Material;
  rect: Rect;
  rate?: number;
  velocity?: Velocity;
  duration?: number | null;
}

/** With a spin, in degrees a tick clockwise, it is a motor. */
export interface SandPin {
  x: number;
  y: number;
  spin?: number | null;
}

/** Solid cells that move as one. `x` and `y` are of its centre of mass. */
export interface SandBody {
  bounds: Rect;
  cells: number;
  x: number;
  y: number;
  angle: number;
  spin: number;
  velocity: Velocity;
  asleep: boolean;
}

/** An upright box that a game moves. It walks up `stepHeight`, and through grains that lie `shove` deep. */
export interface ActorDef {
  x: number;
  y: number;
  width?: number;
  height?: number;
  stepHeight?: number;
  shove?: number;
  mass?: number;
}

/** `immersion` is the share of its height that has liquid beside it. */
export interface SandActor {
  id: ActorId;
  box: Required<ActorDef>;
  cells: Rect;
  onGround: boolean;
  blockedUp: boolean;
  blockedLeft: boolean;
  blockedRight: boolean;
  immersion: number;
  heat: number;
  groundVelocity: Velocity;
  touching: string[];
}

export interface RayHit {
  x: number;
  y: number;
  distance: number;
  cellX: number;
  cellY: number;
  normalX: number;
  normalY: number;
  material: string;
}

export interface SandEvent {
  kind: "blast" | "ignition" | "splash" | "breakage" | "collapse" | "reaction";
  tick: number;
  x: number;
  y: number;
  cells: number;
  speed: number;
  material: string;
  result: string;
}

/** `dropped` counts those that came after the limit of their kind. */
export interface SandEvents {
  events: SandEvent[];
  dropped: number;
}
