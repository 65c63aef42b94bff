// surfaces.cpp

const NO_SURFACE = 1e6;

struct Surface { normal: vec3f, distance: f32, back: f32, share: f32, body: i32, cornered: u32 }

const OPEN_AIR = Surface(vec3f(0), NO_SURFACE, NO_SURFACE, 0.0, -1, 0u);

fn surface_at_node(node: u32) -> Surface {
  if (LAYERS == 1u) { return OPEN_AIR; }
  let plane = nodes[field_index(node, PLANE)];
  let rest = nodes[field_index(node, BACK)];
  return Surface(plane.xyz, plane.w, rest.x, rest.y, i32(rest.z), u32(rest.w));
}

struct Nearest { plane: vec4f, solid: u32 }

fn nearest_to(point: vec3f) -> Nearest {
  var best = Nearest(vec4f(0, 0, 0, NO_SURFACE), 0u);
  for (var k = 0u; k < params.obstacle_count; k++) {
    let plane = surface_of(obstacles[k], point);
    if (plane.w < best.plane.w) { best = Nearest(plane, k); }
  }
  return best;
}

fn weight_beyond(cells: f32) -> f32 {
  let t = min(abs(cells), 1.5);
  let rest = 1.5 - t;
  let tail = select(rest * rest * rest / 6.0, 0.5 - 0.75 * t + t * t * t / 3.0, t < 0.5);
  return select(tail, 1.0 - tail, cells < 0.0);
}

fn is_open(point: vec3f) -> bool { return all(min(point, params.tank - point) > vec3f(0)) && nearest_to(point).plane.w > 0.0; }

fn open_face(point: vec3f, cell: f32, otherwise: Nearest) -> Nearest {
  for (var k = 0u; k < 24u; k++) {
    let side = 5u - k % 6u;
    let way = 0.25 * cell * f32(k / 6u + 1u) * sign_of(side) * axis_of(side);
    if (!is_open(point + way)) { continue; }
    var found = nearest_to(point + way);
    found.plane.w = min(found.plane.w - dot(found.plane.xyz, way), -0.01 * cell);
    return found;
  }
  return otherwise;
}

fn is_well_in(point: vec3f, cell: f32) -> bool { return all(min(point, params.tank - point) > vec3f(0.2 * cell)); }

// Negative if it is far.
fn thickness_of(on_surface: vec3f, normal: vec3f, way: vec3f, cell: f32) -> f32 {
  var far = 0.1 * cell;
  for (var tries = 0; tries < 8 && far < (THIN + 1.0) * cell; tries++) {
    let plane = nearest_to(on_surface + far * way).plane;
    if (plane.w > 0.0) { return select(max(-far * dot(way, normal) - plane.w, 0.0), -1.0, dot(plane.xyz, normal) > -0.5); }
    far += max(-plane.w, 0.45 * cell);
  }
  return -1.0;
}

fn tangent_of(normal: vec3f, k: u32) -> vec3f {
  let first = normalize(cross(normal, select(vec3f(0, 0, 1), vec3f(0, 1, 0), abs(normal.y) < 0.7)));
  return -sign_of(k) * select(cross(normal, first), first, k < 2u);
}

fn is_cornered(on_surface: vec3f, normal: vec3f, cell: f32) -> bool {
  for (var k = 0u; k < 4u; k++) {
    let probe = on_surface + 0.6 * cell * (normal + tangent_of(normal, k));
    let plane = nearest_to(probe).plane;
    if (plane.w < 0.3 * cell && dot(plane.xyz, normal) < 0.8 && is_well_in(probe - plane.w * plane.xyz, cell)) { return true; }
  }
  return false;
}

fn look_around(surface: ptr<function, Surface>, on_surface: vec3f, nearest: u32, cell: f32) {
  let normal = (*surface).normal;
  let solid = obstacles[nearest];
  var is_convex = !is_field(solid);
  for (var k = 0u; k < params.obstacle_count && is_convex; k++) { is_convex = k == nearest || surface_of(obstacles[k], on_surface).w > COMPANY * cell; }
  if (is_convex && (solid.radius > 0.0 || -2.0 * largest(-solid.half) > THIN * cell)) { return; }
  var through = thickness_of(on_surface, normal, -normal, cell);
  if (!is_convex && (*surface).distance < CONTACT_REACH && is_cornered(on_surface, normal, cell)) { (*surface).cornered |= 1u; }
  if (through >= 0.0 && !is_convex && is_cornered(on_surface - through * normal, -normal, cell)) { (*surface).cornered |= 2u; }
  for (var k = 0u; k < 4u && through < 0.0 && !is_convex && (*surface).distance <= 1.5; k++) {
    through = thickness_of(on_surface, normal, 0.8 * tangent_of(normal, k) - 0.6 * normal, cell);
    if (through >= 0.0) { (*surface).cornered |= 2u; }
  }
  if (through >= 0.0) { (*surface).back = (*surface).distance + through / cell; }
}

fn surface_at(point: vec3f) -> Surface {
  let cell = largest(tuning.cell);
  var nearest = nearest_to(point);
  if (nearest.plane.w >= SOLID_REACH * cell) { return OPEN_AIR; }
  if (nearest.plane.w < 0.0 && !is_open(point + (0.05 * cell - nearest.plane.w) * nearest.plane.xyz)) { nearest = open_face(point, cell, nearest); }
  let cells = nearest.plane.w / cell;
  var surface = Surface(nearest.plane.xyz, cells, NO_SURFACE, weight_beyond(cells), max(i32(nearest.solid) - i32(params.fixed_count), -1), 0u);
  look_around(&surface, point - nearest.plane.w * surface.normal, nearest.solid, cell);
  for (var k = 0u; k < params.obstacle_count && cells >= 0.0; k++) {
    if (k == nearest.solid) { continue; }
    let plane = surface_of(obstacles[k], point);
    let facing = dot(plane.xyz, surface.normal);
    surface.share += weight_beyond(plane.w / cell) * select(1.0 - (1.0 + facing) * surface.share, (1.0 - facing) * (1.0 - facing) * (1.0 - surface.share), facing > 0.0);
  }
  surface.share = min(surface.share, 1.0);
  return surface;
}

// The node of a thread that is for the first layer, or NO_BRICK.
fn own_node(thread: u32) -> u32 {
  let node = thread / 64u * 64u * LAYERS + thread % 64u;
  if (thread / 64u >= brick_count()) { return NO_BRICK; }
  return select(NO_BRICK, node, is_inside(site_of(node)));
}

@compute @workgroup_size(WORKGROUP)
fn find_surfaces(@builtin(global_invocation_id) thread: vec3u) {
  let node = own_node(thread.x);
  if (node == NO_BRICK) { return; }
  let site = site_of(node);
  let surface = surface_at(point_of(site));
  let sides = walls_at(site);
  for (var beyond = sides;; beyond = (beyond - 1u) & sides) {
    if (is_ghost(beyond)) {
      let ghost = ghost_of(node, beyond);
      nodes[field_index(ghost, PLANE)] = vec4f(surface.normal, surface.distance);
      nodes[field_index(ghost, BACK)] = vec4f(surface.back + dot(surface.normal, vec3f(way_to_ghost(beyond))), surface.share, f32(surface.body), f32(surface.cornered));
    }
    if (beyond == 0u) { break; }
  }
}
