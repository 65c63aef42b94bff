// nodes.cpp, node_pass.hpp, walls.hpp and exchange.hpp. A thread is a node in the tank, and does for its ghosts.

struct Load {
  grain_velocity: vec3f, density: f32, water_velocity: vec3f, water: f32,
  solid: f32, fixed: f32, packing: f32, fineness: f32, grip: f32, held: vec2u,
}

// The node of this thread.
struct Here { node: u32, site: vec3u, point: vec3f, sides: u32, surface: Surface }
var<private> here: Here;

fn go_to(node: u32, first_layer: u32) {
  let site = site_of(node);
  here = Here(node, site, point_of(site), walls_at(site), surface_at_node(first_layer));
}

fn sum_at(node: u32, channel: u32) -> vec4f {
  let first = sum_index(node, channel);
  return vec4f(vec4i(atomicLoad(&sums[first]), atomicLoad(&sums[first + 1u]), atomicLoad(&sums[first + 2u]), atomicLoad(&sums[first + 3u])));
}

// Of the ghosts beyond all the sides in `among`; with none, of the node too.
fn folded(channel: u32, among: u32) -> vec4f {
  var total = select(vec4f(0), sum_at(here.node, channel), among == 0u);
  for (var beyond = here.sides; beyond != 0u; beyond = (beyond - 1u) & here.sides) {
    if (is_ghost(beyond) && (beyond & among) == among) { total += sum_at(ghost_of(here.node, beyond), channel); }
  }
  return total;
}

fn wall_speed(side: u32) -> f32 { return f32(side & 1u) * dot(tuning.wall_velocity, axis_of(side)); }
fn side_friction(side: u32) -> f32 { return dot(select(tuning.near_friction, tuning.far_friction, (side & 1u) != 0u), axis_of(side)); }

struct Mirrored { velocity: vec3f, held: u32, grip: f32 }

fn mirrored(channel: u32, total: vec4f, may_leave: bool) -> Mirrored {
  let free = total.xyz / (total.w * tuning.per_speed);
  var result = Mirrored(free, 0u, 0.0);
  for (var side = 0u; (here.sides >> side) != 0u; side++) {
    let ahead = dot(free + params.dt * params.gravity, axis_of(side)) - wall_speed(side);
    if (!has_side(here.sides, side) || (may_leave && !has_side(here.sides, side ^ 1u) && sign_of(side) * ahead < 0.0)) { continue; }
    let past = folded(channel, 1u << side) / total.w;
    let push = 2.0 * (past.w * wall_speed(side) - dot(past.xyz, axis_of(side)) / tuning.per_speed);
    let into = sign_of(side) * (ahead + push);
    let stop = smoothstep(0.22, 0.32, past.w) * max(into, 0.0);
    result.velocity += (push - sign_of(side) * stop) * axis_of(side);
    result.held |= 1u << side;
    result.grip += side_friction(side) * max(stop + 2.0 * past.w * into - sign_of(side) * push, 0.0);
  }
  return result;
}

fn room_of(load: Load) -> f32 { return max(1.0 - here.surface.share - load.solid, LEAST_ROOM); }
fn soaked_share(load: Load) -> f32 { return min(load.water / room_of(load), 1.0); }
fn excess_of(load: Load) -> f32 { return max(load.water - room_of(load), 0.0); }

fn has_any(channel: u32) -> bool { return has_channel(channel) && sum_at(here.node, channel).w >= LEAST_MASS; }

fn take() -> Load {
  var load: Load;
  var pores = vec4f(0);
  if (has_any(GRAINS)) {
    let total = folded(GRAINS, 0u);
    let grains = mirrored(GRAINS, total, true);
    load.grain_velocity = grains.velocity;
    load.density = total.w * tuning.density_unit;
    load.grip = grains.grip;
    load.held.x = grains.held;
    pores = total.w * tuning.plain_pores;
  }
  if (has_any(PORES)) { pores = folded(PORES, 0u); }
  load.solid = pores.x * tuning.share_unit;
  load.fixed = pores.z * tuning.share_unit;
  load.packing = pores.w * tuning.share_unit;
  if (pores.x > 0.0) { load.fineness = pores.y * pores.y / (pores.x * pores.x * tuning.least_size); }
  if (has_any(WATER)) {
    let total = folded(WATER, 0u);
    load.water = total.w * tuning.share_unit;
    let water = mirrored(WATER, total, soaked_share(load) < 0.9);
    load.water_velocity = water.velocity;
    load.held.y = water.held;
  }
  return load;
}

