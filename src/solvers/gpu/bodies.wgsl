// What the particles know of the bodies, and what they tell them. Those move on the CPU.

@group(0) @binding(25) var<uniform> bodies: array<Body, MAX_BODIES>;

// Each body has three sums in the tally. The first two are an impulse, its moment, and a weight.
const PRESSED = 0u;
const RECOILED = BODY_WORDS / 3u;
const WETTED = 2u * RECOILED;

fn body_count() -> u32 { return select(0u, params.body_count, HAS_BODIES); }

fn body_share(k: u32, point: vec3f) -> vec4f {
  let solid = obstacles[params.fixed_count + k];
  if (distance(point, solid.centre) > length(solid.half) + max(solid.radius, 0.0) + wall_reach()) { return vec4f(0); }
  return with_surface(vec4f(0), surface_of(solid, point), 1.0);
}

fn velocity_at(k: u32, point: vec3f) -> vec3f { return bodies[k].velocity + cross(bodies[k].spin, point - bodies[k].pivot); }

// Where a point would be now, had it gone with that obstacle.
fn carried(obstacle: u32, point: vec3f) -> vec3f {
  if (!HAS_BODIES || obstacle < params.fixed_count) { return point; }
  let k = obstacle - params.fixed_count;
  return obstacles[obstacle].centre + turned(obstacles[obstacle].turn, turned_back(bodies[k].turn_before, point - bodies[k].centre_before));
}

fn add_to_body(k: u32, which: u32, point: vec3f, impulse: vec3f, weight: f32) {
  let first = TALLIES + BODY_WORDS * k + which;
  let along = bodies[k].sum_scale * impulse;
  let about = cross((point - bodies[k].pivot) / bodies[k].radius, along);
  for (var axis = 0u; axis < 3u; axis++) {
    atomicAdd(&tally[first + axis], bitcast<u32>(i32(round(along[axis]))));
    atomicAdd(&tally[first + 3u + axis], bitcast<u32>(i32(round(about[axis]))));
  }
  if (weight > 0.0) { atomicAdd(&tally[first + 6u], u32(round(weight * WEIGHT_SCALE))); }
}

// seepage.hpp
fn add_wetting(k: u32, share: vec4f, point: vec3f, pressure: f32) {
  let arm = (point - bodies[k].pivot) / bodies[k].radius;
  if (share.w == 0.0 || dot(share.xyz, arm) > 0.0) { return; }
  var parts = array(arm.x, arm.y, arm.z, 1.0, pressure / (bodies[k].unit * bodies[k].unit));
  for (var word = 0u; word < 5u; word++) {
    let amount = i32(round(parts[word] * share.w * bodies[k].unit * bodies[k].sum_scale));
    atomicAdd(&tally[TALLIES + BODY_WORDS * k + WETTED + word], bitcast<u32>(amount));
  }
}

@compute @workgroup_size(WORKGROUP)
fn wet_bodies(@builtin(global_invocation_id) thread: vec3u) {
  if (!is_alive(thread.x)) { return; }
  let point = positions[thread.x].xyz;
  for (var k = 0u; k < body_count(); k++) { add_wetting(k, body_share(k, point), point, velocities[thread.x].w); }
}

struct Screw { along: vec3f, about: vec3f }

fn pressure_on(k: u32) -> Screw {
  let first = TALLIES + BODY_WORDS * k + PRESSED;
  var sum: Screw;
  for (var axis = 0u; axis < 3u; axis++) {
    sum.along[axis] = f32(bitcast<i32>(atomicLoad(&tally[first + axis])));
    sum.about[axis] = f32(bitcast<i32>(atomicLoad(&tally[first + 3u + axis])));
  }
  return Screw(sum.along / bodies[k].sum_scale, sum.about * bodies[k].radius / bodies[k].sum_scale);
}

fn given_way(k: u32, impulse: Screw) -> Screw { return Screw(bodies[k].per_mass * impulse.along, bodies[k].per_inertia * impulse.about); }

// `travel` only notes what it has met, since some of its passes have no binding left for the tally.
struct Blow { body: u32, point: vec3f, change: vec3f, weight: f32 }
var<private> blow: Blow;

fn note_blow(k: u32, point: vec3f, change: vec3f, weight: f32) {
  if (blow.body != k) { blow = Blow(); }
  blow = Blow(k, point, blow.change + change, blow.weight + weight);
}

fn deal_blow(mass: f32) {
  if (HAS_BODIES && blow.weight > 0.0) { add_to_body(blow.body, RECOILED, blow.point, -mass * blow.change, mass * blow.weight); }
}
