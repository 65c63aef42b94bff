// plumbing.cpp

// The radius and the depth of its mouth are in metres.
struct Jet { origin: vec3f, radius: f32, velocity: vec3f, depth: f32 }
// With the distance within which another particle takes it.
struct Site { point: vec3f, elbow_room: f32, velocity: vec3f }

@group(0) @binding(16) var<uniform> drains: array<Solid, 1000>;
@group(0) @binding(17) var<uniform> jets: array<Jet, 1000>;
@group(0) @binding(18) var<storage, read> sites: array<Site>;

@compute @workgroup_size(256)
fn drain_and_drive(@builtin(global_invocation_id) thread: vec3u) {
  let i = thread.x;
  if (!is_alive(i)) { return; }
  let point = positions[i].xyz;
  for (var k = 0u; k < params.drain_count; k++) {
    if (surface_of(drains[k], point).w < 0.0) {
      positions[i].w = DEAD;
      atomicAdd(&status.drained, 1u);
      return;
    }
  }
  for (var k = 0u; k < params.jet_count; k++) {
    let jet = jets[k];
    let along = dot(point - jet.origin, normalize(jet.velocity));
    let across = distance(point - jet.origin, along * normalize(jet.velocity));
    if (along >= 0.0 && along < jet.depth && across <= jet.radius) {
      velocities[i] = vec4f(jet.velocity, velocities[i].w);
    }
  }
}

// The cells are those of the last sort; no particle has since come from beyond their reach. Each
// site has a slot of its own after the particles, which stays empty if the site is taken.
@compute @workgroup_size(256)
fn emit(@builtin(global_invocation_id) thread: vec3u) {
  if (thread.x >= params.site_count) { return; }
  let site = sites[thread.x];
  let place = place_of(site.point);
  for (var row = 0u; row < 9u; row++) {
    let range = range_near(place, row);
    for (var j = range.x; j < range.y; j++) {
      if (positions[j].w >= 0.0 && distance(positions[j].xyz, site.point) < site.elbow_room) { return; }
    }
  }
  let slot = params.count + thread.x;
  positions[slot] = vec4f(site.point, 0);
  velocities[slot] = vec4f(site.velocity, 0);
  densities[slot] = 1.0;
  ids[slot] = params.first_id + thread.x;
  atomicAdd(&status.emitted, 1u);
}
