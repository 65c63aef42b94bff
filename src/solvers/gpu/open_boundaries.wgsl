// open_boundaries.cpp

@group(0) @binding(16) var<uniform> drains: array<Solid, MAX_SHAPES>;
@group(0) @binding(17) var<uniform> mouths: array<Mouth, MAX_SHAPES>;
@group(0) @binding(18) var<storage, read> newcomers: array<Newcomer>;

// The velocity of the last mouth that holds a point, and 1; or zeros.
fn driven_at(point: vec3f) -> vec4f {
  var driven = vec4f(0);
  for (var k = 0u; k < params.mouth_count; k++) {
    let mouth = mouths[k];
    let offset = point - mouth.origin;
    let along = dot(offset, mouth.axis);
    let sideways = abs(vec2f(dot(offset, mouth.across.xyz), dot(offset, cross(mouth.axis, mouth.across.xyz))));
    let holds = select(all(sideways <= vec2f(mouth.radius, mouth.half_height)), length(sideways) <= mouth.radius, mouth.half_height == 0.0);
    if (along >= 0.0 && along < mouth.depth && holds) { driven = vec4f(mouth.velocity, 1); }
  }
  return driven;
}

fn take_away(i: u32) {
  positions[i].w = DEAD;
  atomicAdd(&status.drained, 1u);
}

@compute @workgroup_size(WORKGROUP)
fn drain_and_drive(@builtin(global_invocation_id) thread: vec3u) {
  if (status.missed == 0u && is_alive(thread.x)) { drain_or_drive(thread.x); }
}

fn drain_or_drive(i: u32) {
  let point = positions[i].xyz;
  for (var k = 0u; k < params.drain_count; k++) {
    if (surface_of(drains[k], point).w < 0.0) {
      take_away(i);
      return;
    }
  }
  let driven = driven_at(point);
  if (driven.w != 0.0) { velocities[i] = vec4f(driven.xyz, velocities[i].w); }
}

// Each newcomer has a slot of its own after the particles.
@compute @workgroup_size(WORKGROUP)
fn emit(@builtin(global_invocation_id) thread: vec3u) {
  if (status.missed != 0u || thread.x >= params.newcomer_count) { return; }
  let slot = params.count + thread.x;
  var motion = Motion(newcomers[thread.x].point, newcomers[thread.x].velocity);
  if (HAS_BODIES) { motion = travel(motion.point, motion.point, motion.velocity, 0.0); }
  positions[slot] = vec4f(motion.point, with_substance(0.0, newcomers[thread.x].substance));
  velocities[slot] = vec4f(motion.velocity, 0);
  densities[slot] = 1.0;
  ids[slot] = params.first_id + thread.x;
  atomicAdd(&status.emitted, 1u);
}
