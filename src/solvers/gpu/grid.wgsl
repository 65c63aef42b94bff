// The cells. As on the CPU, they form rows along x that are one radius wide and high, and distant
// rows may share a number. There are no lists: each pass walks nine ranges of the sorted particles.

@group(0) @binding(11) var<storage, read_write> keys: array<u32>;
@group(0) @binding(12) var<storage, read> order: array<u32>;
@group(0) @binding(13) var<storage, read_write> loose_positions: array<vec4f>;
@group(0) @binding(14) var<storage, read_write> loose_velocities: array<vec4f>;
@group(0) @binding(15) var<storage, read_write> loose_ids: array<u32>;

fn bin_of(x: f32) -> u32 { return min(u32(max(x, 0.0) * params.cell_scale.x), params.cells.x - 1u); }

// A point's row, and where in that row's square it is.
struct Place { x: f32, row: vec2u, within: vec2f }

fn place_of(point: vec3f) -> Place {
  let rows = max(point.yz, vec2f(0)) * params.cell_scale.yz;
  return Place(point.x, vec2u(rows) % params.cells.yz, fract(rows));
}

fn first_cell(row: vec2u) -> u32 { return (row.y * params.cells.y + row.x) * params.cells.x; }

// The particles of a row that are within some radii of a place along it, or else those that are so
// across the nearer end.
fn range_in(row: vec2u, own_x: f32, radii: f32, wraps: bool) -> vec2u {
  let reach = radii / params.cell_scale.y;
  var x = own_x;
  if (IS_PERIODIC && wraps) {
    if (min(x, params.tank.x - x) > reach) { return vec2u(0); }
    x += select(-params.tank.x, params.tank.x, 2.0 * x < params.tank.x);
  }
  let first = first_cell(row);
  return vec2u(cell_starts[first + bin_of(x - reach)], cell_starts[first + bin_of(x + reach) + 1u]);
}

// In a periodic tank each row is walked a second time, from the other end.
const WALKS = 1u + u32(IS_PERIODIC);
const ROWS = 9u * WALKS;

// The particles of one of the nine rows around a place that can be within the radius.
fn range_near(place: Place, which: u32) -> vec2u {
  let side = vec2u(which, which / 3u) % 3u;
  let gap = select(select(vec2f(0), place.within, side == vec2u(0)), 1.0 - place.within, side == vec2u(2));
  let left = 1.0 - dot(gap, gap);
  if (left <= 0.0) { return vec2u(0); }
  var row = place.row + side + params.cells.yz - 1u;
  row = select(row, row - params.cells.yz, row >= params.cells.yz);
  row = select(row, row - params.cells.yz, row >= params.cells.yz);
  return range_in(row, place.x, sqrt(left), which >= 9u);
}

fn are_near(a: vec3f, b: vec3f) -> bool {
  return dot(a - b, a - b) < kernel_radius() * kernel_radius() && !is_hidden(a, b);
}

// Sets a slot aside for the sort, under the cell of `anchor`. Empty slots sort to the end.
fn file_under(i: u32, anchor: vec3f, velocity: vec4f) {
  keys[i] = select(params.dead_key, first_cell(place_of(anchor).row) + bin_of(anchor.x), is_alive(i));
  loose_positions[i] = positions[i];
  loose_velocities[i] = velocity;
  loose_ids[i] = ids[i];
}

fn take_back(i: u32) {
  positions[i] = loose_positions[order[i]];
  velocities[i] = loose_velocities[order[i]];
  ids[i] = loose_ids[order[i]];
}

@compute @workgroup_size(WORKGROUP)
fn file_particles(@builtin(global_invocation_id) thread: vec3u) {
  if (thread.x < params.slots) { file_under(thread.x, positions[thread.x].xyz, velocities[thread.x]); }
}

@compute @workgroup_size(WORKGROUP)
fn gather_particles(@builtin(global_invocation_id) thread: vec3u) {
  if (thread.x < params.slots) { take_back(thread.x); }
}
