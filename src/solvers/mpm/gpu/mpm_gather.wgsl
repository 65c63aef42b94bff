// gather-inl.hpp, stress-inl.hpp, and the end of a step in mpm.cpp.

struct Sample { value: vec4f, slopes: mat3x4f }

fn sample_nodes(stencil: Stencil, field: u32) -> Sample {
  var seen: Sample;
  for (var k = 0u; k < 27u; k++) {
    let way = way_of(k);
    let part = weight_of(stencil, way) * nodes[field_index(node_of(stencil, way), field)];
    let arm = 4.0 * (vec3f(way) - 1.0 - stencil.offset);
    seen.value += part;
    seen.slopes += mat3x4f(part * arm.x, part * arm.y, part * arm.z);
  }
  return seen;
}

fn velocity_slopes(seen: Sample) -> mat3x3f { return mat3x3f(seen.slopes[0].xyz, seen.slopes[1].xyz, seen.slopes[2].xyz); }
fn fourth_slope(seen: Sample) -> vec3f { return vec3f(seen.slopes[0].w, seen.slopes[1].w, seen.slopes[2].w); }
fn size_of(m: mat3x3f) -> f32 { return sqrt(0.5 * (dot(m[0], m[0]) + dot(m[1], m[1]) + dot(m[2], m[2]))); }
fn wetness_at(stencil: Stencil, way: vec3u) -> vec4f { return nodes[field_index(node_of(stencil, way), WETNESS)]; }

fn soaked_at(stencil: Stencil) -> f32 {
  if (!has_channel(WATER)) { return 0.0; }
  let way = select(vec3u(2), vec3u(0), stencil.offset < vec3f(0));
  let middle = wetness_at(stencil, vec3u(1)).x;
  let next = vec3f(wetness_at(stencil, vec3u(way.x, 1, 1)).x, wetness_at(stencil, vec3u(1, way.y, 1)).x, wetness_at(stencil, vec3u(1, 1, way.z)).x);
  return saturate(middle + dot(abs(stencil.offset), next - middle));
}

struct Grain { density: f32, packed: f32, moisture: f32, pressure: f32, stress: mat3x3f }

fn deformed(grain: Grain, seen: Sample, soaked: f32, rule: Rule) -> Grain {
  let strain = params.dt * per_metre(velocity_slopes(seen));
  let swelled = trace_of(strain);
  let shear = shear_of(strain);
  let sheared = 2.0 * size_of(shear);
  var rest = 1.0 + grain.packed;
  var density = grain.density * (1.0 - swelled);
  let likely = clamp(density, seen.value.w, seen.value.w + 0.8 * dot(abs(fourth_slope(seen)), vec3f(1)));
  density = clamp(mix(density, likely, min(sheared, 0.1)), 0.05, MOST_SQUEEZE * rest);

  let hardness = rest * rest * rest * rest;
  if (rule.crush > 0.0) { rest = min(max(density / (1.0 + rule.crush / tuning.bulk * hardness), rest), rule.most_packing); }
  let bridges = min(4.0 * grain.moisture, 1.0) * saturate(4.0 * (0.85 - soaked));
  let stick = rule.cohesion * hardness + rule.damp_cohesion * bridges;
  let tension = min(stick / max(rule.friction, 0.5), 0.2 * tuning.bulk);
  let elastic = tuning.bulk * (density / rest - 1.0);
  if (elastic <= -tension) { return Grain(density, rest - 1.0, grain.moisture, 0.0, mat3x3f()); }
  let pressure = max(elastic - tuning.bulk_viscosity / params.dt * swelled, -tension);

  let spin = 0.5 * (strain - transpose(strain));
  let trial = grain.stress + 2.0 * tuning.shear * shear + spin * grain.stress - grain.stress * spin;
  let size = max(size_of(trial), 1e-15);
  let limit = (1.0 + LOCKING * max(1.0 - sheared / (params.dt * tuning.loosening), 0.0)) * max(rule.friction * pressure + stick, 0.0);
  let borne = max(pressure, 0.0);
  let flow = max(size - limit, 0.0) * rule.inertia / (tuning.shear * params.dt);
  let faster = 0.2 * borne * flow / (flow + 0.28 * sqrt(borne) + 1e-10);
  return Grain(density, rest - 1.0, grain.moisture, pressure, min((limit + faster) / size, 1.0) * trial);
}

// In cells.
fn own_offset(id: u32) -> vec3f {
  var mixed = id * 0x9e3779b9u;
  mixed = (mixed ^ (mixed >> 15u)) * 0x85ebca6bu;
  return vec3f(bitcast<vec3i>(vec3u(mixed) << vec3u(0, 8, 16))) * 0x1p-33f;
}

