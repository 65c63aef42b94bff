// grid.cpp. Each step the particles claim their bricks afresh, through a hash table. Which brick
// gets which room is a race, but shows in no result, since the sums are whole numbers.

@group(0) @binding(30) var<uniform> tuning: Tuning;
@group(0) @binding(31) var<storage, read_write> peaks: Peaks;
// Four for each particle.
@group(0) @binding(32) var<storage, read_write> matter: array<vec4f>;
@group(0) @binding(33) var<storage, read> loose_matter: array<vec4f>;
// The number of bricks; each one's key; and then pairs of a key, or 0, and its brick.
@group(0) @binding(34) var<storage, read_write> table: array<atomic<u32>>;
@group(0) @binding(35) var<storage, read_write> sums: array<atomic<i32>>;
@group(0) @binding(36) var<storage, read_write> nodes: array<vec4f>;

// The channels of the sums. The first two are also fields of a node: a velocity, with the density
// or the share of water until it is handed back, and then as in `Handed`.
const GRAINS = 0u;
const WATER = 1u;
const PORES = 2u;  // The solid, the fixed and the packed share, and the fineness.
const FLOW = 3u;
const WETNESS = 4u;  // And then the grip.
const STATE = 5u;    // The pressure, the solid share of the room, the sides that hold, and those that are shut.
const PLANE = 6u;
const BACK = 7u;  // And then the share, the body, and the bits of `cornered`.

const NO_BRICK = 0xffffffffu;

struct Rule {
  mass: f32, friction: f32, cohesion: f32, damp_cohesion: f32,
  moisture: f32, crush: f32, most_packing: f32, inertia: f32,
  to_pressure: f32, is_grain: bool, is_fixed: bool, pores: vec4f,
}

fn rule_of(i: u32) -> Rule {
  let k = 4u * substance_in(positions[i].w);
  let a = tuning.rules[k];
  let b = tuning.rules[k + 1u];
  let c = tuning.rules[k + 2u];
  return Rule(a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w, c.x, c.y > 0.0, c.z > 0.0, tuning.rules[k + 3u]);
}

fn has_channel(channel: u32) -> bool { return ((tuning.channels >> channel) & 1u) != 0u; }

// A node is numbered by its brick, its layer, and its place in the brick.
fn field_index(node: u32, field: u32) -> u32 { return ((node >> 6u) * FIELDS + field) * 64u + (node & 63u); }
fn sum_index(node: u32, channel: u32) -> u32 { return 4u * (((node >> 6u) * 3u + channel) * 64u + (node & 63u)); }
fn in_brick(site: vec3u) -> u32 { return dot(site & vec3u(3), vec3u(1, 4, 16)); }
fn point_of(site: vec3u) -> vec3f { return (vec3f(site) - vec3f(tuning.first) + 0.5) * tuning.cell; }

fn bricks_along() -> vec3u { return (tuning.last + 1u) / 4u + 1u; }
fn key_of(brick: vec3u) -> u32 { return 1u + brick.x + bricks_along().x * (brick.y + bricks_along().y * brick.z); }
fn first_slot(key: u32) -> u32 { return (key * 0x9e3779b9u) % tuning.table_size; }
fn entry_of(slot: u32) -> u32 { return 1u + tuning.most_bricks + 2u * (slot % tuning.table_size); }
fn brick_count() -> u32 { return min(atomicLoad(&table[0]), tuning.most_bricks); }

fn site_of(node: u32) -> vec3u {
  let key = atomicLoad(&table[1u + node / (64u * LAYERS)]) - 1u;
  let along = bricks_along();
  return 4u * vec3u(key % along.x, key / along.x % along.y, key / along.x / along.y) + ((vec3u(node) >> vec3u(0, 2, 4)) & vec3u(3));
}

// Its first node.
fn find_brick(brick: vec3u) -> u32 {
  let key = key_of(brick);
  for (var tries = 0u; tries < tuning.table_size; tries++) {
    let entry = entry_of(first_slot(key) + tries);
    let there = atomicLoad(&table[entry]);
    if (there == key) { return atomicLoad(&table[entry + 1u]); }
    if (there == 0u) { break; }
  }
  return NO_BRICK;
}

fn claim(brick: vec3u) {
  let key = key_of(brick);
  var slot = first_slot(key);
  while (atomicLoad(&table[0]) <= tuning.most_bricks && slot < first_slot(key) + tuning.table_size) {
    let entry = entry_of(slot);
    let there = atomicLoad(&table[entry]);
    if (there == key) { return; }
    if (there != 0u) {
      slot++;
    } else if (atomicCompareExchangeWeak(&table[entry], 0u, key).exchanged) {
      // With too many the run is stopped, and until then they share the last.
      let index = atomicAdd(&table[0], 1u);
      atomicMax(&peaks.bricks, index + 1u);
      atomicStore(&table[1u + min(index, tuning.most_bricks - 1u)], key);
      atomicStore(&table[entry + 1u], min(index, tuning.most_bricks - 1u) * 64u * LAYERS);
      return;
    }
  }
}