fn own(field: u32) -> vec4f { return nodes[field_index(here.node, field)]; }
fn keep(field: u32, value: vec4f) { nodes[field_index(here.node, field)] = value; }

fn kept_load() -> Load {
  let pores = own(PORES);
  let held = u32(own(STATE).z);
  return Load(own(GRAINS).xyz, own(GRAINS).w, own(WATER).xyz, own(WATER).w, pores.x, pores.y, pores.z, pores.w, own(WETNESS).w, vec2u(held & 63u, held >> 6u));
}

fn hand_back(field: u32, held: u32, value: vec4f) {
  keep(field, value);
  for (var beyond = here.sides; beyond != 0u; beyond = (beyond - 1u) & here.sides) {
    if (!is_ghost(beyond)) { continue; }
    let way = way_to_ghost(beyond & held);
    let image = select(value.xyz, 2.0 * vec3f(way > vec3i(0)) * tuning.wall_velocity - value.xyz, way != vec3i(0));
    nodes[field_index(ghost_of(here.node, beyond), field)] = vec4f(image, value.w);
  }
}

fn accelerate_grains(load: ptr<function, Load>, push: vec3f) {
  if ((*load).fixed > FIRM || (*load).density == 0.0) {
    (*load).density = 0.0;
    (*load).grain_velocity = vec3f(0);
    return;
  }
  let buoyed = tuning.water_density * ((*load).solid - (*load).fixed) / (*load).density;
  (*load).grain_velocity += params.dt * (body_force(here.point, (*load).grain_velocity) + buoyed * push);
}

fn drag(load: ptr<function, Load>, solid: f32, reach: f32) {
  let pores = 1.0 - min(solid, 0.85);
  let per_water = reach * params.dt * solid * (*load).fineness / pores;
  let viscous = per_water * tuning.viscosity * (*load).fineness * max(150.0 * solid / pores, 18.0);
  var ratio = 0.0;
  if ((*load).density > 0.0) { ratio = tuning.water_density * (*load).water / (*load).density; }
  let slip = (*load).water_velocity - (*load).grain_velocity;
  let linear = 1.0 + (1.0 + ratio) * viscous;
  let kept = 2.0 / (linear + sqrt(linear * linear + 7.0 * (1.0 + ratio) * per_water * length(slip)));
  let change = slip * (1.0 - kept) / (1.0 + ratio);
  (*load).water_velocity -= change;
  (*load).grain_velocity += ratio * change;
}

fn solid_velocity() -> vec3f {
  if (!HAS_BODIES || here.surface.body < 0) { return vec3f(0); }
  return velocity_at(u32(here.surface.body), here.point);
}

fn mass_of(density: f32) -> f32 { return density * tuning.water_to_pressure / (tuning.water_density * tuning.share_unit * MASS_UNIT); }

fn braked(grip: f32, sliding: vec3f) -> vec3f {
  let speed = length(sliding);
  return select(grip / max(speed, 1e-20) * sliding, sliding, speed <= (1.0 + 2.0 * LOCKING) * grip);
}

// The change of a velocity.
fn meet(velocity: vec3f, density: f32, friction: f32) -> vec3f {
  let slip = velocity - solid_velocity();
  let into = -dot(slip, here.surface.normal);
  let is_stuck = (here.surface.cornered & 1u) != 0u;
  if ((into <= 0.0 && !is_stuck) || density == 0.0) { return vec3f(0); }
  let change = select(into * here.surface.normal - braked(friction * into, slip + into * here.surface.normal), -slip, is_stuck);
  if (HAS_BODIES && here.surface.body >= 0) { add_to_body(u32(here.surface.body), PRESSED, here.point, -mass_of(density) * change, mass_of(density)); }
  return change;
}

