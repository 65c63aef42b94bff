// The picture: its colour, ready for the screen, and its depth.

@group(0) @binding(4) var surface: texture_2d<f32>;
@group(0) @binding(5) var thickness: texture_2d<f32>;
@group(0) @binding(6) var spheres: texture_2d<f32>;
@group(0) @binding(7) var dye: texture_2d<f32>;
@group(0) @binding(8) var white: texture_2d<f32>;
@group(0) @binding(9) var lit_ground: texture_2d<f32>;
@group(0) @binding(10) var silt: texture_2d<f32>;

// Highlights roll off; the rest is left alone, so that a legend's colours stay true.
fn developed(screen: Screen, seen: vec3f, depth: f32) -> vec4f {
  let through = through_pixel(screen.pixel.xy);
  let colour = behind_glass(seen, view.camera * normalize(through), depth * length(through) + view.spacing);
  let over = max(colour - 0.7, vec3f(0));
  return vec4f(pow(max(colour - over + 0.3 * (1.0 - exp(-over / 0.3)), vec3f(0)), vec3f(1.0 / 2.2)), depth);
}

@fragment
fn shade_spheres(screen: Screen) -> @location(0) vec4f {
  let through = through_pixel(screen.pixel.xy);
  let behind = scenery(view.eye, view.camera * normalize(through));
  let depth = behind.w / length(through);
  let ball = textureLoad(spheres, vec2i(screen.pixel.xy), 0);
  if (ball.w > 0.0 && ball.w < depth) { return developed(screen, ball.rgb, ball.w); }
  return developed(screen, behind.rgb, depth);
}

fn surface_point(pixel: vec2f) -> vec3f {
  return through_pixel(pixel) * textureLoad(surface, clamp(vec2i(pixel), vec2i(0), vec2i(view.size) - 1), 0).r;
}

// Toward the neighbour that is more likely on the same surface.
fn tangent(pixel: vec2f, point: vec3f, offset: vec2f) -> vec3f {
  let forward = surface_point(pixel + offset) - point;
  let backward = point - surface_point(pixel - offset);
  let limit = 2.0 * view.spacing + 8.0 * point.z / view.focal;
  if (max(abs(forward.z), abs(backward.z)) < limit) { return (forward + backward) / 2.0; }
  if (min(abs(forward.z), abs(backward.z)) > limit) { return vec3f(offset * vec2f(1, -1), 0); }
  return select(backward, forward, abs(forward.z) < abs(backward.z));
}

// Of the surface, and how far that lies against the tank's side.
fn normal_at(pixel: vec2f, seen: vec3f) -> vec4f {
  let ray = normalize(seen);
  let glass = through_tank(ray);
  let on_glass = 1.0 - smoothstep(0.25, 0.7, (glass.enters - length(seen)) * dot(view.tank * glass.face, view.camera * ray) / view.spacing);
  let free = view.camera * normalize(cross(tangent(pixel, seen, vec2f(1, 0)), tangent(pixel, seen, vec2f(0, 1))));
  return vec4f(normalize(mix(free, view.tank * glass.face, on_glass * f32(glass.enters > 0.0))), on_glass);
}

// The colour of the grains at a pixel, and their distance from the eye.
fn ground_at(pixel: vec2f) -> vec4f {
  if (view.grains == 0u) { return vec4f(FAR); }
  let found = textureLoad(lit_ground, clamp(vec2i(pixel), vec2i(0), vec2i(view.size) - 1), 0);
  return select(vec4f(found.rgb, found.w * length(through_pixel(pixel))), vec4f(FAR), found.w == 0.0);
}

// As `scenery`, for a ray from the water's surface. Grains are known only as the eye sees them.
fn under_water(pixel: vec2f, point: vec3f, bent: vec3f) -> vec4f {
  let traced = scenery(point, bent);
  var bed = ground_at(pixel);
  let near = distance(point, view.eye);
  let end = to_camera(point + min(bed.w - near, traced.w) * bent);
  let shifted = ground_at(end.xy / max(end.z, NEAR) * vec2f(1, -1) * view.focal + view.size / 2.0);
  if (shifted.w > near && shifted.w < FAR) { bed = shifted; }
  return select(traced, vec4f(bed.rgb, bed.w - near), bed.w < FAR && bed.w - near < traced.w + view.spacing);
}

