// dfsph.cpp and pressure_solver.cpp

// With the diagonal.
@group(0) @binding(20) var<storage, read_write> gradients: array<vec4f>;
// With the solids' share.
@group(0) @binding(21) var<storage, read_write> drags: array<vec4f>;
// A solve goes from the first to the second. The density solve has them the other way round. The
// fourth number is the share of a push that the particle resists.
@group(0) @binding(22) var<storage, read_write> given: array<vec4f>;
@group(0) @binding(23) var<storage, read_write> pushed: array<vec4f>;
// Two impulses, of which the parity picks the present one; the limit; and the rate.
@group(0) @binding(24) var<storage, read_write> unknowns: array<vec4f>;

// The spline, and its slope over q, without their constant factors.
fn spline(offset: vec3f) -> vec2f {
  let q = length(offset) / params.radius;
  let outer = max(1.0 - q, 0.0);
  let inner = max(outer - q, 0.0);
  return vec2f(outer * outer * outer - 0.5 * inner * inner * inner, (outer * outer - inner * inner) / max(q, 1e-6));
}

fn spline_gradient(offset: vec3f) -> vec3f { return -params.slope_scale * spline(offset).y * offset; }

@compute @workgroup_size(WORKGROUP)
fn survey(@builtin(global_invocation_id) thread: vec3u) {
  let i = thread.x;
  if (!is_alive(i)) { return; }
  let point = positions[i].xyz;
  let velocity = velocities[i].xyz;
  let place = place_of(point);
  var weight = 0.0;
  var liquid = vec4f(0);
  var laplacian = vec3f(0);
  let part = part_of(i);
  var mobilities = part.xx;
  var fit: PlaneFit;
  var plain = vec3f(0);
  for (var row = 0u; row < ROWS; row++) {
    let range = range_near(place, row);
    for (var j = range.x; j < range.y; j++) {
      let other = image_of(positions[j].xyz, point);
      if (!are_near(point, other)) { continue; }
      let kernel = spline(point - other);
      let gradient = -params.slope_scale * kernel.y * (point - other);
      weight += kernel.x;
      liquid += vec4f(gradient, dot(gradient, gradient));
      var viscosity = params.viscosity;
      if (IS_MIXED) {
        mobilities = vec2f(min(mobilities.x, part_of(j).x), max(mobilities.y, part_of(j).x));
        viscosity += params.extra_viscosity * min(part.y, part_of(j).y);
      }
      laplacian += viscosity * kernel.y * (velocities[j].xyz - velocity);
      plain += kernel.y * (velocities[j].xyz - velocity);
      fit = with_neighbour(fit, (point - other) / params.radius, kernel.y, positions[j].w - positions[i].w);
    }
  }
  let fixed = fixed_share(point);
  var wall = fixed;
  liquid.w *= mobilities.y;
  for (var k = 0u; k < body_count(); k++) {
    let own = body_share(k, point);
    wall += own;
    liquid.w += LIGHTNESS_SHARE * bodies[k].lightness * dot(own.xyz, own.xyz);
  }
  densities[i] = params.density_scale * weight + wall.w;
  add_to_tally(i, densities[i] - 1.0);
  let gradient = liquid.xyz + wall.xyz;
  gradients[i] = vec4f(gradient, max(part.x * dot(gradient, gradient) + liquid.w, 0.01 * part.x / (params.spacing * params.spacing)));

  let is_between = mobilities.x < mobilities.y;
  mends[i] = select(misfit_of(fit), vec4f(DEAD), is_between);
  let calming = select(params.calming * depth_of(densities[i]), 0.0, is_between);
  let friction = select(wall_friction(length(velocity), part.z) * fixed.w * params.contact, 0.0, part.w > 0.0);
  drags[i] = vec4f(part.x * laplacian + calming * plain - friction * velocity, wall.w);
}

@compute @workgroup_size(WORKGROUP)
fn find_deepest(@builtin(global_invocation_id) thread: vec3u) {
  var sum = 0.0;
  for (var i = thread.x * WORKGROUP; i < min((thread.x + 1u) * WORKGROUP, params.slots); i += 4u) {
    sum += max(positions[i].w, 0.0);
  }
  if (sum > 0.0) { atomicMax(&status.deepest, bitcast<u32>(sum / 64.0)); }
}

// The step.

fn divergence_limit(i: u32) -> f32 { return (1.0 - KEPT_GAP * abs(drifts[i].w)) * max(SETTLED_DENSITY - SLOP - densities[i], 0.0) / params.dt; }