fn along_solids(load: Load) -> vec3f {
  var velocity = load.water_velocity;
  let surface = here.surface;
  if (load.held.y != 0u || (surface.distance < 1.0 && surface.distance >= 0.0)) {
    let solid = select(solid_velocity(), vec3f(0), load.held.y != 0u);
    velocity = solid + (velocity - solid) / (1.0 + params.dt * wall_friction(distance(velocity, solid), tuning.laminar) * tuning.per_cell.y);
  }
  if (surface.distance < 0.5 && surface.body < 0) {
    let n = surface.normal * surface.normal;
    velocity /= 1.0 + 20.0 * params.dt * tuning.hush * dot(n, n.yzx) / (1.0 + dot(velocity, velocity) / (2.0 * tuning.tremor * tuning.tremor));
  }
  return velocity;
}

fn hushed(velocity: vec3f, share: f32) -> vec3f { return (1.0 - params.dt * tuning.hush * max(share - length(velocity) / tuning.tremor, 0.0)) * velocity; }

fn finish_node(load: Load, roughness: f32, wetness: vec4f) {
  var grains = load.grain_velocity;
  var sliding = grains;
  for (var side = 0u; (load.held.x >> side) != 0u; side++) {
    if (has_side(load.held.x, side) && side_friction(side) > 0.0) { sliding *= 1.0 - axis_of(side); }
  }
  if (load.grip > 0.0) { grains -= braked(load.grip, sliding); }
  var water = vec3f(0);
  if (load.water > 0.0) { water = along_solids(load); }
  if (here.surface.distance < CONTACT_REACH) {
    grains += meet(grains, load.density, tuning.obstacle_friction);
    water += meet(water, load.water * tuning.water_density, 0.0);
  }
  if (load.packing > SETTLED) { grains = hushed(grains, 1.0); }
  water = hushed(water, WATER_HUSH);
  hand_back(GRAINS, load.held.x, f32(load.packing > 0.0) * vec4f(grains, load.packing + here.surface.share));
  if (has_channel(WATER)) {
    hand_back(WATER, load.held.y, vec4f(water, roughness));
    hand_back(WETNESS, 0u, wetness);
  }
  if (max(load.packing, load.water) <= DENSE) { return; }
  let velocity = select(grains, water, load.water > DENSE);
  let energy = bitcast<u32>(max(dot(tuning.lowest - here.point, params.gravity) + 0.25 * dot(velocity, velocity), 0.0));
  if (energy > atomicLoad(&peaks.energy)) { atomicMax(&peaks.energy, energy); }
}

// It also does all that is needed by a twin, or by any node where there is no water.
@compute @workgroup_size(WORKGROUP)
fn weigh(@builtin(global_invocation_id) thread: vec3u) {
  if (thread.x / (64u * LAYERS) >= brick_count()) { return; }
  let is_twin = LAYERS > 1u && (thread.x & 64u) != 0u;
  go_to(thread.x, thread.x - 64u * u32(is_twin));
  if (!is_inside(here.site)) { return; }
  if (is_twin) { here.surface = Surface(-here.surface.normal, -max(here.surface.back, 0.0), here.surface.back, 1.0 - here.surface.share, here.surface.body, here.surface.cornered >> 1u); }
  var load = take();
  let soaked = soaked_share(load);
  if (is_twin || !has_channel(WATER)) {
    accelerate_grains(&load, -soaked * params.gravity);
    if (load.water > 0.0 && load.solid > 0.0) { drag(&load, load.solid, 1.0); }
    finish_node(load, 0.0, vec4f(soaked, load.packing, 0, 0));
    return;
  }
  let open = max(1.0 - here.surface.share, LEAST_ROOM);
  let under = load.solid * soaked;
  keep(GRAINS, vec4f(load.grain_velocity, load.density));
  keep(WATER, vec4f(load.water_velocity, load.water));
  keep(PORES, vec4f(load.solid, load.fixed, load.packing, load.fineness));
  keep(FLOW, vec4f(load.water * load.water_velocity + under * load.grain_velocity, select(load.water + under, -1.0, here.surface.distance < 0.0 && load.water > 0.0)));
  keep(WETNESS, vec4f(soaked, load.packing / open, 0, load.grip));
  keep(STATE, vec4f(0, load.solid / open, f32(load.held.x + 64u * load.held.y), 0));
}

