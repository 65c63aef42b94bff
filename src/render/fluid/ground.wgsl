// Lights the grains. It follows shading.wgsl, and has their smoothed depth for `surface`.

@group(0) @binding(11) var albedo: texture_2d<f32>;

// The share of the sky that the ground around a point leaves it.
fn open_sky(pixel: vec2f, seen: vec3f, normal: vec3f) -> f32 {
  var hidden = 0.0;
  for (var k = 0.0; k < 10.0; k += 1.0) {
    let reach = (1.2 + 0.6 * k) * view.spacing;
    let other = surface_point(pixel + vec2f(cos(2.4 * k), sin(2.4 * k)) * reach * view.focal / seen.z);
    let way = other - seen;
    if (other.z > 0.0) { hidden += saturate(dot(way, normal) / length(way) - 0.08) * saturate(2.0 - 0.5 * length(way) / reach); }
  }
  return exp(-0.22 * hidden);
}

// The colour, and the depth, or 0.
@fragment
fn shade_ground(screen: Screen) -> @location(0) vec4f {
  let pixel = screen.pixel.xy;
  let seen = surface_point(pixel);
  let loose = textureLoad(spheres, vec2i(pixel), 0);
  if (loose.w > 0.0 && (seen.z == 0.0 || loose.w < seen.z)) {
    let sun = past_grains(view.eye + view.camera * through_pixel(pixel) * loose.w);
    return vec4f(loose.rgb * (SKYLIGHT + 0.7 * sun * SUNLIGHT), loose.w);
  }
  let colour = textureLoad(albedo, vec2i(pixel), 0);
  if (seen.z == 0.0 || colour.w == 0.0) { return vec4f(0); }
  let point = view.eye + view.camera * seen;
  let normal = normal_at(pixel, seen).xyz;
  var sun = saturate(dot(normal, SUN));
  if (sun > 0.0) { sun *= past_grains(point) * f32(hit_obstacle(point + 0.3 * view.spacing * normal, SUN).distance >= FAR); }
  let own = colour.rgb / colour.w;
  // What is in the shade gets light from the ground around it.
  let around = SKYLIGHT * (0.8 + 0.25 * normal.y + 0.12 * normal.z) + 0.2 * own * (1.0 - normal.y);
  return vec4f(own * (around * open_sky(pixel, seen, normal * view.camera) + sun * SUNLIGHT), seen.z);
}