// The lowest impulse, and the limit of one below 0.
fn pull_of(i: u32, limit: f32) -> vec2f {
  let inside = abs(drifts[i].w);
  if (drifts[i].w < 0.0) { return vec2f(-params.most_pull * params.dt, min(inside * limit, limit)); }
  return vec2f(-params.most_pull * params.dt * inside, limit);
}

fn density_limit(i: u32) -> f32 { return max(SETTLED_DENSITY - densities[i], -0.1) / params.dt; }

@compute @workgroup_size(WORKGROUP)
fn apply_forces(@builtin(global_invocation_id) thread: vec3u) {
  let i = thread.x;
  if (!is_alive(i)) { return; }
  let point = positions[i].xyz;
  let velocity = velocities[i].xyz;
  let part = part_of(i);
  given[i] = vec4f(velocity + params.dt * (body_force(point, velocity) + drags[i].xyz), 1.0 - part.x);
  var limit = divergence_limit(i);
  if (params.resizing != 0u) { limit -= (solid_share(point).w - drags[i].w) / params.dt; }
  let driven = driven_at(point);
  if (driven.w != 0.0) { given[i] = vec4f(driven.xyz, 1.0 - part.x * (1.0 - DRIVEN_INERTIA)); }
  unknowns[i] = vec4f(max(mends[i].w * params.dt, pull_of(i, limit).x), 0, limit, 0);
}

@compute @workgroup_size(WORKGROUP)
fn rub_bodies(@builtin(global_invocation_id) thread: vec3u) {
  let i = thread.x;
  if (!is_alive(i)) { return; }
  let point = positions[i].xyz;
  let part = part_of(i);
  load_shells(i, point);
  for (var k = 0u; k < body_count() && part.w == 0.0; k++) {
    let share = body_share(k, point).w;
    if (share == 0.0) { continue; }
    let slip = velocities[i].xyz - velocity_at(k, point);
    let lost = min(params.dt * wall_friction(length(slip), part.z) * share * params.contact, 1.0);
    given[i] -= vec4f(lost * slip, 0);
    add_to_body(k, RECOILED, point, lost / part.x * slip, lost / part.x);
  }
}

fn impulses_of(unknown: vec4f) -> vec2f { return select(unknown.xy, unknown.yx, status.parity != 0u); }

// `best_scale`, in two passes: each workgroup's sums go to `loose_positions`, and are then added up.

var<workgroup> shares: array<vec2f, WORKGROUP>;

fn workgroup_sum(lane: u32, share: vec2f) -> vec2f {
  shares[lane] = share;
  for (var stride = WORKGROUP / 2; stride > 0u; stride /= 2u) {
    workgroupBarrier();
    if (lane < stride) { shares[lane] += shares[lane + stride]; }
  }
  workgroupBarrier();
  return shares[0];
}

@compute @workgroup_size(WORKGROUP)
fn sum_for_scale(@builtin(global_invocation_id) thread: vec3u) {
  let i = thread.x;
  var share = vec2f(0);
  if (is_alive(i)) {
    let change = pushed[i].xyz - given[i].xyz;
    let impulse = impulses_of(unknowns[i]).x;
    let limit = select(unknowns[i].z, pull_of(i, unknowns[i].z).y, impulse < 0.0);
    share = vec2f(impulse * (unknowns[i].w - limit), dot(change, change) / (1.0 - given[i].w));
  }
  let sum = workgroup_sum(i % WORKGROUP, share);
  if (i % WORKGROUP == 0u) { loose_positions[i / WORKGROUP] = vec4f(sum, 0, 0); }
}

@compute @workgroup_size(WORKGROUP)
fn find_scale(@builtin(global_invocation_id) thread: vec3u) {
  var share = vec2f(0);
  for (var group = thread.x; group * WORKGROUP < params.slots; group += WORKGROUP) { share += loose_positions[group].xy; }
  for (var k = thread.x; k < body_count(); k += WORKGROUP) {
    let impulse = pressure_on(k);
    let change = given_way(k, impulse);
    share.y += dot(impulse.along, change.along) + dot(impulse.about, change.about);
  }
  let sum = workgroup_sum(thread.x, share);
  let most = MOST_SCALING * sum.y;
  if (thread.x == 0u) { status.scale = 1.0 + clamp(sum.x, -most, most) / max(sum.y, 1e-30); }
}

