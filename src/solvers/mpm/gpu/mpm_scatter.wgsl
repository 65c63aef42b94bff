// scatter-inl.hpp. A workgroup's particles are sorted, so most of what they give goes to a tile in
// its own memory: that of its first particle, and the next one along x.

const TILE = vec3u(12, 8, 8);
const TILE_SIZE = 768u;

var<workgroup> tile: array<atomic<i32>, 4u * TILE_SIZE>;
var<workgroup> tile_bricks: array<u32, 12>;

fn deviator_of(i: u32) -> mat3x3f {
  let xx = matter[4u * i + 2u].w;
  let rest = matter[4u * i + 3u];
  return mat3x3f(xx, rest.y, rest.w, rest.y, rest.x, rest.z, rest.w, rest.z, -xx - rest.x);
}

fn diagonal(value: f32) -> mat3x3f { return mat3x3f(value, 0, 0, 0, value, 0, 0, 0, value); }
fn trace_of(m: mat3x3f) -> f32 { return m[0].x + m[1].y + m[2].z; }
fn per_metre(m: mat3x3f) -> mat3x3f { return mat3x3f(m[0] * tuning.per_cell.x, m[1] * tuning.per_cell.y, m[2] * tuning.per_cell.z); }
fn shear_of(gradient: mat3x3f) -> mat3x3f { return 0.5 * (gradient + transpose(gradient)) - diagonal(trace_of(gradient) / 3.0); }

// What a particle gives at its own place, and how that changes over a cell.
struct Gift { value: vec4f, change: mat3x3f }

fn gift_of(i: u32, rule: Rule) -> Gift {
  let slopes = mat3x3f(matter[4u * i].xyz, matter[4u * i + 1u].xyz, matter[4u * i + 2u].xyz);
  var stress = 2.0 * tuning.viscosity * shear_of(per_metre(slopes));
  if (rule.is_grain) { stress = deviator_of(i) - diagonal(velocities[i].w / rule.to_pressure); }
  let scale = rule.mass * tuning.per_speed;
  return Gift(vec4f(scale * velocities[i].xyz, rule.mass), scale * (slopes - 4.0 * params.dt * per_metre(stress)));
}

fn spread(stencil: Stencil, gift: Gift, channel: u32, corner: vec3u) {
  let is_local = all(stencil.first >= corner) && all(stencil.first + 2u < corner + TILE);
  if (LAYERS > 1u || !is_local) { look_up_bricks(stencil); }
  for (var k = 0u; k < 27u; k++) {
    let way = way_of(k);
    let amounts = vec4i(round(weight_of(stencil, way) * (gift.value + vec4f(gift.change * (vec3f(way) - 1.0 - stencil.offset), 0))));
    var node = 0u;
    if (LAYERS > 1u || !is_local) { node = node_of(stencil, way); }
    if (is_local && (LAYERS == 1u || (node & 64u) == 0u)) {
      let place = dot(stencil.first + way - corner, vec3u(1, TILE.x, TILE.x * TILE.y));
      for (var part = 0u; part < 4u; part++) { atomicAdd(&tile[part * TILE_SIZE + place], amounts[part]); }
    } else {
      for (var part = 0u; part < 4u; part++) { atomicAdd(&sums[sum_index(node, channel) + part], amounts[part]); }
    }
  }
}

fn flush(place: u32, channel: u32) {
  let site = vec3u(place, place / TILE.x, place / (TILE.x * TILE.y)) % TILE;
  let brick = tile_bricks[dot(site / 4u, vec3u(1, 3, 6))];
  for (var part = 0u; part < 4u; part++) {
    let amount = atomicExchange(&tile[part * TILE_SIZE + place], 0);
    if (amount != 0 && brick != NO_BRICK) { atomicAdd(&sums[sum_index(brick + in_brick(site), channel) + part], amount); }
  }
}

@compute @workgroup_size(WORKGROUP)
fn scatter_particles(@builtin(global_invocation_id) thread: vec3u, @builtin(local_invocation_index) local: u32) {
  let i = min(thread.x, params.slots - 1u);
  let corner = tile_of(stencil_of(positions[thread.x - local].xyz));
  if (local < 12u) { tile_bricks[local] = find_brick(corner + vec3u(local % 3u, local / 3u % 2u, local / 6u)); }
  // WebGPU promises zeros, but some drivers leave what was there.
  for (var word = local; word < 4u * TILE_SIZE; word += WORKGROUP) { atomicStore(&tile[word], 0); }
  let rule = rule_of(i);
  let stencil = stencil_of(positions[i].xyz);
  for (var channel = 0u; channel < 3u; channel++) {
    if (!has_channel(channel)) { continue; }
    workgroupBarrier();
    if (is_alive(thread.x) && rule.is_grain == (channel != WATER) && !(rule.is_fixed && channel == GRAINS)) {
      var gift = Gift(rule.pores, mat3x3f());
      if (channel != PORES) { gift = gift_of(i, rule); }
      spread(stencil, gift, channel, 4u * corner);
    }
    workgroupBarrier();
    for (var place = local; place < TILE_SIZE; place += WORKGROUP) { flush(place, channel); }
  }
}