var<private> neighbours: array<u32, 6>;

fn find_neighbours() {
  for (var side = 0u; side < 6u; side++) {
    let site = vec3u(vec3i(here.site) + way_to_ghost(1u << side));
    var brick = here.node & ~63u;
    if (any(site / 4u != here.site / 4u)) { brick = find_brick(site / 4u); }
    neighbours[side] = select(brick + in_brick(site), NO_BRICK, brick == NO_BRICK || has_side(here.sides, side));
  }
}

fn beside(side: u32, field: u32) -> vec4f {
  if (neighbours[side] == NO_BRICK) { return vec4f(0); }
  return nodes[field_index(neighbours[side], field)];
}

fn swelling(shut: u32) -> f32 {
  let flow = own(FLOW);
  let velocity = flow.xyz / flow.w;
  let normal = here.surface.normal;
  var sum = 0.0;
  var fullest = flow.w;
  for (var side = 0u; side < 6u; side++) {
    var gained = flow.w * normal * dot(solid_velocity() - velocity, normal);
    if (!has_side(shut, side)) {
      let there = beside(side, FLOW);
      gained = there.xyz - velocity * there.w;
      fullest = max(fullest, there.w);
    } else if (has_side(here.sides, side)) {
      gained = 2.0 * flow.w * (wall_speed(side) - velocity);
    }
    sum += sign_of(side) * dot(tuning.per_cell * gained, axis_of(side));
  }
  return sum / (2.0 * fullest);
}

@compute @workgroup_size(WORKGROUP)
fn find_pressure(@builtin(global_invocation_id) thread: vec3u) {
  let node = own_node(thread.x);
  if (node == NO_BRICK) { return; }
  go_to(node, node);
  let load = kept_load();
  if (load.water == 0.0) { return; }
  find_neighbours();
  var shut = here.sides;
  for (var side = 0u; side < 6u && here.surface.distance < SOLID_REACH; side++) {
    let way = sign_of(side) * dot(here.surface.normal, axis_of(side));
    let there = beside(side, FLOW).w;
    if (there < 0.0 || (there == 0.0 && here.surface.distance + way < 0.0) || here.surface.back + way < 0.0) { shut |= 1u << side; }
  }
  let soaked = own(WETNESS).x;
  let level = soaked - 0.5;
  var pressure = 0.0;
  if (here.surface.distance >= 0.0) {
    pressure = max(tuning.cell_head * (SURFACE_HEAD + level * (1.2 + 5.2 * level * level)) +
                   tuning.stiffness * min(excess_of(load), MOST_EXCESS) - tuning.damping * soaked * swelling(shut), 0.0);
  }
  keep(STATE, vec4f(pressure, own(STATE).yz, f32(shut)));
}

fn press_on_body(side: u32, pressure: f32) {
  let k = u32(here.surface.body);
  let way = sign_of(side) * axis_of(side);
  let point = here.point + 0.5 * tuning.cell * way;
  let gauge = max(pressure - SURFACE_HEAD * tuning.cell_head, 0.0);
  let mass = mass_of(tuning.water_density);
  add_to_body(k, PRESSED, point, mass * params.dt * tuning.per_cell * gauge * way, 0.5 * mass * own(WETNESS).x);
  if (gauge > 0.0) { add_wetting(k, vec4f(way, FACE_WETTING), point, gauge * tuning.water_to_pressure); }
}

fn pressure_around(shut: u32, pull: vec3f) -> vec4f {
  let pressure = own(STATE).x;
  var around = vec4f(0);
  for (var side = 0u; side < 6u; side++) {
    var there = 0.0;
    if (!has_side(shut, side)) {
      there = beside(side, STATE).x;
    } else if (pressure > 0.0) {
      there = max(pressure + sign_of(side) * dot(pull * tuning.cell, axis_of(side)), 0.0);
      let far = here.surface.distance / max(max(abs(dot(here.surface.normal, axis_of(side))), here.surface.distance), 1e-6);
      if (HAS_BODIES && here.surface.body >= 0 && !has_side(here.sides, side)) { press_on_body(side, mix(pressure, there, far)); }
    }
    around += there * vec4f(-0.5 * sign_of(side) * tuning.per_cell * axis_of(side), 1.0 / 6.0);
  }
  return around;
}