// stencil-inl.hpp
struct Stencil { first: vec3u, offset: vec3f }

fn stencil_of(point: vec3f) -> Stencil {
  let place = point * tuning.per_cell + vec3f(tuning.first);
  let node = clamp(floor(place), vec3f(tuning.first), vec3f(tuning.last));
  return Stencil(vec3u(node) - 1u, saturate(place - node) - 0.5);
}

fn way_of(k: u32) -> vec3u { return vec3u(k, k / 3u, k / 9u) % 3u; }

fn weight_of(stencil: Stencil, way: vec3u) -> f32 {
  let side = 0.5 + (vec3f(way) - 1.0) * stencil.offset;
  let each = select(0.5 * side * side, 0.75 - stencil.offset * stencil.offset, way == vec3u(1));
  return each.x * each.y * each.z;
}

fn corner_of(k: u32) -> vec3u { return (vec3u(k) >> vec3u(0, 1, 2)) & vec3u(1); }
fn reaches(stencil: Stencil, k: u32) -> bool { return all(stencil.first / 4u + corner_of(k) <= (stencil.first + 2u) / 4u); }

var<private> stencil_bricks: array<u32, 8>;

fn look_up_bricks(stencil: Stencil) {
  for (var k = 0u; k < 8u; k++) {
    if (!reaches(stencil, k)) { continue; }
    let found = find_brick(stencil.first / 4u + corner_of(k));
    stencil_bricks[k] = select(found, 0u, found == NO_BRICK);
  }
}

// After `look_up_bricks`. Behind a thin solid, it is the twin.
fn node_of(stencil: Stencil, way: vec3u) -> u32 {
  let site = stencil.first + way;
  let node = stencil_bricks[dot(site / 4u - stencil.first / 4u, vec3u(1, 2, 4))] + in_brick(site);
  if (LAYERS == 1u) { return node; }
  let back = nodes[field_index(node, BACK)].x;
  if (back > 2.0) { return node; }
  return node + select(0u, 64u, back + dot(nodes[field_index(node, PLANE)].xyz, stencil.offset + 1.0 - vec3f(way)) < 0.0);
}

@compute @workgroup_size(WORKGROUP)
fn claim_bricks(@builtin(global_invocation_id) thread: vec3u) {
  if (!is_alive(thread.x)) { return; }
  let stencil = stencil_of(positions[thread.x].xyz);
  for (var k = 0u; k < 8u; k++) {
    if (reaches(stencil, k)) { claim(stencil.first / 4u + corner_of(k)); }
  }
}

// The first of the eight bricks in whose middle a stencil is.
fn tile_of(stencil: Stencil) -> vec3u { return (stencil.first - 1u) / 4u; }

@compute @workgroup_size(WORKGROUP)
fn file_by_cell(@builtin(global_invocation_id) thread: vec3u) {
  let i = thread.x;
  if (i >= params.slots) { return; }
  file_under(i, vec3f(0), velocities[i]);
  let stencil = stencil_of(positions[i].xyz);
  if (is_alive(i)) { keys[i] = 64u * (key_of(tile_of(stencil)) % ((params.dead_key / 64u - 1u) | 1u)) + in_brick(stencil.first - 1u); }
}

// The keys are done with, and hold the densities as they were.
@compute @workgroup_size(WORKGROUP)
fn gather_matter(@builtin(global_invocation_id) thread: vec3u) {
  let i = thread.x;
  if (i >= params.slots) { return; }
  for (var k = 0u; k < 4u; k++) { matter[4u * i + k] = loose_matter[4u * order[i] + k]; }
  densities[i] = bitcast<f32>(keys[order[i]]);
}

// walls.hpp. Each side is a bit: 2 x its axis, and 1 more if it is the far one.

fn is_inside(site: vec3u) -> bool { return all(site >= tuning.first) && all(site <= tuning.last); }
fn has_side(sides: u32, side: u32) -> bool { return ((sides >> side) & 1u) != 0u; }
fn sign_of(side: u32) -> f32 { return f32(side & 1u) * 2.0 - 1.0; }
fn axis_of(side: u32) -> vec3f { return vec3f(vec3u(side / 2u) == vec3u(0, 1, 2)); }

fn walls_at(site: vec3u) -> u32 { return dot(vec3u(site == tuning.first) + 2u * vec3u(site == tuning.last), vec3u(1, 4, 16)); }

// Of a set of sides: whether a ghost lies beyond them, and the way to it.
fn is_ghost(beyond: u32) -> bool { return (beyond & (beyond >> 1u) & 21u) == 0u; }
fn way_to_ghost(beyond: u32) -> vec3i { return vec3i((vec3u(beyond) >> vec3u(1, 3, 5)) & vec3u(1)) - vec3i((vec3u(beyond) >> vec3u(0, 2, 4)) & vec3u(1)); }
fn ghost_of(node: u32, beyond: u32) -> u32 { return u32(i32(node) + dot(way_to_ghost(beyond), vec3i(1, 4, 16))); }
