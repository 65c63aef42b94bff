// Particles as quads that face the eye, each traced as a sphere. One plain draw indexes them by
// vertex: software GPUs are very slow at instances.

@group(0) @binding(2) var<storage, read> positions: array<vec4f>;
@group(0) @binding(3) var<storage, read> velocities: array<vec4f>;
@group(0) @binding(4) var<storage, read> densities: array<f32>;
@group(0) @binding(5) var surface: texture_2d<f32>;
@group(0) @binding(6) var<storage, read> specks: array<Speck>;
@group(0) @binding(7) var thickness: texture_2d<f32>;

struct Splat {
  @builtin(position) clip: vec4f,
  @location(0) on_quad: vec3f,
  @location(1) @interpolate(flat) ball: vec4f,
  @location(2) @interpolate(flat) value: f32,
  @location(3) @interpolate(flat) dye: vec4f,
}

const NOWHERE = vec4f(0, 0, -1, 1);
const NO_SPLAT = Splat(NOWHERE, vec3f(0), vec4f(0), 0.0, vec4f(0));

fn is_grain(i: u32) -> bool { return ((view.grains >> substance_in(positions[i].w)) & 1u) != 0u; }

// 1 for open water, and 0 for grains and for what is in their pores.
fn openness(i: u32) -> f32 {
  if (view.grains == 0u) { return 1.0; }
  return select(1.0 - smoothstep(0.62, 0.9, positions[i].w), 0.0, is_grain(i));
}

fn on_stage(i: u32) -> vec3f {
  let in_tank = (positions[i].xyz - view.ago * velocities[i].xyz) * view.metre - view.tank_half;
  return view.tank_centre + view.tank * clamp(in_tank, -view.tank_half, view.tank_half);
}

fn splat_of(index: u32, spacings: f32, value: f32) -> Splat {
  let centre = to_camera(on_stage(index / 6u));
  let radius = spacings * view.spacing;
  if (radius == 0.0 || is_dead(positions[index / 6u].w) || centre.z < NEAR + 2.0 * radius) { return NO_SPLAT; }
  let across = normalize(vec3f(centre.z, 0, -centre.x));
  let corner = corner_of_quad(index) * radius * inverseSqrt(1.0 - radius * radius / dot(centre, centre));
  let point = centre + corner.x * across + corner.y * cross(normalize(centre), across);
  let dye = view.dyes[view.has_dyes * substance_in(positions[index / 6u].w)];
  return Splat(to_clip(point), point, vec4f(centre, radius), value, dye);
}

// Half of the chord that the ray cuts from the ball, squared. Negative if it misses.
fn half_chord_squared(splat: Splat) -> f32 {
  let miss = cross(normalize(splat.on_quad), splat.ball.xyz);
  return splat.ball.w * splat.ball.w - dot(miss, miss);
}

fn first_hit(splat: Splat) -> vec3f {
  let ray = normalize(splat.on_quad);
  return ray * (dot(ray, splat.ball.xyz) - sqrt(max(half_chord_squared(splat), 0.0)));
}

struct Hit { @location(0) value: vec4f, @builtin(frag_depth) depth: f32 }

@vertex
fn sphere_vertex(@builtin(vertex_index) index: u32) -> Splat {
  let i = index / 6u;
  var value = length(velocities[i].xyz);
  if (view.quantity == 2u) { value = velocities[i].w; }
  if (view.quantity == 3u) { value = densities[i]; }
  return splat_of(index, 0.52, saturate((value - view.low) / (view.high - view.low)));
}

// The lit colour, and the depth.
@fragment
fn sphere_fragment(splat: Splat) -> Hit {
  if (half_chord_squared(splat) < 0.0) { discard; }
  let point = first_hit(splat);
  let normal = view.camera * (point - splat.ball.xyz) / splat.ball.w;
  let toward_eye = view.camera * -normalize(point);
  let stop = min(u32(splat.value * 5.0), 4u);
  let colour = pow(mix(view.ramp[stop], view.ramp[stop + 1u], splat.value * 5.0 - f32(stop)).rgb, vec3f(2.2));
  let light = 0.22 + 0.45 * saturate(dot(normal, toward_eye)) + 0.55 * saturate(dot(normal, SUN));
  let gleam = 0.25 * pow(saturate(dot(normal, normalize(SUN + toward_eye))), 40.0);
  return Hit(vec4f(colour * light + gleam, point.z), 1.0 - NEAR / point.z);
}

// In the body of the liquid balls overlap into a surface; alone, they are drops.
fn water_radius(i: u32) -> f32 { return openness(i) * mix(0.28, 0.92, smoothstep(0.4, 0.9, densities[i])); }

@vertex
fn surface_vertex(@builtin(vertex_index) index: u32) -> Splat { return splat_of(index, water_radius(index / 6u), 0.0); }

// Balls are cut off at the tank, so that water lies flat against it.
@fragment
fn surface_fragment(splat: Splat) -> Hit {
  let ray = normalize(splat.on_quad);
  let tank = through_tank(ray);
  let enters = max(length(first_hit(splat)), tank.enters);
  if (half_chord_squared(splat) < 0.0 || enters > tank.leaves) { discard; }
  let depth = enters * ray.z;
  return Hit(vec4f(depth), 1.0 - NEAR / depth);
}

