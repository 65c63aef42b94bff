// What all of the fluid's shaders share. gpu_solver.cpp puts the structs and the numbers before it.
// The physics, and the reasons for it, are in the C++; each file here names its counterpart.

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> status: Status;
// With the warm start and the substance.
@group(0) @binding(2) var<storage, read_write> positions: array<vec4f>;
// With the pressure.
@group(0) @binding(3) var<storage, read_write> velocities: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> ids: array<u32>;
@group(0) @binding(5) var<storage, read_write> densities: array<f32>;
@group(0) @binding(6) var<storage, read> cell_starts: array<u32>;
// Sums over all particles, in fixed point, so that their order does not matter. Those of the
// bodies come last.
@group(0) @binding(7) var<storage, read_write> tally: array<atomic<u32>, TALLIES + BODY_WORDS * MAX_BODIES>;

fn is_alive(i: u32) -> bool { return i < params.slots && !is_dead(positions[i].w); }

// Its mobility, its extra viscosity, its laminar friction, and its viscosity if it is thick.
fn part_of(i: u32) -> vec4f { return params.parts[select(0u, substance_in(positions[i].w), IS_MIXED)]; }

// period.hpp
fn image_of(point: vec3f, near: vec3f) -> vec3f {
  if (!IS_PERIODIC) { return point; }
  return point + vec3f(params.tank.x * round((near.x - point.x) / params.tank.x), 0, 0);
}

fn keep_warm_start(i: u32, value: f32) {
  positions[i].w = select(value, with_substance(value, substance_in(positions[i].w)), IS_MIXED);
}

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
  if (amount > 0u) { atomicAdd(&tally[(i / 64u) % TALLIES], amount); }
}

fn take_four(k: u32) -> vec4f {
  return vec4f(vec4u(atomicExchange(&tally[k], 0u), atomicExchange(&tally[k + 1u], 0u), atomicExchange(&tally[k + 2u], 0u), atomicExchange(&tally[k + 3u], 0u)));
}

// Sixteen at a time, since one thread would else wait for each in turn.
fn take_tally() -> f32 {
  var total = vec4f(0);
  for (var k = 0u; k < TALLIES; k += 16u) { total += take_four(k) + take_four(k + 4u) + take_four(k + 8u) + take_four(k + 12u); }
  return dot(total, vec4f(1)) / params.tally_scale;
}

@compute @workgroup_size(1)
fn total_excess() { status.excess = take_tally(); }

// body_forces.hpp
fn body_force(point: vec3f, velocity: vec3f) -> vec3f {
  let arm = point - params.centre;
  var force = params.gravity - cross(params.spin, 2.0 * velocity + cross(params.spin, arm)) -
              cross(params.spin_rate, arm);
  let toward = params.hand - point;
  let gap = length(toward);
  if (gap < params.hand_reach && gap > 0.0) {
    let grip = 1.0 - gap * gap / (params.hand_reach * params.hand_reach);
    force += grip * (params.hand_strength / gap * toward - params.hand_drag * velocity);
  }
  return force;
}