// Spray and foam over a colour, unless they are behind the scenery.
fn under_white(colour: vec3f, specks: vec4f, scenery_depth: f32) -> vec3f {
  let shown = specks.r * f32(specks.g < specks.r * (scenery_depth + view.spacing));
  // It nears white only slowly, so that thick foam still has a grain.
  return mix(colour, vec3f(1.0, 1.06, 1.12), shown / (shown + 2.2));
}

@fragment
fn shade_water(screen: Screen) -> @location(0) vec4f {
  let through = through_pixel(screen.pixel.xy);
  let ray = view.camera * normalize(through);
  var behind = scenery(view.eye, ray);
  let bed = ground_at(screen.pixel.xy);
  if (bed.w < behind.w) { behind = bed; }
  let seen = surface_point(screen.pixel.xy);
  let specks = textureLoad(white, vec2i(screen.pixel.xy), 0);
  let far = behind.w / length(through);
  if (seen.z == 0.0 || length(seen) > behind.w) { return developed(screen, under_white(behind.rgb, specks, far), far); }

  let point = view.eye + view.camera * seen;
  let facing = normal_at(screen.pixel.xy, seen);
  let normal = facing.xyz;
  let on_glass = facing.w;
  let sampled = textureSampleLevel(thickness, bilinear, screen.uv, 0.0);
  let water = min(sampled.r, behind.w - length(seen) + view.spacing);

  // The far side of the water is unknown. A thin sheet would bend the ray back, so it bends little.
  let bent = normalize(mix(ray, refract(ray, normal, 0.75), 0.3 + 0.5 * smoothstep(0.0, 0.15, water)));
  let beyond = under_water(screen.pixel.xy, point, bent);
  let path = min(water, beyond.w + view.spacing) + 0.035;
  let scattered = vec3f(0.008, 0.14, 0.25) * (0.65 + 0.55 * saturate(dot(normal, SUN))) * (1.0 - exp(-3.0 * path));
  var refracted = 1.15 * beyond.rgb * exp(-(ABSORPTION + 0.6) * path) + scattered;
  var foam = vec3f(0.92, 1.06, 1.18);
  if (view.has_dyes != 0u && sampled.a > 1e-3) {
    let own = saturate(textureSampleLevel(dye, bilinear, screen.uv, 0.0) / sampled.a);
    let through_it = 1.3 * beyond.rgb * pow(max(own.rgb, vec3f(0.004)), vec3f(0.35 + 3.0 * path));
    let lit = own.rgb * (0.5 + 0.15 * normal.y + 0.55 * saturate(dot(normal, SUN)));
    let hidden = 1.0 - exp(-8.0 * path * own.a / (1.03 - own.a));
    let share = smoothstep(0.2, 0.8, sampled.a / sampled.b);
    refracted = mix(refracted, mix(through_it, lit, hidden), share);
    foam = mix(foam, own.rgb, share * (0.5 + 0.5 * own.a));
  }
  if (view.grains != 0u) {
    let cloud = textureSampleLevel(silt, bilinear, screen.uv, 0.0);
    let muddy = cloud.rgb / max(cloud.a, 1e-4) * vec3f(0.55, 0.6, 0.55) * (0.7 + 0.4 * saturate(dot(normal, SUN)));
    refracted = mix(refracted, muddy, 0.9 * (1.0 - exp(-3.0 * cloud.a)));
  }

  refracted = mix(refracted, foam * vec3f(0.55, 0.8, 0.9), 0.8 * (1.0 - exp(-0.45 * specks.b)));

  let mirrored = reflect(ray, normal);
  let fresnel = 0.05 + 0.85 * pow(1.0 - saturate(-dot(ray, normal)), 4.0);
  let glint = vec3f(1.0, 0.95, 0.85) * 3.0 * pow(saturate(dot(mirrored, SUN)), 350.0) * past_grains(point);
  let clear = mix(refracted, 1.3 * scenery(point, mirrored).rgb, fresnel) + glint;

  foam *= (0.8 + 0.5 * saturate(dot(normal, SUN)));
  return developed(screen, under_white(mix(clear, foam, 0.35 * (1.0 - exp(-1.6 * sampled.g)) * (1.0 - 0.7 * on_glass)), specks, far), seen.z);
}
