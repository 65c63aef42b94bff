// The sky, the floor and the obstacles, traced along any ray. The water bends and mirrors rays, and
// asks again, so it can show what is not on the screen.

// On the stage's scale, from the tank's centre and along its axes.
@group(0) @binding(2) var<uniform> obstacles: array<Solid, MAX_SHAPES>;
@group(0) @binding(3) var shadow: texture_2d<f32>;
@group(0) @binding(12) var sunward: texture_2d<f32>;

const FAR = 1000.0;
const HAZE = vec3f(0.47, 0.58, 0.72);
// For each unit of the stage: red goes first.
const ABSORPTION = vec3f(6.0, 1.5, 0.7);

fn sky(ray: vec3f) -> vec3f {
  let height = saturate(ray.y);
  var colour = mix(HAZE, vec3f(0.12, 0.28, 0.62), 1.0 - exp(-3.0 * height));
  // Soft clouds, for the water to mirror.
  let at = ray.xz / (height + 0.25);
  let cloud = sin(1.7 * at.x + 1.3 * sin(1.1 * at.y + 2.0)) * sin(1.9 * at.y + 1.5 * sin(0.8 * at.x)) +
              0.35 * sin(4.3 * at.x + 2.0 * sin(3.1 * at.y));
  colour = mix(colour, vec3f(1.1), 0.6 * smoothstep(0.1, 1.2, cloud) * smoothstep(0.02, 0.3, height));
  return colour + vec3f(1.0, 0.92, 0.8) * 0.8 * pow(saturate(dot(ray, SUN)), 24.0);
}

// As `hit_solid`, for one field. The normal is taken across a cell, or each cell would be a facet.
fn hit_field(solid: Solid, start: vec3f, way: vec3f, reach: f32) -> vec4f {
  let entry = field_entry(solid, start, way, reach);
  if (entry < 0.0) { return vec4f(FAR); }
  let outside = field_place(solid, start + entry * way);
  var further = 0.0;
  for (var k = 0; k < 3; k++) { further += field_sample(solid, outside + further * way).w; }
  if (entry == 0.0 && further <= 0.0) { return vec4f(FAR); }
  var normal = vec3f(0);
  for (var k = 0u; k < 4u; k++) {
    let corner = vec3f((vec3u(9u, 10u, 12u) >> vec3u(k)) & vec3u(1u)) * 2.0 - 1.0;
    normal += field_sample(solid, outside + further * way + 0.4 * corner).xyz;
  }
  return vec4f(normal / max(length(normal), 1e-9), entry - solid.radius * further);
}

// The normal and the distance, for a solid that is not turned.
fn hit_solid(solid: Solid, offset: vec3f, way: vec3f, reach: f32) -> vec4f {
  if (solid.radius > 0.0) {
    let along = -dot(offset, way);
    let inside = solid.radius * solid.radius - dot(offset, offset) + along * along;
    let t = along - sqrt(max(inside, 0.0));
    return select(vec4f(FAR), vec4f((offset + t * way) / solid.radius, t), inside > 0.0 && t > 0.0);
  }
  if (HAS_FIELDS && solid.radius < 0.0) { return hit_field(solid, solid.centre + offset, way, reach); }
  let box = pass_through(offset, way, solid.half);
  return select(vec4f(FAR), vec4f(box.face, box.enters), box.enters > 0.0 && box.enters < box.leaves);
}

struct Hit { normal: vec3f, distance: f32, colour: vec3f }

// The first obstacle on a ray that is not of glass.
fn hit_obstacle(origin: vec3f, ray: vec3f) -> Hit { return first_hit(origin, ray, 0u); }

fn first_hit(origin: vec3f, ray: vec3f, is_glass: u32) -> Hit {
  let start = (origin - view.tank_centre) * view.tank;
  let way = ray * view.tank;
  var hit = Hit(vec3f(0, 1, 0), FAR, vec3f(0));
  for (var k = 0u; k < view.obstacle_count; k++) {
    let solid = obstacles[k];
    if (solid.is_glass != is_glass) { continue; }
    let found = hit_solid(solid, turned_back(solid.turn, start - solid.centre), turned_back(solid.turn, way), hit.distance);
    if (found.w < hit.distance) { hit = Hit(view.tank * turned(solid.turn, found.xyz), found.w, solid.colour); }
  }
  return hit;
}

fn shadow_at(uv: vec2f) -> f32 { return textureSampleLevel(shadow, bilinear, uv, 0.0).r; }

