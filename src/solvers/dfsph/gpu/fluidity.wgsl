// fluidity.hpp and shells.hpp

// What is added to the pressure's force, and the smoothed warm start.
@group(0) @binding(26) var<storage, read_write> mends: array<vec4f>;
// With how far inside the particle is. That is negative for one that is thick and touches no solid.
@group(0) @binding(27) var<storage, read_write> drifts: array<vec4f>;

// Offsets are in smoothing radii. As on the CPU, the fourth numbers are the sums of the weights, and of the values.
struct PlaneFit { offsets: vec4f, square: mat3x3f, moment: vec4f }

fn with_neighbour(fit: PlaneFit, offset: vec3f, weight: f32, value: f32) -> PlaneFit {
  let weighted = weight * vec4f(offset, 1);
  return PlaneFit(fit.offsets + weighted, fit.square + outer(weighted.xyz, offset), fit.moment + value * weighted);
}

fn outer(a: vec3f, b: vec3f) -> mat3x3f { return mat3x3f(a * b.x, a * b.y, a * b.z); }

// The sum less the plane's slope, and the plane's height.
fn misfit_of(fit: PlaneFit) -> vec4f {
  let per_weight = 1.0 / (fit.offsets.w + FIT_OWN_WEIGHT);
  let mean = per_weight * fit.offsets.xyz;
  let m = fit.square - outer(fit.offsets.xyz, mean) + FIT_FIRMNESS * mat3x3f(1, 0, 0, 0, 1, 0, 0, 0, 1);
  let cofactors = mat3x3f(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
  let slope = cofactors * (fit.moment.xyz - fit.moment.w * mean) / dot(m[0], cofactors[0]);
  return vec4f(slope / params.radius - params.slope_scale * params.radius * fit.moment.xyz, per_weight * fit.moment.w - dot(slope, mean));
}

fn depth_of(density: f32) -> f32 { return params.fluidity * smoothstep(SURFACE_DENSITY, INNER_DENSITY, density); }

fn order_of(disorder: vec3f, wall: f32) -> f32 {
  return (1.0 - smoothstep(CORNER_START, CORNER_END, wall)) *
         (1.0 - smoothstep(MOST_DISORDER, 2.0 * MOST_DISORDER, length(disorder) * params.spacing));
}

// `survey` has no binding left for this. It leaves the misfit in `mends`, or DEAD between two liquids.
@compute @workgroup_size(WORKGROUP)
fn mend(@builtin(global_invocation_id) thread: vec3u) {
  let i = thread.x;
  if (!is_alive(i)) { return; }
  let is_between = is_dead(mends[i].w);
  let misfit = select(mends[i], vec4f(0), is_between);
  let disorder = 2.0 * gradients[i].xyz - solid_share(positions[i].xyz).xyz;
  let openness = smoothstep(NARROW_PASSAGE, OPEN_PASSAGE, passage(positions[i].xyz, OPEN_PASSAGE * params.spacing) / params.spacing);
  let warm = positions[i].w;
  let whole = warm * disorder + misfit.xyz;
  let trust = 1.0 - smoothstep(params.trusted, 2.0 * params.trusted, length(whole));
  let inside = select(openness * trust * depth_of(densities[i]) * order_of(disorder, drags[i].w), 0.0, is_between);
  let motion = min(length(velocities[i].xyz) / params.resting, 1.0);
  let force = mix(RESTING_SHARE, REPLACED_SHARE, motion) * inside * whole;
  mends[i] = vec4f(force, warm + PRESSURE_SMOOTHING * inside * misfit.w);
  drifts[i] = vec4f(-DRIFT_RATE * motion * inside * sqrt(abs(warm + misfit.w)) * params.spacing * disorder,
                    select(inside, -max(inside, 1e-20), part_of(i).w > 0.0 && drags[i].w == 0.0));
  drags[i] += vec4f(part_of(i).x * force, 0);
}

fn shell_of(k: u32, point: vec3f) -> f32 {
  return 1.0 - smoothstep(SHELL_START, SHELL_END, body_distance(k, point, SHELL_END * params.spacing) / params.spacing);
}

fn load_shells(i: u32, point: vec3f) {
  var total = 0.0;
  for (var k = 0u; k < body_count(); k++) { total += shell_of(k, point); }
  if (total == 0.0) { return; }
  for (var k = 0u; k < body_count(); k++) {
    let weight = shell_of(k, point) / max(total, 1.0);
    if (weight > 0.0) { add_to_body(k, RECOILED, point, -weight * params.dt * mends[i].xyz, 0.0); }
  }
}
