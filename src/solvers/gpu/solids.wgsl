// solids.cpp, obstacle.cpp and wall_profile.hpp

@group(0) @binding(8) var<uniform> obstacles: array<Solid, MAX_SHAPES>;
@group(0) @binding(9) var<uniform> thin_obstacles: array<Solid, MAX_SHAPES>;
// The share, and its slope; and the same for surface tension.
@group(0) @binding(10) var<uniform> wall_profile: array<vec4f, WALL_INTERVALS + 1>;

fn wall_reach() -> f32 { return select(params.wall_reach, params.capillary_radius, capillary); }

fn largest(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }

fn largest_axis(v: vec3f) -> vec3f {
  if (v.z > max(v.x, v.y)) { return vec3f(0, 0, 1); }
  return select(vec3f(1, 0, 0), vec3f(0, 1, 0), v.y > v.x);
}

fn side_of(x: f32) -> f32 { return select(1.0, -1.0, x < 0.0); }

fn margin() -> f32 { return 0.02 * params.spacing; }

fn is_field(solid: Solid) -> bool { return HAS_FIELDS && solid.radius < 0.0; }

// As `field_entry`, for a segment.
fn entry_between(solid: Solid, origin: vec3f, end: vec3f) -> f32 {
  let far = distance(origin, end);
  if (far == 0.0) { return -1.0; }
  return field_entry(solid, origin, (end - origin) / far, far);
}

// A point as the solid would see it, were that not turned.
fn own_point(solid: Solid, point: vec3f) -> vec3f {
  if (!HAS_BODIES) { return point; }
  return solid.centre + turned_back(solid.turn, point - solid.centre);
}

fn outward(solid: Solid, surface: vec4f) -> vec4f {
  if (!HAS_BODIES) { return surface; }
  return vec4f(turned(solid.turn, surface.xyz), surface.w);
}

// The outward normal, and the signed distance.
fn surface_of(solid: Solid, point: vec3f) -> vec4f { return outward(solid, own_surface(solid, own_point(solid, point))); }

fn own_surface(solid: Solid, point: vec3f) -> vec4f {
  // Out of reach of a field, its box is as good.
  if (is_field(solid) && largest(abs(point - solid.centre) - solid.half) < kernel_radius()) { return field_surface(solid, point); }
  let offset = point - solid.centre;
  let gap = abs(offset) - solid.half;
  let beyond = max(gap, vec3f(0));
  let far = length(beyond);
  if (far > 0.0) { return vec4f(sign(offset) * beyond / far, far - solid.radius); }
  let axis = largest_axis(gap);
  return vec4f(axis * side_of(dot(offset, axis)), largest(gap) - solid.radius);
}

fn separates(solid: Solid, first: vec3f, second: vec3f) -> bool {
  let a = own_point(solid, first);
  let b = own_point(solid, second);
  if (is_field(solid)) {
    let forward = select(select(a.z < b.z, a.y < b.y, a.y != b.y), a.x < b.x, a.x != b.x);
    return entry_between(solid, select(b, a, forward), select(a, b, forward)) >= 0.0;
  }
  let axis = largest_axis(-solid.half);
  let a_is_below = dot(a - solid.centre, axis) < 0.0;
  if (a_is_below == (dot(b - solid.centre, axis) < 0.0)) { return false; }
  let low = select(b, a, a_is_below) - solid.centre;
  let high = select(a, b, a_is_below) - solid.centre;
  let crossing = mix(low, high, dot(low, axis) / dot(low - high, axis)) * (1.0 - axis);
  return all(abs(crossing) <= solid.half);
}

// A thread asks about one point and each of its neighbours, so it keeps the answer for the last.
var<private> asked_about = vec3f(-1);
var<private> near_thin = false;

fn is_near_thin(point: vec3f) -> bool {
  if (all(point == asked_about)) { return near_thin; }
  asked_about = point;
  near_thin = false;
  for (var k = 0u; k < params.thin_count; k++) {
    let solid = thin_obstacles[k];
    let own = own_point(solid, point);
    let on_box = clamp(own, solid.centre - solid.half, solid.centre + solid.half);
    if (distance(own, on_box) < kernel_radius() && own_surface(solid, on_box).w < kernel_radius() - 2.0 * solid.radius) { near_thin = true; }
  }
  return near_thin;
}

fn is_hidden(a: vec3f, b: vec3f) -> bool {
  if (HAS_FIELDS) {
    if (!is_near_thin(a)) { return false; }
  }
  for (var k = 0u; k < params.thin_count; k++) {
    if (separates(thin_obstacles[k], a, b)) { return true; }
  }
  return false;
}

