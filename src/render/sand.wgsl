// Draws a sand world: each pixel finds its cell, and the cell's look finds its colour. What glows is
// also gathered into a small picture, blurred there across and then down, and added on top.

const glow_spread = 7.0;  // Cells: the standard deviation of the blur.

@group(0) @binding(0) var<uniform> view: SandUniforms;
@group(0) @binding(1) var looks: texture_2d_array<u32>;  // Material; shade, heat or pressure.
@group(0) @binding(2) var palette: texture_2d<f32>;      // Across by shade, down by material.
@group(0) @binding(3) var lens_colours: texture_2d<f32>; // A row for heat, and one for pressure.
@group(0) @binding(4) var glow: texture_2d<f32>;
@group(0) @binding(5) var half_blurred: texture_2d<f32>;
@group(0) @binding(6) var filtering: sampler;
@group(0) @binding(7) var<storage> glides: array<vec2i>;  // As sand::Glide.
@group(0) @binding(8) var<storage> awake: array<u32>;     // A bit for each chunk, row by row.
@group(0) @binding(9) var<storage> arrows: array<vec2i>;  // As sand::Arrow.

// Colour, and glow as alpha.
fn colour_at(position: vec2f) -> vec4f {
  let cell = min(vec2u(max(position, vec2f(0.0))), view.size - 1u);
  let layer = cell / layer_side;
  let layers_across = (view.size.x + layer_side - 1u) / layer_side;
  let look = textureLoad(looks, cell % layer_side, layer.y * layers_across + layer.x, 0).xy;
  if (view.lens == 0u) {
    return textureLoad(palette, look.yx, 0);
  }
  // Materials show in grey, and less of them where the lens has a colour.
  let tone = textureLoad(lens_colours, vec2u(look.y, view.lens - 1u), 0).rgb;
  let own = textureLoad(palette, vec2u(8u, look.x), 0).rgb;
  let grey = select(0.1 + 0.2 * dot(own, vec3f(0.3, 0.6, 0.1)), 0.0, look.x == 0u);
  return vec4f(tone + (1.0 - tone) * grey * (1.0 - 0.6 * max(tone.r, tone.b)), 0.0);
}

// The mean of a square of cells, from so many samples along each side.
fn mean_colour(corner: vec2f, side: f32, samples: u32, only_glow: bool) -> vec4f {
  var sum = vec4f(0.0);
  for (var y = 0u; y < samples; y++) {
    for (var x = 0u; x < samples; x++) {
      let colour = colour_at(corner + (vec2f(f32(x), f32(y)) + 0.5) * side / f32(samples));
      sum += colour * select(1.0, colour.a, only_glow);
    }
  }
  return sum / f32(samples * samples);
}

// Added as on a screen, so that it never clips; what glows itself takes less of it.
fn lit(colour: vec4f, position: vec2f) -> vec4f {
  let at = (position - view.glow_origin) / (view.glow_texel * glow_side);
  let light = textureSampleLevel(glow, filtering, at, 0.0).rgb * view.glow_strength;
  return vec4f(colour.rgb + (1.0 - colour.rgb) * light * (1.0 - 0.6 * colour.a), 1.0);
}

fn position_of(pixel: vec4f) -> vec2f {
  return (pixel.xy - view.origin) / view.scale;
}

// One triangle that covers the whole target.
@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn gather_glow(@builtin(position) texel: vec4f) -> @location(0) vec4f {
  let corner = view.glow_origin + floor(texel.xy) * view.glow_texel;
  return mean_colour(corner, view.glow_texel, min(u32(view.glow_texel), 4u), true);
}

// Each sample lies between two texels, and so stands for both.
fn blur(source: texture_2d<f32>, texel: vec2f, way: vec2f) -> vec4f {
  let spread = max(glow_spread / view.glow_texel, 1.2);
  var sum = vec4f(textureSampleLevel(source, filtering, texel / glow_side, 0.0).rgb, 1.0);
  for (var offset = 1.5; offset < 10.0; offset += 2.0) {
    let before = textureSampleLevel(source, filtering, (texel - offset * way) / glow_side, 0.0);
    let after = textureSampleLevel(source, filtering, (texel + offset * way) / glow_side, 0.0);
    sum += 2.0 * exp(-offset * offset / (2.0 * spread * spread)) * vec4f(before.rgb + after.rgb, 2.0);
  }
  return sum / sum.a;
}

@fragment
fn blur_across(@builtin(position) texel: vec4f) -> @location(0) vec4f {
  return blur(glow, texel.xy, vec2f(1.0, 0.0));
}

@fragment
fn blur_down(@builtin(position) texel: vec4f) -> @location(0) vec4f {
  return blur(half_blurred, texel.xy, vec2f(0.0, 1.0));
}

