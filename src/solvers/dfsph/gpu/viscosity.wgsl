// viscosity.cpp. The sort's two loose arrays hold the velocities and the guess before them, and
// `pushed` the targets. Meanwhile `given` holds only what the known pressure has taken from it.

fn hold_on(i: u32, share: f32) -> f32 {
  return select(0.0, params.dt * part_of(i).z * params.contact * share, part_of(i).w > 0.0);
}

@compute @workgroup_size(WORKGROUP)
fn begin_creep(@builtin(global_invocation_id) thread: vec3u) {
  let i = thread.x;
  if (!is_alive(i)) { return; }
  let point = positions[i].xyz;
  let pressed = pushed[i].xyz;
  given[i] -= vec4f(pressed, 0);
  var alone = pressed;
  for (var k = 0u; k < body_count(); k++) { alone += hold_on(i, body_share(k, point).w) * velocity_at(k, point); }
  pushed[i] = select(vec4f(alone, part_of(i).x) / (1.0 + hold_on(i, drags[i].w)), vec4f(pressed, 0), driven_at(point).w != 0.0);
  loose_velocities[i] = velocities[i];
  loose_positions[i] = velocities[i];
}

@compute @workgroup_size(1)
fn next_creep_weight() {
  let ratio = params.creep_half_width / params.creep_middle;
  let share = select(status.creep_weight / 4.0, 0.5, status.degree == 1.0);
  status.creep_weight = select(1.0 / (1.0 - ratio * ratio * share), 1.0, status.degree == 0.0);
  status.degree += 1.0;
}

@compute @workgroup_size(WORKGROUP)
fn creep(@builtin(global_invocation_id) thread: vec3u) {
  let i = thread.x;
  if (!is_alive(i)) { return; }
  let point = positions[i].xyz;
  let now = loose_velocities[i].xyz;
  let place = place_of(point);
  let thick = part_of(i).w;
  var sum = vec3f(0);
  for (var row = 0u; row < ROWS && thick > 0.0; row++) {
    let range = range_near(place, row);
    for (var j = range.x; j < range.y; j++) {
      let other = image_of(positions[j].xyz, point);
      if (!are_near(point, other)) { continue; }
      let offset = (point - other) / params.radius;
      let q2 = dot(offset, offset);
      sum += min(thick, part_of(j).w) * (1.0 - q2) * (1.0 - q2) * (q2 + STRAIN_OFFSET) / max(q2, 1e-6) *
             dot(now - loose_velocities[j].xyz, offset) * offset;
    }
  }
  let miss = pushed[i].xyz - now - pushed[i].w * params.creep_scale * sum;
  let before = loose_positions[i].xyz;
  loose_positions[i] = vec4f(before + status.creep_weight * (now - before + miss / params.creep_middle), 0);
}

@compute @workgroup_size(WORKGROUP)
fn end_creep(@builtin(global_invocation_id) thread: vec3u) {
  let i = thread.x;
  if (!is_alive(i)) { return; }
  let point = positions[i].xyz;
  let velocity = loose_velocities[i].xyz;
  given[i] += vec4f(velocity, 0);
  for (var k = 0u; k < body_count(); k++) {
    let held = hold_on(i, body_share(k, point).w) / part_of(i).x;
    if (held > 0.0) { add_to_body(k, RECOILED, point, held * (velocity - velocity_at(k, point)), held); }
  }
}