fn with_surface(total: vec4f, surface: vec4f, weight: f32) -> vec4f {
  if (surface.w >= wall_reach()) { return total; }
  let place = max(surface.w, 0.0) * f32(WALL_INTERVALS) / wall_reach();
  let i = min(u32(place), WALL_INTERVALS - 1);
  let both = mix(wall_profile[i], wall_profile[i + 1u], place - f32(i));
  let here = select(both.xy, both.zw, capillary);
  return total * (1.0 - weight * here.x) + weight * vec4f((1.0 - total.w) * here.y * surface.xyz, here.x);
}

// The gradient of the solids' share of the density, and that share.
fn solid_share(point: vec3f) -> vec4f {
  var total = fixed_share(point);
  for (var k = 0u; k < body_count(); k++) { total += body_share(k, point); }
  return total;
}

fn felt_surface(solid: Solid, point: vec3f) -> vec4f {
  var felt = solid;
  if (solid.radius == 0.0) {
    let thinnest = -largest(-solid.half);
    felt.half = max(solid.half - PLATE_TRIM * max(params.spacing - 2.0 * thinnest, 0.0), vec3f(thinnest));
  }
  return surface_of(felt, point);
}

fn passage(point: vec3f, reach: f32) -> f32 {
  var body = reach;
  var other = reach;
  for (var k = 0u; k < body_count(); k++) {
    let far = body_distance(k, point, reach);
    other = min(other, max(body, far));
    body = min(body, far);
  }
  if (body >= reach) { return reach; }
  let room = min(point, params.tank - point);
  other = min(min(other, select(room.x, other, IS_PERIODIC)), min(room.y, room.z));
  for (var k = 0u; k < params.fixed_count; k++) { other = min(other, far_surface(obstacles[k], point)); }
  return body + other;
}

// If it is under `reach`.
fn body_distance(k: u32, point: vec3f, reach: f32) -> f32 {
  let solid = obstacles[params.fixed_count + k];
  if (distance(point, solid.centre) > length(solid.half) + max(solid.radius, 0.0) + reach) { return reach; }
  return far_surface(solid, point);
}

// The distance, also beyond the reach of the kernel.
fn far_surface(solid: Solid, point: vec3f) -> f32 {
  if (is_field(solid)) { return field_surface(solid, own_point(solid, point)).w; }
  return surface_of(solid, point).w;
}

fn fixed_share(point: vec3f) -> vec4f {
  var total = vec4f(0);
  if (largest(-min(point, params.tank - point)) > -wall_reach()) {
    for (var k = i32(IS_PERIODIC); k < 3; k++) {
      let axis = vec3f(vec3i(k) == vec3i(0, 1, 2));
      total = with_surface(total, vec4f(axis, dot(point, axis)), 1.0);
      total = with_surface(total, vec4f(-axis, dot(params.tank - point, axis)), 1.0);
    }
  }
  var nearest = vec4f(0, 0, 0, wall_reach());
  var owner = params.fixed_count;
  for (var k = 0u; k < params.fixed_count; k++) {
    let surface = felt_surface(obstacles[k], point);
    if (surface.w < nearest.w) { nearest = surface; owner = k; }
  }
  if (owner == params.fixed_count) { return total; }
  total = with_surface(total, nearest, 1.0);
  for (var k = 0u; k < params.fixed_count; k++) {
    let surface = felt_surface(obstacles[k], point);
    if (k != owner) { total = with_surface(total, surface, 1.0 - max(dot(surface.xyz, nearest.xyz), 0.0)); }
  }
  return total;
}

fn wall_friction(speed: f32, laminar: f32) -> f32 { return max(laminar, 0.0225 * sqrt(speed * sqrt(speed * laminar))); }

fn stress_of(pressure: f32, wall_share: f32) -> f32 { return pressure / (1.0 + 1.6 * wall_share); }

// The outward normal of the face by which a segment enters a box from outside, or zero.
fn entry_face(solid: Solid, origin: vec3f, end: vec3f) -> vec3f {
  let offset = origin - solid.centre;
  let still = end == origin;
  if (any(still & (abs(offset) >= solid.half))) { return vec3f(0); }
  let path = select(end - origin, vec3f(1), still);
  let face = sign(path) * solid.half;
  let enters = select((-face - offset) / path, vec3f(-1), still);
  let leaves = -largest(-select((face - offset) / path, vec3f(1), still));
  if (largest(enters) < 0.0 || largest(enters) > min(leaves, 1.0)) { return vec3f(0); }
  return -largest_axis(enters) * sign(path);
}