// For a whole number of pixels a cell.
@fragment
fn whole_cells(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  let position = position_of(pixel);
  return lit(colour_at(position), position);
}

// For any other scale. A pixel is the mean of what it covers: edges stay one pixel sharp, and all
// cells look the same size.
@fragment
fn blended_cells(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  let position = position_of(pixel);
  let side = 1.0 / view.scale;
  let first = position - side / 2.0;
  if (side > 1.0) {
    return lit(mean_colour(first, side, min(u32(ceil(side)), 3u), false), position);
  }
  let last = first + side;
  let share = min(fract(last) / side, vec2f(1.0));
  let top = mix(colour_at(first), colour_at(vec2f(last.x, first.y)), share.x);
  let bottom = mix(colour_at(vec2f(first.x, last.y)), colour_at(last), share.x);
  return lit(mix(top, bottom, share.y), position);
}

struct Glider {
  @builtin(position) pixel: vec4f,
  @location(0) colour: vec4f,
}

// Two squares for each glide: first all those that blank the cells being left, then the cells.
@vertex
fn place_glider(@builtin(vertex_index) index: u32) -> Glider {
  let moving = index / 6u >= view.glides;
  let glide = glides[(index / 6u) % view.glides];
  let cell = vec2f(f32(extractBits(glide.x, 0u, 16u)), f32(extractBits(glide.x, 16u, 16u)));
  let way = vec2f(f32(extractBits(glide.y, 0u, 8u)), f32(extractBits(glide.y, 8u, 8u)));
  let look = vec2i(glide.y >> 24u, glide.y >> 16u) & vec2i(255);
  let corner = vec2f((vec2u(0x32u, 0x2Cu) >> vec2u(index % 6u)) & vec2u(1u));
  let pixel = view.origin + (cell + corner + select(0.0, view.phase, moving) * way) * view.scale;
  return Glider(vec4f(pixel / view.target_size * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0),
                textureLoad(palette, select(vec2i(0), look, moving), 0));
}

@fragment
fn shade_glider(glider: Glider) -> @location(0) vec4f {
  return lit(glider.colour, position_of(glider.pixel));
}

struct Arrow {
  @builtin(position) pixel: vec4f,
  // Pixels along it and across it, from its middle; half its length; and its opacity.
  @location(0) shape: vec4f,
}

// A box for each arrow. A faster one is longer, up to a little more than the way to the next.
@vertex
fn place_arrow(@builtin(vertex_index) index: u32) -> Arrow {
  let arrow = arrows[index / 6u];
  let cell = vec2f(f32(extractBits(arrow.x, 0u, 16u)), f32(extractBits(arrow.x, 16u, 16u)));
  let flow = vec2f(f32(extractBits(arrow.y, 0u, 16u)), f32(extractBits(arrow.y, 16u, 16u)));
  let speed = length(flow) / speed_scale;
  let way = normalize(flow);
  let reach = view.arrow_spacing * (0.12 + 0.55 * speed / (speed + 1.5));
  let corner = vec2f((vec2u(0x32u, 0x2Cu) >> vec2u(index % 6u)) & vec2u(1u));
  let at = (2.0 * corner - 1.0) * (vec2f(1.0, 0.4) * reach + 2.0);
  let pixel = view.origin + (cell + 0.5) * view.scale + at.x * way + at.y * vec2f(-way.y, way.x);
  return Arrow(vec4f(pixel / view.target_size * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0),
               vec4f(at, reach, min(0.2 + 0.6 * speed, 0.95)));
}

// A head on a tail that thins out: white, with a dark edge so that it shows on any colour.
@fragment
fn shade_arrow(arrow: Arrow) -> @location(0) vec4f {
  let along = arrow.shape.x;
  let across = abs(arrow.shape.y);
  let reach = arrow.shape.z;
  let head = max(0.9 * (across - 0.48 * (reach - along)), 0.3 * reach - along);
  let tail = max(across - 0.07 * (along + reach), max(along - 0.4 * reach, -reach - along));
  let outside = min(head, tail);
  let cover = saturate(0.5 - outside);
  let alpha = max(cover, 0.35 * saturate(1.5 - outside));
  return vec4f(vec3f(cover / max(alpha, 0.001)), alpha * arrow.shape.w);
}

@fragment
fn mark_chunks(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  let position = position_of(pixel);
  let chunk = min(vec2u(position), view.size - 1u) / chunk_size;
  let index = chunk.y * ((view.size.x + chunk_size - 1u) / chunk_size) + chunk.x;
  let within = (position - vec2f(chunk * chunk_size)) * view.scale;
  let on_border = min(within.x, within.y) < 1.0 && view.scale >= 0.5;
  let is_awake = f32((awake[index / 32u] >> (index % 32u)) & 1u);
  return vec4f(0.3, 1.0, 0.55, is_awake * select(0.16, 0.55, on_border));
}
