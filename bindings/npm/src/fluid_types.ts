// Units are SI, and y points up.

export type Vector = readonly [x: number, y: number, z: number];
export type GrainMaterial = "sand" | "gravel" | "soil" | "clay" | "mud" | "snow";

export interface Box {
  corner: Vector;
  size: Vector;
}

export interface Sphere {
  centre: Vector;
  radius: number;
}

/** Three numbers for each item. What the triangles nearly enclose is solid, unless it is hollow. */
export interface TriangleMesh {
  vertices: ArrayLike<number>;
  triangles: ArrayLike<number>;
  hollow?: boolean;
}

export interface LiquidDef {
  volume: Box | Sphere;
  velocity?: Vector;
  density?: number;
  viscosity?: number;
}

/** What is not given is the material's. Liquid that overlaps them fills their pores. */
export interface GrainsDef {
  volume: Box | Sphere;
  material?: GrainMaterial;
  velocity?: Vector;
  frictionAngle?: number;
  cohesion?: number;
  grainSize?: number;
  density?: number;
  porosity?: number;
  moisture?: number;
  fixed?: boolean;
}

/** With a density of null nothing moves it, and it only turns by its spin, in degrees a second. */
export interface FluidBodyDef {
  shape: Box | Sphere | TriangleMesh;
  density?: number | null;
  name?: string;
  rotation?: Vector;
  velocity?: Vector;
  spin?: Vector;
}

/** With grains, the solver is "mpm". */
export interface FluidDef {
  solver?: "dfsph" | "relaxed" | "mpm";
  spacing?: number;
  tank?: Vector;
  gravity?: Vector;
  seed?: number | bigint;
  particleLimit?: number;
  liquids?: LiquidDef[];
  grains?: GrainsDef[];
  obstacles?: (Box | Sphere | TriangleMesh)[];
  bodies?: FluidBodyDef[];
  drains?: (Box | Sphere)[];
}

/** A round nozzle that faces along its velocity. */
export interface FluidEmitterDef {
  position: Vector;
  radius?: number;
  velocity?: Vector;
  duration?: number;
  material?: "liquid" | GrainMaterial;
}

/** Pulls the liquid toward its centre; with a strength below zero, it pushes. */
export interface Attractor {
  position: Vector;
  radius?: number;
  strength?: number;
}

/** A flow goes through a rectangle whose `size` is 0 along its direction. */
export interface ProbeDef {
  kind: "pressure" | "height" | "front" | "velocity" | "flow";
  position?: Vector;
  direction?: "x" | "y" | "z" | "-x" | "-y" | "-z";
  size?: Vector;
  ofGrains?: boolean;
}

/** `force` is that of the liquid and the grains. */
export interface FluidBody {
  name: string;
  position: Vector;
  turn: [w: number, x: number, y: number, z: number];
  velocity: Vector;
  spin: Vector;
  force: Vector;
}

/** A closed mesh, with three numbers for each item. Triangles run anticlockwise from outside. */
export interface FluidSurface {
  vertices: Float32Array;
  normals: Float32Array;
  triangles: Uint32Array;
}
