// picker.hpp

struct Picked { position: vec4f, velocity: vec4f, id: u32 }

@group(0) @binding(0) var<uniform> wanted: Wanted;
@group(0) @binding(1) var<storage, read> positions: array<vec4f>;
@group(0) @binding(2) var<storage, read> velocities: array<vec4f>;
@group(0) @binding(3) var<storage, read> ids: array<u32>;
// It goes on counting when there is no more room.
@group(0) @binding(4) var<storage, read_write> count: atomic<u32>;
@group(0) @binding(5) var<storage, read_write> picked: array<Picked>;

@compute @workgroup_size(WORKGROUP)
fn pick(@builtin(global_invocation_id) thread: vec3u) {
  let i = thread.x;
  if (i >= wanted.slots) { return; }
  let position = positions[i];
  var offset = position.xyz - wanted.centre;
  offset.x -= wanted.period * round(offset.x * wanted.per_period);
  if (is_dead(position.w) || any(abs(offset) > wanted.reach)) { return; }
  let place = atomicAdd(&count, 1u);
  if (place < arrayLength(&picked)) { picked[place] = Picked(position, velocities[i], ids[i]); }
}