@compute @workgroup_size(WORKGROUP)
fn gather_nodes(@builtin(global_invocation_id) thread: vec3u) {
  let i = thread.x;
  if (!is_alive(i)) { return; }
  let rule = rule_of(i);
  let origin = positions[i];
  let stencil = stencil_of(origin.xyz);
  look_up_bricks(stencil);
  var seen: Sample;
  if (!rule.is_fixed) { seen = sample_nodes(stencil, select(WATER, GRAINS, rule.is_grain)); }
  var velocity = clamp(seen.value.xyz, vec3f(-RUNAWAY), vec3f(RUNAWAY));
  var slopes = velocity_slopes(seen);
  var point = origin.xyz;
  var fourths = vec3f(0);
  var pressure = 0.0;
  var shown = 0.0;
  var rests = length(velocity) < select(0.5, 1.0, rule.is_grain) * tuning.stillness;
  if (rule.is_grain) {
    let soaked = soaked_at(stencil);
    let moisture = max(matter[4u * i].w, clamp(4.0 * (soaked - 0.1), rule.moisture, 1.0));
    var grain = Grain(densities[i], clamp(matter[4u * i + 1u].w, 0.0, 9.0), moisture, 0.0, deviator_of(i));
    if (!rule.is_fixed) { grain = deformed(grain, seen, soaked, rule); }
    fourths = vec3f(moisture, grain.packed, grain.stress[0].x);
    matter[4u * i + 3u] = vec4f(grain.stress[1].y, grain.stress[0].y, grain.stress[1].z, grain.stress[2].x);
    densities[i] = grain.density;
    if (grain.density > 0.97 * MOST_SQUEEZE * (1.0 + grain.packed)) { atomicAdd(&peaks.crushed, 1u); }
    pressure = grain.pressure * rule.to_pressure;
    shown = moisture + soaked;
    rests = rests && (seen.value.w > SETTLED || soaked == 0.0);
  } else {
    let wet = wetness_at(stencil, vec3u(1));
    rests = rests && wet.y < SETTLED;
    if (!rests) { point -= min(length(velocity) * tuning.shifting, 1.0) * fourth_slope(seen) * tuning.cell; }
    densities[i] = mix(densities[i], min(0.3 + 1.1 * wet.x, 1.0), 0.05);
    pressure = max(wet.z + dot(tuning.cell_fall, stencil.offset), 0.0) * tuning.water_to_pressure;
    shown = mix(origin.w, wet.y, 0.05);
    slopes = min(0.9 + 0.5 * wet.x, 1.0) * slopes;
  }
  for (var k = 0u; k < 3u; k++) { matter[4u * i + k] = vec4f(slopes[k], fourths[k]); }

  let squared = dot(velocity, velocity);
  if (bitcast<u32>(squared) > atomicLoad(&peaks.speed_squared)) { atomicMax(&peaks.speed_squared, bitcast<u32>(squared)); }
  if (!rests) { point += params.dt * (velocity + slopes * own_offset(ids[i])); }
  point = clamp(point, 0.01 * tuning.cell, params.tank - 0.01 * tuning.cell);
  if (LAYERS > 1u && !rule.is_fixed && nodes[field_index(node_of(stencil, vec3u(1)) & ~64u, PLANE)].w < 2.0) {
    let motion = travel(origin.xyz, point, velocity, 0.0);
    point = motion.point;
    velocity = motion.velocity;
  }
  positions[i] = vec4f(point, with_seed(with_substance(shown, substance_in(origin.w)), ids[i]));
  velocities[i] = vec4f(velocity, pressure);
}

// As `Pointer::Work`.
const DIG = 1u;
const SMOOTH = 2u;
const WET = 3u;

@compute @workgroup_size(WORKGROUP)
fn open_and_work(@builtin(global_invocation_id) thread: vec3u) {
  let i = thread.x;
  if (!is_alive(i) || rule_of(i).is_fixed) { return; }
  let work = select(0u, tuning.work, rule_of(i).is_grain && distance(positions[i].xyz, params.hand) < params.hand_reach);
  if (work == WET) { matter[4u * i].w = 1.0; }
  if (work == SMOOTH) {
    matter[4u * i + 2u].w *= SMOOTHED;
    matter[4u * i + 3u] *= SMOOTHED;
  }
  if (work == DIG) { take_away(i); } else { drain_or_drive(i); }
}

@compute @workgroup_size(WORKGROUP)
fn clear_newcomers(@builtin(global_invocation_id) thread: vec3u) {
  for (var k = 0u; k < 4u && thread.x < params.newcomer_count; k++) { matter[4u * (params.count + thread.x) + k] = vec4f(0); }
}