// Between the two solves.
@compute @workgroup_size(WORKGROUP)
fn keep_pressure(@builtin(global_invocation_id) thread: vec3u) {
  let i = thread.x;
  if (status.missed != 0u || !is_alive(i)) { return; }
  let pressure = status.scale * impulses_of(unknowns[i]).x / params.dt;
  pushed[i] = vec4f(pushed[i].xyz + (status.scale - 1.0) * (pushed[i].xyz - given[i].xyz), 1.0 - part_of(i).x);
  keep_warm_start(i, mix(mends[i].w, pressure, WARM_START_FOLLOWING));
  velocities[i] = vec4f(pushed[i].xyz, mix(velocities[i].w, pressure, params.pressure_following));
}

@compute @workgroup_size(WORKGROUP)
fn switch_limits(@builtin(global_invocation_id) thread: vec3u) {
  let i = thread.x;
  if (status.missed != 0u || !is_alive(i)) { return; }
  unknowns[i] = vec4f(0, 0, unknowns[i].z + density_limit(i) - divergence_limit(i), unknowns[i].w);
}

// These two go round a divergence solve that only weighs the liquid.

@compute @workgroup_size(WORKGROUP)
fn apply_weight(@builtin(global_invocation_id) thread: vec3u) {
  let i = thread.x;
  if (!is_alive(i)) { return; }
  given[i] = vec4f(params.dt * body_force(positions[i].xyz, vec3f(0)), 1.0 - part_of(i).x);
  unknowns[i] = vec4f(positions[i].w * params.dt, 0, 0, 0);
}

@compute @workgroup_size(WORKGROUP)
fn keep_weight(@builtin(global_invocation_id) thread: vec3u) {
  if (!is_alive(thread.x)) { return; }
  let pressure = impulses_of(unknowns[thread.x]).x / params.dt;
  keep_warm_start(thread.x, pressure);
  velocities[thread.x].w = pressure;
}

// Before a density solve alone.
@compute @workgroup_size(WORKGROUP)
fn stand_still(@builtin(global_invocation_id) thread: vec3u) {
  if (!is_alive(thread.x)) { return; }
  pushed[thread.x] = vec4f(0, 0, 0, 1.0 - part_of(thread.x).x);
  unknowns[thread.x] = vec4f(0, 0, density_limit(thread.x), 0);
  drifts[thread.x] = vec4f(0);
}

@compute @workgroup_size(WORKGROUP)
fn move_particles(@builtin(global_invocation_id) thread: vec3u) {
  let i = thread.x;
  if (status.missed != 0u || !is_alive(i)) { return; }
  let origin = positions[i].xyz;
  let velocity = velocities[i].xyz;
  let path = params.dt * (given[i].xyz + drifts[i].xyz);
  note_speed(dot(velocity, velocity));
  let longest = 0.3 * params.spacing + params.dt * length(velocity);
  let motion = travel(origin, origin + path * (longest / max(length(path), longest)), velocity, 0.0);
  deal_blow(1.0 / part_of(i).x);
  positions[i] = vec4f(motion.point, positions[i].w);
  velocities[i] = vec4f(motion.velocity, velocities[i].w);
}

// The solve. More iterations are recorded than are likely to be needed; once `decide` has said
// that it is done, the rest return at once.

fn begin_solve(which: u32) {
  status.solve = which;
  status.done = status.missed;
  status.parity = 0u;
  status.degree = 0.0;
  status.spectrum = USUAL_SPECTRUM;
  status.least_error = 1e30;
}

@compute @workgroup_size(1)
fn begin_divergence() { begin_solve(0u); }

@compute @workgroup_size(1)
fn begin_density() { begin_solve(1u); }

@compute @workgroup_size(WORKGROUP)
fn push(@builtin(global_invocation_id) thread: vec3u) {
  let i = thread.x;
  if (status.done != 0u || !is_alive(i)) { return; }
  let point = positions[i].xyz;
  let place = place_of(point);
  let pick = vec2f(vec2u(status.parity) == vec2u(0, 1));
  var sum = dot(unknowns[i].xy, pick) * gradients[i].xyz;
  for (var row = 0u; row < ROWS; row++) {
    let range = range_near(place, row);
    for (var j = range.x; j < range.y; j++) {
      let other = image_of(positions[j].xyz, point);
      if (are_near(point, other)) { sum += dot(unknowns[j].xy, pick) * spline_gradient(point - other); }
    }
  }
  pushed[i] = vec4f(given[i].xyz - (1.0 - given[i].w) * sum, 0);
  if (status.solve != 0u) { return; }
  for (var k = 0u; k < params.bodies_move * body_count(); k++) {
    let impulse = dot(unknowns[i].xy, pick) * body_share(k, point).xyz;
    if (any(impulse != vec3f(0))) { add_to_body(k, PRESSED, point, impulse, 0.0); }
  }
}