// The surface that a move must end outside of, as seen from its end.
fn surface_met(solid: Solid, origin: vec3f, end: vec3f) -> vec4f {
  return outward(solid, own_surface_met(solid, own_point(solid, origin), own_point(solid, end)));
}

fn own_surface_met(solid: Solid, origin: vec3f, end: vec3f) -> vec4f {
  if (is_field(solid)) {
    let entry = entry_between(solid, origin, end);
    if (entry >= 0.0) {
      let last = origin + entry * normalize(end - origin);
      let surface = field_surface(solid, last);
      return vec4f(surface.xyz, min(surface.w + dot(end - last, surface.xyz), 0.0));
    }
  } else if (solid.radius == 0.0) {
    let face = entry_face(solid, origin, end);
    if (any(face != vec3f(0))) { return vec4f(face, dot(end - solid.centre, face) - dot(solid.half, abs(face))); }
  }
  return own_surface(solid, end);
}

fn can_reach(origin: vec3f, end: vec3f) -> bool {
  for (var k = 0u; k < params.obstacle_count; k++) {
    let solid = obstacles[k];
    if (surface_of(solid, end).w <= 0.0 || (solid.radius <= 0.0 && separates(solid, carried(k, origin), end))) { return false; }
  }
  return true;
}

fn in_tank(point: vec3f) -> vec3f {
  return select(clamp(point, vec3f(margin()), params.tank - margin()), point, vec3<bool>(IS_PERIODIC, false, false));
}

fn free_place_near(point: vec3f) -> vec3f {
  for (var reach = params.spacing / 2.0; reach < 2.0 * length(params.tank); reach *= 1.25) {
    for (var way = 0; way < 27; way++) {
      let place = in_tank(point + reach * vec3f(vec3i(way, way / 3, way / 9) % 3 - 1));
      if (can_reach(place, place)) { return place; }
    }
  }
  return point;
}

struct Motion { point: vec3f, velocity: vec3f }

fn kept_in_tank(motion: Motion, bounce: f32) -> Motion {
  let inside = in_tank(motion.point);
  let leaving = sign(inside - motion.point) * motion.velocity < vec3f(0);
  return Motion(inside, select(motion.velocity, -bounce * motion.velocity, leaving));
}

// Where a particle ends up that sets out from a free place.
fn travel(origin: vec3f, end: vec3f, velocity: vec3f, bounce: f32) -> Motion {
  var motion = collide(origin, end, velocity, bounce);
  if (!IS_PERIODIC || (motion.point.x >= 0.0 && motion.point.x <= params.tank.x)) { return motion; }
  let image = image_of(motion.point, params.tank / 2.0);
  if (can_reach(image, image)) { return Motion(image, motion.velocity); }
  motion.point.x = clamp(motion.point.x, 0.0, params.tank.x);
  motion.velocity.x = 0.0;
  return motion;
}

fn collide(origin: vec3f, end: vec3f, velocity: vec3f, bounce: f32) -> Motion {
  var motion = kept_in_tank(Motion(end, velocity), bounce);
  var touched = false;
  for (var k = 0u; k < params.obstacle_count; k++) {
    let solid = obstacles[k];
    for (var faces = select(1, 3, is_field(solid)); faces > 0; faces--) {
      let surface = surface_met(solid, carried(k, origin), motion.point);
      if (surface.w >= margin()) { break; }
      motion.point += (margin() - surface.w) * surface.xyz;
      let is_body = HAS_BODIES && k >= params.fixed_count;
      var slip = motion.velocity;
      if (is_body) { slip -= velocity_at(k - params.fixed_count, motion.point); }
      let change = -(1.0 + bounce) * min(dot(slip, surface.xyz), 0.0) * surface.xyz;
      motion.velocity += change;
      if (is_body) { note_blow(k - params.fixed_count, motion.point, change, 1.0 + bounce); }
      touched = true;
    }
  }
  if (!touched) { return motion; }
  motion = kept_in_tank(motion, bounce);
  if (can_reach(origin, motion.point)) { return motion; }
  if (all(origin <= params.tank) && can_reach(origin, origin)) { return Motion(origin, vec3f(0)); }
  for (var k = params.fixed_count; k < params.fixed_count + body_count(); k++) {
    let place = carried(k, origin);
    if (surface_of(obstacles[k], origin).w < margin() && all(place == in_tank(place)) && can_reach(origin, place)) { return Motion(place, vec3f(0)); }
  }
  return Motion(free_place_near(motion.point), vec3f(0));
}