fn pressure_inside(shut: u32, pull: vec3f) -> f32 {
  var most = 0.0;
  for (var side = 0u; side < 6u; side++) {
    let there = beside(side, STATE).x;
    if (!has_side(shut, side) && there > 0.0) { most = max(most, there - sign_of(side) * dot(pull * tuning.cell, axis_of(side))); }
  }
  return most;
}

fn exchange(load: ptr<function, Load>, shut: u32, soaked: f32) {
  let solid = own(STATE).y;
  var most = solid;
  var current = 0.0;
  var thinning = vec3f(0);
  for (var side = 0u; side < 6u; side++) {
    let there = select(beside(side, STATE).y, solid, has_side(shut, side));
    most = max(most, there);
    thinning -= sign_of(side) * there * axis_of(side);
    let flow = beside(side, FLOW).xyz;
    if (!has_side(shut, side)) { current = max(current, dot(flow, flow)); }
  }
  if ((*load).density > 0.0 && here.surface.distance >= 0.0) {
    let buoyed = tuning.water_density * ((*load).solid - (*load).fixed) / (*load).density;
    let weight = tuning.cell_head * tuning.per_cell.y * max(1.0 - buoyed, 0.0);
    let excess = BED_FRICTION * current * min((*load).fineness, tuning.per_cell.y / FINEST_LIFTED) * buoyed - SHIELDS_THRESHOLD * weight;
    (*load).grain_velocity += params.dt * soaked * tuning.erosion * clamp(8.0 * excess, 0.0, 4.0 * weight) / (2.0 * most) * thinning;
  }
  let real = solid * solid / (most * most);
  drag(load, solid, real * real);
}

@compute @workgroup_size(WORKGROUP)
fn move_wet(@builtin(global_invocation_id) thread: vec3u) {
  let node = own_node(thread.x);
  if (node == NO_BRICK) { return; }
  go_to(node, node);
  var load = kept_load();
  let wetness = own(WETNESS);
  let shut = u32(own(STATE).w);
  let pull = body_force(here.point, load.water_velocity);
  let open = 1.0 - here.surface.share;
  var pressure = own(STATE).x;
  var roughness = 0.0;
  var push = vec3f(0);
  if (load.water > 0.0) { find_neighbours(); }
  if (load.water > 0.0 && here.surface.distance < 0.0) {
    pressure = pressure_inside(shut, pull);
    if (pressure > 0.0 || load.water > 0.2 * open) { push = -pull; }
    roughness = 0.3 * max(load.water - open * (1.0 - own(STATE).y), 0.0);
  } else if (load.water > 0.0) {
    let around = pressure_around(shut, pull);
    push = around.xyz;
    roughness = (pressure - around.w) / tuning.stiffness;
    pressure = (pressure + around.w) / 2.0;
  }
  load.water_velocity += params.dt * (pull + push);
  accelerate_grains(&load, wetness.x * push);
  if (load.water > 0.0 && load.solid > 0.0) { exchange(&load, shut, wetness.x); }
  // The pores are done with, and keep what `measured` gives.
  keep(PORES, vec4f(load.water, load.water * excess_of(load) * f32(here.surface.distance >= 0.0), 0, 0));
  finish_node(load, roughness, vec4f(wetness.xy, pressure - SURFACE_HEAD * tuning.cell_head, 0));
}

fn measured(thread: u32) -> vec4f {
  let node = own_node(thread);
  if (node == NO_BRICK || !has_channel(WATER)) { return vec4f(0); }
  return nodes[field_index(node, PORES)];
}

@compute @workgroup_size(WORKGROUP)
fn tally_water(@builtin(global_invocation_id) thread: vec3u) { add_to_tally(thread.x, measured(thread.x).x); }

@compute @workgroup_size(WORKGROUP)
fn tally_excess(@builtin(global_invocation_id) thread: vec3u) { add_to_tally(thread.x, measured(thread.x).y); }

@compute @workgroup_size(1)
fn keep_water() { status.error.y = take_tally(); }

@compute @workgroup_size(1)
fn keep_excess() { status.error.x = take_tally(); }
