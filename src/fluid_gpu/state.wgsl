// What all of the fluid's shaders share. `Params` and `Status` are mirrored in params.hpp. The
// physics, and the reasons for it, are in src/fluid; each file here names its counterpart.

struct Params {
  gravity: vec3f, hand_reach: f32,
  centre: vec3f, hand_strength: f32,
  spin: vec3f, hand_drag: f32,
  spin_rate: vec4f,
  hand: vec4f,
  tank: vec3f, spacing: f32,
  cell_scale: vec3f, radius: f32,
  cells: vec3u, dead_key: u32,
  slots: u32, count: u32, newcomer_count: u32, first_id: u32,
  obstacle_count: u32, thin_count: u32, drain_count: u32, mouth_count: u32,
  dt: f32, wall_reach: f32, tally_scale: f32, viscosity: f32,
  density_scale: f32, slope_scale: f32, resizing: u32, tension: f32,
  // dfsph; each pair is for the divergence solve and the density solve.
  goal: vec2f, least_iterations: vec2u,
  most_iterations: vec2u, trust: f32, most_scaling: f32,
  slop: f32, load_following: f32, spectrum: f32, settled_density: f32,
  capillary_radius: f32, fullness_weight: f32, full: f32, most_lack: f32,
  adhesion: f32, driven_inertia: f32,
  // Both
  laminar: f32, contact: f32,
  // relaxed
  near_scale: f32, near_slope: f32, near_wall: f32, target_density: f32,
  stiffness: f32, near_stiffness: f32, virial: f32, near_virial: f32,
  bounce: f32, lookahead: f32, cling: f32,
}

struct Status {
  // The bits of floats that are not negative, which order as the floats do.
  fastest_squared: atomic<u32>,
  deepest: atomic<u32>,
  drained: atomic<u32>,
  emitted: atomic<u32>,
  iterations: vec2u,
  error: vec2f,
  excess: f32,
  // The divergence solve has missed its goal, and the rest of the step does nothing.
  missed: u32,
  // The solve that is under way.
  solve: u32, done: u32, parity: u32, degree: f32, spectrum: f32, least_error: f32,
  strongest: atomic<u32>, scale: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> status: Status;
// With the load. A negative one marks a slot that holds no particle.
@group(0) @binding(2) var<storage, read_write> positions: array<vec4f>;
// With the pressure.
@group(0) @binding(3) var<storage, read_write> velocities: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> ids: array<u32>;
@group(0) @binding(5) var<storage, read_write> densities: array<f32>;
@group(0) @binding(6) var<storage, read> cell_starts: array<u32>;
// Sums over all particles, in fixed point, so that their order does not matter.
@group(0) @binding(7) var<storage, read_write> tally: array<atomic<u32>, 64>;

const DEAD = -1.0;

fn is_alive(i: u32) -> bool { return i < params.slots && positions[i].w >= 0.0; }

// Set by the passes of surface tension, which look further.
var<private> capillary = false;

fn kernel_radius() -> f32 { return select(params.radius, params.capillary_radius, capillary); }

// WGSL leaves infinity and NaN undefined, so a runaway must show as a speed that is large and finite.
// All that can grow from pass to pass is held under this many metres, or spacings, a second.
const RUNAWAY = 1e10;

fn note_speed(squared: f32) {
  let bits = bitcast<u32>(squared);
  if (bits > atomicLoad(&status.fastest_squared)) { atomicMax(&status.fastest_squared, bits); }
}

fn add_to_tally(i: u32, share: f32) {
  let amount = u32(clamp(share, 0.0, 1.0) * params.tally_scale + 0.5);
  if (amount > 0u) { atomicAdd(&tally[(i / 64u) % 64u], amount); }
}

fn take_tally() -> f32 {
  var sum = 0.0;
  for (var k = 0u; k < 64u; k++) { sum += f32(atomicExchange(&tally[k], 0u)); }
  return sum / params.tally_scale;
}

@compute @workgroup_size(1)
fn total_excess() { status.excess = take_tally(); }

// body_forces.hpp
fn body_force(point: vec3f, velocity: vec3f) -> vec3f {
  let arm = point - params.centre;
  var force = params.gravity - cross(params.spin, 2.0 * velocity + cross(params.spin, arm)) -
              cross(params.spin_rate.xyz, arm);
  let toward = params.hand.xyz - point;
  let gap = length(toward);
  if (gap < params.hand_reach && gap > 0.0) {
    let grip = 1.0 - gap * gap / (params.hand_reach * params.hand_reach);
    force += grip * (params.hand_strength / gap * toward - params.hand_drag * velocity);
  }
  return force;
}
