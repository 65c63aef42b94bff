// Grains: a heap as a surface, loose ones as specks, and those that water carries as a cloud. It
// follows splats.wgsl. A particle stands for thousands of grains, so each carries a pattern of them.

@group(0) @binding(8) var ground: texture_2d<f32>;

// From 0 for a particle that flies or swims alone, to 1 for one in a heap.
fn heaped(i: u32) -> f32 { return smoothstep(0.3, 0.7, densities[i]); }

fn soaked(i: u32) -> f32 { return saturate(positions[i].w - 1.0); }

fn scrambled(seed: u32) -> vec3f {
  var bits = seed * 0x9e3779b9u;
  bits = (bits ^ (bits >> 16u)) * 0x7feb352du;
  bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
  return vec3f((vec3u(bits ^ (bits >> 16u)) >> vec3u(0, 10, 20)) & vec3u(1023u)) / 1023.0;
}

// With its colour, which is darker and deeper where it is wet, its grain size, and its seed.
fn grain_splat(index: u32, spacings: f32, is_shown: bool) -> Splat {
  let i = index / 6u;
  if (!is_grain(i) || !is_shown) { return NO_SPLAT; }
  var splat = splat_of(index, spacings, f32(seed_in(positions[i].w)));
  let own = view.dyes[substance_in(positions[i].w)];
  let wet = 0.7 * saturate(positions[i].w) + 0.3 * soaked(i);
  splat.dye = vec4f(pow(own.rgb, vec3f(1.0 + 0.4 * wet)) * (1.0 - 0.36 * wet), own.w);
  return splat;
}

@vertex
fn ground_vertex(@builtin(vertex_index) index: u32) -> Splat {
  let share = heaped(index / 6u);
  return grain_splat(index, 0.45 + 0.5 * share, share > 0.25);
}

@vertex
fn albedo_vertex(@builtin(vertex_index) index: u32) -> Splat {
  var splat = grain_splat(index, 1.25, heaped(index / 6u) > 0.25);
  let pixel = vec2i(splat.ball.xy / max(splat.ball.z, NEAR) * vec2f(1, -1) * view.focal + view.size / 2.0);
  // Most are buried. One that is behind an edge may still show beside it.
  let reach = i32(splat.ball.w * view.focal / max(splat.ball.z, NEAR));
  var furthest = 0.0;
  for (var k = 0; k < 4; k++) {
    let depth = textureLoad(ground, clamp(pixel + reach * (vec2i(k & 1, k >> 1u) * 2 - 1), vec2i(0), vec2i(view.size) - 1), 0).r;
    furthest = max(furthest, select(depth, 1e9, depth == 0.0));
  }
  if (splat.ball.z > furthest + 3.0 * view.spacing) { splat.clip = NOWHERE; }
  return splat;
}

// The colour times a weight, and that weight. The nearest particle has nearly all of it.
@fragment
fn albedo_fragment(splat: Splat) -> @location(0) vec4f {
  let depth = textureLoad(ground, vec2i(splat.clip.xy), 0).r;
  if (depth == 0.0 || half_chord_squared(splat) < 0.0) { discard; }
  let offset = (view.camera * (through_pixel(splat.clip.xy) * depth - splat.ball.xyz)) * view.tank;
  let weight = (100.0 * exp(-5.0 * length(offset) / view.spacing) + 2e-4) * half_chord_squared(splat) / (splat.ball.w * splat.ball.w);
  let size = clamp(splat.dye.w, 1.1 * depth / view.focal, 0.7 * view.spacing);
  let seed = u32(splat.value);
  let speckle = dot(vec2f(speckle_at(offset / size, seed), speckle_at(offset / (2.7 * size), seed + 1u)), vec2f(0.42, 0.2));
  // Pale grains vary less.
  let contrast = 1.1 - min(splat.dye.r, splat.dye.b);
  return weight * vec4f(splat.dye.rgb * (1.0 + contrast * (speckle + 0.07 * (scrambled(seed).x - 0.5))), 1);
}

fn speckle_at(place: vec3f, seed: u32) -> f32 {
  let cell = vec3u(place + 512.0);
  return scrambled(cell.x + 1021u * cell.y + 1042441u * cell.z + 77777u * seed).x - 0.5;
}

@vertex
fn loose_vertex(@builtin(vertex_index) index: u32) -> Splat { return grain_splat(index, 1.1, heaped(index / 6u) < 0.6); }

// The colour, and the depth.
@fragment
fn loose_fragment(splat: Splat) -> Hit {
  let place = (splat.on_quad - splat.ball.xyz).xy / splat.ball.w;
  let size = clamp(0.6 * splat.dye.w / splat.ball.w, 0.11, 0.4);
  for (var k = 0u; k < u32(1.6 / size); k++) {
    let dice = scrambled(16u * u32(splat.value) + k);
    let offset = (place - (1.0 - size) * 1.5 * (dice.xy - 0.5)) / size;
    if (dot(offset, offset) > 1.0) { continue; }
    let depth = splat.ball.z + (dice.z - 0.5) * splat.ball.w;
    return Hit(vec4f(splat.dye.rgb * (0.65 + 0.4 * dice.z + 0.25 * offset.y), depth), 1.0 - NEAR / depth);
  }
  discard;
  return Hit();
}

@vertex
fn silt_vertex(@builtin(vertex_index) index: u32) -> Splat {
  let i = index / 6u;
  let carried = max(1.0 - heaped(i), 0.5 * smoothstep(0.5, 2.0, length(velocities[i].xyz) / (view.foam_speed * sqrt(view.spacing))));
  let share = carried * smoothstep(0.2, 0.6, soaked(i));
  var splat = grain_splat(index, 2.6, share > 0.02);
  splat.value = share;
  splat.dye = view.dyes[substance_in(positions[i].w)];
  return splat;
}

// The colour times the thickness, and the thickness. It is drawn at half size.
@fragment
fn silt_fragment(splat: Splat) -> @location(0) vec4f {
  let rest = max(half_chord_squared(splat), 0.0) / (splat.ball.w * splat.ball.w);
  let bed = textureLoad(ground, min(vec2i(splat.clip.xy * 2.0), vec2i(view.size) - 1), 0).r;
  let shown = select(1.0 - smoothstep(0.0, 2.0, (splat.ball.z - bed) / view.spacing), 1.0, bed == 0.0);
  return vec4f(splat.dye.rgb, 1) * splat.value * shown * 1.5 * rest * thickness_at(rest, splat.ball.w) / view.spacing;
}

// As the sun sees them.
@vertex
fn sunward_vertex(@builtin(vertex_index) index: u32) -> Splat {
  let i = index / 6u;
  if (!is_grain(i) || is_dead(positions[i].w) || heaped(i) + 1.0 - soaked(i) < 0.3) { return NO_SPLAT; }
  let seen = seen_by_sun(on_stage(i));
  let corner = corner_of_quad(index);
  let spot = seen.xy + corner * mix(0.4, 0.85, heaped(i)) * view.spacing / sun_reach();
  return Splat(vec4f(spot, 1.0 - seen.z / (4.0 * sun_reach()), 1), vec3f(corner, 0), vec4f(0), seen.z, vec4f(0));
}

@fragment
fn sunward_fragment(splat: Splat) -> @location(0) vec4f {
  if (dot(splat.on_quad, splat.on_quad) > 1.0) { discard; }
  return vec4f(splat.value);
}
