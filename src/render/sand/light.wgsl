// The light that reaches each place from what glows, with shadows; and how deep each place lies.
//
// Light is found by radiance cascades (Sannikov, 2023). Near light needs many places but few
// directions, and far light the reverse. So a ray is cut into three stretches, and each farther one
// is cast from a quarter as many probes, in four times as many directions. A cascade's texture has a
// tile of probes for every four directions, and holds their mean with all that lies beyond.

const pi = 3.14159265;

@group(0) @binding(12) var lamps: texture_2d<f32>;  // As `lamp_of` gives them.
@group(0) @binding(13) var froth: texture_2d<f32>;  // The ground, blurred.

// The light that a cell gives, and the share that it takes of what passes.
fn lamp_of(stuff: Stuff) -> vec4f {
  let dense = stuff.opacity * stuff.opacity;
  let takes = (stuff.firm + stuff.liquid) * dense * dense * 0.24 + stuff.flame * 0.1 +
              stuff.cloud * dense * 0.06;
  return vec4f(stuff.colour * stuff.glow * view.glow, takes);
}

@fragment
fn gather_lamps(@builtin(position) texel: vec4f) -> @location(0) vec4f {
  return gather(of_lamps, texel.xy, 4.0);
}

// The light that comes along a stretch of a ray, and the share that it lets through.
fn march(origin: vec2f, way: vec2f, first: f32, steps: u32, stride: f32) -> vec4f {
  var sum = vec3f(0.0);
  var through = 1.0;
  for (var i = 0u; i < steps && through > 0.01; i++) {
    let along = first + (f32(i) + 0.5) * stride;
    let lamp = field_at(lamps, origin + along * way);
    let takes = max(lamp.a, 0.001);
    let passes = exp(-takes * stride);
    let fading = saturate(1.0 - along / light_reach);
    sum += lamp.rgb * (through * fading * fading * (1.0 - passes) / takes);
    through *= passes;
  }
  return vec4f(sum, through);
}

struct Probe {
  place: vec2f,  // Texels of the light, from the area's corner.
  first_ray: u32,
}

fn probe_of(texel: vec2f, level: u32) -> Probe {
  let tiles = 1u << level;
  let probes = vec2u(textureDimensions(lamps)) / tiles;
  let tile = vec2u(texel) / probes;
  return Probe((vec2f(vec2u(texel) % probes) + 0.5) * f32(tiles), 4u * (tile.y * tiles + tile.x));
}

// A probe's stretch of one ray. Each is four times as long as the one before.
fn stretch(probe: Probe, ray: u32, level: u32) -> vec4f {
  let side = 4.0 * view.area_texel;
  let quarters = f32(1u << (2u * level));
  let angle = (f32(ray) + 0.5) * pi / (2.0 * quarters);
  let steps = select(select(18u, 6u, level == 1u), 2u, level == 0u);
  return march(view.area_origin + probe.place * side, vec2f(cos(angle), sin(angle)),
               0.5 * (quarters - 1.0) * side, steps, 1.5 * quarters * side / f32(steps));
}

// With the next cascade as the source.
fn joined_rays(texel: vec2f, level: u32) -> vec3f {
  let probe = probe_of(texel, level);
  let tiles = 2u << level;
  let probes = vec2f(textureDimensions(lamps) / tiles);
  let within = clamp(probe.place / f32(tiles), vec2f(0.5), probes - 0.5);
  var sum = vec3f(0.0);
  for (var ray = probe.first_ray; ray < probe.first_ray + 4u; ray++) {
    let near = stretch(probe, ray, level);
    sum += near.rgb + near.a * source_at(vec2f(vec2u(ray % tiles, ray / tiles)) * probes + within).rgb;
  }
  return sum / 4.0;
}

// From 0 to 1: how much daylight is lost on the way down from the air, over a fan of rays.
fn depth_at(position: vec2f) -> f32 {
  if (field_at(froth, position).r > 0.99) {
    return 0.0;
  }
  // A ray that meets a side of the world goes up along it, so that the sides cast no shade.
  let width = f32(view.size.x);
  let inset = min(6.0 * view.area_texel, 0.5 * width);
  var daylight = 0.0;
  for (var ray = -2.0; ray < 3.0; ray += 1.0) {
    let way = vec2f(sin(0.33 * ray), -cos(0.33 * ray));
    var under = 1.0;
    var depth = 0.0;
    var along = 0.0;
    for (var stride = 3.0; stride < 15.0 && under > 0.01; stride += 1.0) {
      let ahead = position + (along + 0.5 * stride) * way;
      under *= 1.0 - field_at(froth, vec2f(clamp(ahead.x, inset, width - inset), ahead.y)).r;
      depth += under * stride;
      along += stride;
    }
    daylight += exp(-depth / 55.0) / 5.0;
  }
  return 1.0 - daylight;
}

@fragment
fn cast_far(@builtin(position) texel: vec4f) -> @location(0) vec4f {
  let probe = probe_of(texel.xy, 2u);
  var sum = vec3f(0.0);
  for (var ray = probe.first_ray; ray < probe.first_ray + 4u; ray++) {
    sum += stretch(probe, ray, 2u).rgb;
  }
  return vec4f(sum / 4.0, 0.0);
}

@fragment
fn cast_middle(@builtin(position) texel: vec4f) -> @location(0) vec4f {
  return vec4f(joined_rays(texel.xy, 1u), 0.0);
}

// The light, and the depth as alpha.
@fragment
fn cast_near(@builtin(position) texel: vec4f) -> @location(0) vec4f {
  let position = view.area_origin + texel.xy * 4.0 * view.area_texel;
  return vec4f(joined_rays(texel.xy, 0u), depth_at(position));
}