fn improve(i: u32, rate: f32) {
  let impulses = impulses_of(unknowns[i]);
  let diagonal = gradients[i].w;
  let pull = pull_of(i, unknowns[i].z);
  let lowest = select(0.0, pull.x, status.solve == 0u);
  let excess = max(rate - unknowns[i].z, min(-impulses.x * diagonal, rate - pull.y));
  add_to_tally(i, abs(max(excess, (lowest - impulses.x) * diagonal)) * params.dt);
  let k = status.degree;
  let change = ((8.0 * k + 4.0) / status.spectrum * excess / diagonal +
                max(2.0 * k - 1.0, 0.0) * (impulses.x - impulses.y)) / (2.0 * k + 3.0);
  let next = clamp(impulses.x + change, lowest, RUNAWAY * params.spacing);
  unknowns[i] = vec4f(impulses_of(vec4f(impulses.x, next, 0, 0)), unknowns[i].z, rate);
}

@compute @workgroup_size(WORKGROUP)
fn measure_and_improve(@builtin(global_invocation_id) thread: vec3u) {
  let i = thread.x;
  if (status.done != 0u || !is_alive(i)) { return; }
  let point = positions[i].xyz;
  let place = place_of(point);
  var rate = dot(pushed[i].xyz, gradients[i].xyz);
  for (var row = 0u; row < ROWS; row++) {
    let range = range_near(place, row);
    for (var j = range.x; j < range.y; j++) {
      let other = image_of(positions[j].xyz, point);
      if (are_near(point, other)) { rate -= dot(pushed[j].xyz, spline_gradient(point - other)); }
    }
  }
  // coupling.hpp
  for (var k = 0u; k < params.bodies_move * body_count(); k++) {
    let own = body_share(k, point);
    if (own.w == 0.0) { continue; }
    let change = given_way(k, pressure_on(k));
    let gained = select(status.scale, 1.0, status.solve == 0u) * (change.along + cross(change.about, point - bodies[k].pivot));
    rate -= dot(velocity_at(k, point) + gained, own.xyz);
  }
  improve(i, rate);
}

@compute @workgroup_size(WORKGROUP)
fn improve_from_known_rate(@builtin(global_invocation_id) thread: vec3u) {
  if (is_alive(thread.x)) { improve(thread.x, unknowns[thread.x].w); }
}

// Of the next guess, as `find_deepest`.
@compute @workgroup_size(WORKGROUP)
fn find_strongest(@builtin(global_invocation_id) thread: vec3u) {
  if (status.done != 0u) { return; }
  var sum = 0.0;
  for (var i = thread.x * WORKGROUP; i < min((thread.x + 1u) * WORKGROUP, params.count); i += 4u) {
    sum += impulses_of(unknowns[i]).y;
  }
  if (sum > 0.0) { atomicMax(&status.strongest, bitcast<u32>(sum / 64.0)); }
}

@compute @workgroup_size(1)
fn decide() {
  if (status.done != 0u) { return; }
  let which = status.solve;
  let error = take_tally() / f32(max(params.count, 1u));
  let iteration = status.iterations[which];
  status.error[which] = error;
  let met = error <= params.goal[which];
  let too_strong = bitcast<f32>(atomicExchange(&status.strongest, 0u)) * params.dt > params.trust;
  if (((met || too_strong) && iteration >= params.least_iterations[which]) ||
      iteration == params.most_iterations[which]) {
    status.done = 1u;
    status.missed = u32(which == 0u && !met);
    return;
  }
  for (var k = 0u; which == 0u && k < body_count(); k++) {
    for (var word = 0u; word < 6u; word++) { atomicStore(&tally[TALLIES + BODY_WORDS * k + PRESSED + word], 0u); }
  }
  if (error > 2.0 * status.least_error && status.degree > 1.0) {
    status.spectrum *= 1.5;
    status.degree = -1.0;
    status.least_error = error;
  }
  status.least_error = min(status.least_error, error);
  status.degree += 1.0;
  status.parity ^= 1u;
  status.iterations[which] = iteration + 1u;
}