// Water that is both fast and broken up is milky.
@vertex
fn thickness_vertex(@builtin(vertex_index) index: u32) -> Splat {
  let i = index / 6u;
  let foam = smoothstep(0.3, 1.0, length(velocities[i].xyz) / view.foam_speed) * (1.0 - smoothstep(0.45, 0.82, densities[i]));
  return splat_of(index, 1.1 * f32(openness(i) > 0.3), foam);
}

// Over a disc of radius r, this weight sums to the volume of a particle.
fn thickness_at(rest: f32, radius: f32) -> f32 {
  let ratio = view.spacing / radius;
  return 0.6366 * view.spacing * ratio * ratio * rest;
}

fn front_of(splat: Splat) -> f32 { return textureLoad(surface, min(vec2i(splat.clip.xy * 2.0), vec2i(view.size) - 1), 0).r; }

// A particle's say in the colour, which is most near the surface that the eye sees.
fn say_of(splat: Splat, rest: f32) -> f32 {
  let front = front_of(splat);
  return rest * (0.02 + exp(-select(max(splat.ball.z - front, 0.0), 0.0, front == 0.0) / (1.5 * view.spacing)));
}

// The thickness; the foam that is near the surface that the eye sees; and the say of all particles,
// and of those that have a colour. It is drawn at half size.
@fragment
fn thickness_fragment(splat: Splat) -> @location(0) vec4f {
  let rest = max(half_chord_squared(splat), 0.0) / (splat.ball.w * splat.ball.w);
  let front = front_of(splat);
  let shown = f32(front == 0.0 || splat.ball.z < front + 5.0 * view.spacing);
  let say = say_of(splat, rest);
  return vec4f(thickness_at(rest, splat.ball.w), splat.value * rest * rest * shown, say, say * f32(splat.dye.w >= 0.0));
}

@fragment
fn dye_fragment(splat: Splat) -> @location(0) vec4f {
  return max(splat.dye, vec4f(0)) * say_of(splat, max(half_chord_squared(splat), 0.0) / (splat.ball.w * splat.ball.w));
}

// A speck is one triangle around a disc, which is at least a pixel wide and then fainter.
@vertex
fn speck_vertex(@builtin(vertex_index) index: u32) -> Splat {
  let speck = specks[index / 3u];
  let centre = to_camera(view.tank_centre + view.tank * (speck.place * view.metre - view.tank_half));
  if (speck.life <= 0.0 || centre.z < 4.0 * NEAR) { return NO_SPLAT; }
  let own = view.spacing * (0.05 + 0.1 * pow(fract(0.618034 * f32(index / 3u % 4096u)), 2.0)) * select(1.0, 1.35, speck.wetness > SPRAY_UNDER);
  let radius = max(own, centre.z / view.focal);
  let corner = vec2f(f32(index % 3u) * 1.732 - 1.732, select(-1.0, 2.0, index % 3u == 1u));
  let faint = own * own / (radius * radius) * smoothstep(0.0, 0.25, speck.life);
  return Splat(to_clip(centre + vec3f(radius * corner, 0)), vec3f(corner, 0), vec4f(centre, radius), faint, vec4f(0));
}

// What covers the water, and that times its depth; and what shows through it.
@fragment
fn speck_fragment(splat: Splat) -> @location(0) vec4f {
  let cover = 2.0 * splat.value * max(1.0 - dot(splat.on_quad, splat.on_quad), 0.0);
  let front = textureLoad(surface, vec2i(splat.clip.xy), 0).r;
  // A drop in front hides little.
  let water = textureLoad(thickness, vec2i(splat.clip.xy / 2.0), 0).r;
  let under = select(max(min(splat.ball.z - front, water) - 1.2 * view.spacing, 0.0), 0.0, front == 0.0);
  let shown = exp(-under / view.spacing);
  return cover * vec4f(shown, shown * splat.ball.z, (1.0 - shown) * exp(-5.0 * under), 0);
}

// The thickness that the sun shines through, laid on the floor.
@vertex
fn shadow_vertex(@builtin(vertex_index) index: u32) -> Splat {
  let point = on_stage(index / 6u);
  let radius = max(1.3 * view.spacing, 0.012);
  let corner = corner_of_quad(index);
  let spot = (point - SUN * (point.y - view.floor_height) / SUN.y - view.tank_centre).xz + corner * radius;
  let clip = select(vec4f(spot * vec2f(1, -1) / SHADOW_REACH, 0, 1), NOWHERE, is_dead(positions[index / 6u].w) || openness(index / 6u) < 0.3);
  return Splat(clip, vec3f(corner, 0), vec4f(radius), 0.0, vec4f(0));
}

@fragment
fn shadow_fragment(splat: Splat) -> @location(0) vec4f {
  return vec4f(thickness_at(max(1.0 - dot(splat.on_quad, splat.on_quad), 0.0), splat.ball.w), 0, 0, 0);
}