// The share of the sun that gets past the grains to a point.
fn past_grains(point: vec3f) -> f32 {
  let seen = seen_by_sun(point);
  if (view.grains == 0u || max(abs(seen.x), abs(seen.y)) >= 1.0) { return 1.0; }
  let side = vec2f(textureDimensions(sunward));
  var sum = 0.0;
  for (var k = 0.0; k < 12.0; k += 1.0) {
    let spot = seen.xy + vec2f(cos(2.4 * k), sin(2.4 * k)) * sqrt((k + 0.5) / 12.0) * 1.1 * view.spacing / sun_reach();
    let nearest = textureLoad(sunward, vec2i(clamp((spot * vec2f(0.5, -0.5) + 0.5) * side, vec2f(0), side - 1.0)), 0).r;
    sum += select(1.0 - smoothstep(0.5, 2.0, (nearest - seen.z) / view.spacing), 1.0, nearest == 0.0);
  }
  return sum / 12.0;
}

// What is left of the sun on the floor. Water that bulges is a lens, and gathers it.
fn sunlight(point: vec3f) -> vec3f {
  let uv = (point - view.tank_centre).xz / (2.0 * SHADOW_REACH) + 0.5;
  if (any(abs(uv - 0.5) > vec2f(0.49))) { return vec3f(1); }
  if (hit_obstacle(point, SUN).distance < FAR) { return vec3f(0.1); }
  let here = shadow_at(uv);
  let d = max(1.5 * view.spacing, 0.016) / (2.0 * SHADOW_REACH);
  let bulge = 4.0 * here - shadow_at(uv + vec2f(d, 0)) - shadow_at(uv - vec2f(d, 0)) -
              shadow_at(uv + vec2f(0, d)) - shadow_at(uv - vec2f(0, d));
  let focus = clamp(1.0 + 0.22 * bulge / d, 0.6, 2.0);
  if (view.shade.w >= 0.0) { return exp(here * (3.0 * log(max(view.shade.rgb, vec3f(0.004))) - 1.0 - 30.0 * view.shade.w)) * focus; }
  return exp(-here * (0.45 * ABSORPTION + 0.5)) * focus;
}

// `blur` is the width of a pixel on the floor.
fn floor_colour(point: vec3f, blur: f32) -> vec3f {
  let tiles = point.xz * 6.0;
  let width = blur * 6.0 + 1e-3;
  // A chequer, and the joints between its tiles, each averaged over the pixel.
  let waves = 2.0 * (abs(fract((tiles - 0.5 * width) / 2.0) - 0.5) - abs(fract((tiles + 0.5 * width) / 2.0) - 0.5)) / width;
  let edge = 0.5 - abs(fract(tiles) - 0.5);
  let joint = (1.0 - smoothstep(0.0, 0.015 + width, min(edge.x, edge.y))) * 0.03 / (0.03 + width);
  let albedo = vec3f(0.27, 0.28, 0.29) * (1.0 + 0.16 * waves.x * waves.y) * (1.0 - 0.4 * joint);
  return albedo * (vec3f(0.33, 0.39, 0.48) + vec3f(0.86, 0.79, 0.68) * sunlight(point) * mix(0.1, 1.0, past_grains(point)));
}

// Glass is laid over what the eye sees at that distance: a tint, and the sky in its nearest face.
fn behind_glass(colour: vec3f, ray: vec3f, reach: f32) -> vec3f {
  let hit = first_hit(view.eye, ray, 1u);
  if (hit.distance >= min(reach, FAR)) { return colour; }
  let slant = 1.0 - saturate(-dot(ray, hit.normal));
  let mirrored = reflect(ray, hit.normal);
  let glint = 2.0 * pow(saturate(dot(mirrored, SUN)), 80.0);
  let seen = colour * pow(hit.colour, vec3f(0.5 + 3.0 * slant));
  return mix(seen, 1.4 * sky(vec3f(mirrored.x, abs(mirrored.y), mirrored.z)), 0.07 + 0.75 * pow(slant, 2.5)) + glint;
}

// The colour, and the distance.
fn scenery(origin: vec3f, ray: vec3f) -> vec4f {
  let to_floor = select(FAR, (view.floor_height - origin.y) / ray.y, ray.y < -1e-4 && origin.y > view.floor_height);
  let hit = hit_obstacle(origin, ray);
  if (hit.distance < min(to_floor, FAR)) {
    let light = vec3f(0.42, 0.44, 0.50) * (0.85 + 0.3 * hit.normal.y + 0.15 * hit.normal.z) + vec3f(0.9, 0.82, 0.7) * saturate(dot(hit.normal, SUN)) * past_grains(origin + hit.distance * ray);
    let gleam = 0.2 * pow(saturate(dot(reflect(ray, hit.normal), SUN)), 20.0);
    return vec4f(hit.colour * light + gleam, hit.distance);
  }
  if (to_floor >= FAR) { return vec4f(sky(ray), FAR); }
  let point = origin + to_floor * ray;
  let blur = distance(point, view.eye) / (view.focal * sqrt(max(-ray.y, 0.01)));
  return vec4f(mix(floor_colour(point, blur), HAZE, 1.0 - exp(-0.012 * dot(point.xz, point.xz))), to_floor);
}
