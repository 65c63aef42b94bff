// relaxed.cpp

// With the pressure's impulse on solids.
@group(0) @binding(20) var<storage, read_write> aheads: array<vec4f>;
// The place ahead, with the weight of the pressure.
@group(0) @binding(21) var<storage, read_write> pushings: array<vec4f>;
// The velocity, with the weight of the near pressure.
@group(0) @binding(22) var<storage, read_write> movings: array<vec4f>;
// With the step times the area in contact with fixed solids over the volume.
@group(0) @binding(23) var<storage, read_write> wall_kicks: array<vec4f>;

fn ahead_of(point: vec3f, velocity: vec3f) -> vec3f {
  return travel(point, point + params.lookahead * velocity, velocity, 0.0).point;
}

@compute @workgroup_size(WORKGROUP)
fn predict(@builtin(global_invocation_id) thread: vec3u) {
  let i = thread.x;
  if (i >= params.slots) { return; }
  let point = positions[i].xyz;
  let velocity = velocities[i].xyz + params.dt * body_force(point, velocities[i].xyz);
  file_under(i, ahead_of(point, velocity), vec4f(velocity, 0));
}

@compute @workgroup_size(WORKGROUP)
fn gather_predicted(@builtin(global_invocation_id) thread: vec3u) {
  let i = thread.x;
  if (i >= params.slots) { return; }
  take_back(i);
  aheads[i] = vec4f(ahead_of(positions[i].xyz, velocities[i].xyz), 0);
}

fn density_weights(offset: vec3f) -> vec2f {
  let rest = 1.0 - length(offset) / params.radius;
  return rest * rest * vec2f(1, rest);
}

@compute @workgroup_size(WORKGROUP)
fn find_pressures(@builtin(global_invocation_id) thread: vec3u) {
  let i = thread.x;
  if (!is_alive(i)) { return; }
  let point = aheads[i].xyz;
  let place = place_of(point);
  var sums = vec2f(0);
  for (var row = 0u; row < ROWS; row++) {
    let range = range_near(place, row);
    for (var j = range.x; j < range.y; j++) {
      let other = image_of(aheads[j].xyz, point);
      if (are_near(point, other)) { sums += density_weights(point - other); }
    }
  }
  let fixed = fixed_share(point);
  var wall = fixed;
  for (var k = 0u; k < body_count(); k++) { wall += body_share(k, point); }
  let density = params.density_scale * sums.x + wall.w;
  let pressure = max(params.stiffness * (density - params.target_density), -params.tension);
  let near_pressure = params.near_stiffness * (params.near_scale * sums.y + params.near_wall * wall.w);
  let weight = params.dt / (max(density, 1.0) * max(density, 1.0));
  densities[i] = density;
  pushings[i] = vec4f(point, weight * params.slope_scale * pressure);
  movings[i] = vec4f(velocities[i].xyz, weight * params.near_slope * near_pressure);
  let on_wall = pressure + params.near_wall * near_pressure;
  let push = weight * max(on_wall, params.cling * on_wall);
  wall_kicks[i] = vec4f(-push * wall.xyz, params.dt * fixed.w * params.contact);
  if (HAS_BODIES) { aheads[i].w = push; }
  velocities[i].w = stress_of(params.virial * pressure + params.near_virial * near_pressure, wall.w);
}

@compute @workgroup_size(WORKGROUP)
fn press_on_bodies(@builtin(global_invocation_id) thread: vec3u) {
  if (!is_alive(thread.x)) { return; }
  let ahead = aheads[thread.x];
  for (var k = 0u; k < body_count(); k++) {
    let own = body_share(k, ahead.xyz);
    if (own.w > 0.0) { add_to_body(k, PRESSED, ahead.xyz, ahead.w * own.xyz, LAYER_WEIGHT * own.w); }
  }
}

@compute @workgroup_size(WORKGROUP)
fn push_and_move(@builtin(global_invocation_id) thread: vec3u) {
  let i = thread.x;
  if (!is_alive(i)) { return; }
  let own = pushings[i];
  let moving = movings[i];
  let place = place_of(own.xyz);
  var kick = wall_kicks[i].xyz;
  let part = part_of(i);
  for (var row = 0u; row < ROWS; row++) {
    let range = range_near(place, row);
    for (var j = range.x; j < range.y; j++) {
      let other = vec4f(image_of(pushings[j].xyz, own.xyz), pushings[j].w);
      if (!are_near(own.xyz, other.xyz)) { continue; }
      let apart = own.xyz - other.xyz;
      let q = length(apart) / params.radius;
      let other_moving = movings[j];
      let push = (own.w + other.w + (moving.w + other_moving.w) * (1.0 - q)) * (1.0 - q);
      let blend = 1.0 - q * q;
      var viscosity = params.viscosity;
      if (IS_MIXED) { viscosity += params.extra_viscosity * min(part.y, part_of(j).y); }
      kick += push / (max(q, 1e-6) * params.radius) * apart +
              viscosity * blend * blend * blend * (other_moving.xyz - moving.xyz);
    }
  }
  var velocity = clamp(moving.xyz + part.x * kick, vec3f(-RUNAWAY), vec3f(RUNAWAY));
  let origin = positions[i].xyz;
  for (var k = 0u; k < body_count(); k++) {
    // The body has moved already.
    let share = body_share(k, origin + params.dt * moving.xyz).w;
    if (share == 0.0) { continue; }
    velocity += part.x * LAYER_WEIGHT * share * bodies[k].layer_kick;
    let slip = velocity - velocity_at(k, origin);
    let lost = 1.0 - 1.0 / (1.0 + params.dt * share * params.contact * wall_friction(length(slip), part.z));
    velocity -= lost * slip;
    add_to_body(k, RECOILED, origin, lost / part.x * slip, lost / part.x);
  }
  velocity /= 1.0 + wall_kicks[i].w * wall_friction(length(velocity), part.z);
  note_speed(dot(velocity, velocity));
  let motion = travel(origin, origin + params.dt * velocity, velocity, params.bounce);
  deal_blow(1.0 / part.x);
  positions[i] = vec4f(motion.point, positions[i].w);
  velocities[i] = vec4f(motion.velocity, velocities[i].w);
}

// The density where the particles are, and not ahead.
@compute @workgroup_size(WORKGROUP)
fn survey(@builtin(global_invocation_id) thread: vec3u) {
  let i = thread.x;
  if (!is_alive(i)) { return; }
  let point = positions[i].xyz;
  let place = place_of(point);
  var sum = 0.0;
  for (var row = 0u; row < ROWS; row++) {
    let range = range_near(place, row);
    for (var j = range.x; j < range.y; j++) {
      let other = image_of(positions[j].xyz, point);
      if (are_near(point, other)) { sum += density_weights(point - other).x; }
    }
  }
  densities[i] = params.density_scale * sum + solid_share(point).w;
  add_to_tally(i, densities[i] - 1.0);
}
