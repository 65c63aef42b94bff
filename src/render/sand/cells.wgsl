// The plain look: each pixel finds its cell, and the cell's look finds its colour.

@group(0) @binding(0) var<uniform> view: SandUniforms;
@group(0) @binding(1) var looks: texture_2d_array<u32>;  // Material; shade, heat or pressure.
@group(0) @binding(2) var palette: texture_2d<f32>;      // Across by shade, down by material.
@group(0) @binding(3) var lens_colours: texture_2d<f32>; // A row for heat, and one for pressure.
@group(0) @binding(7) var<storage> glides: array<vec2i>; // As sand::Glide.

fn look_at(position: vec2f) -> vec2u {
  let cell = min(vec2u(max(position, vec2f(0.0))), view.size - 1u);
  let layer = cell / layer_side;
  let layers_across = (view.size.x + layer_side - 1u) / layer_side;
  return textureLoad(looks, cell % layer_side, layer.y * layers_across + layer.x, 0).xy;
}

// Where a look stands in the palette, whatever its churn.
fn entry_of(look: vec2u) -> vec2u {
  return vec2u(look.y & ((1u << churn_shift) - 1u), look.x);
}

fn colour_at(position: vec2f) -> vec3f {
  let look = look_at(position);
  if (view.lens == 0u) {
    return textureLoad(palette, entry_of(look), 0).rgb;
  }
  // Materials show in grey, and less of them where the lens has a colour.
  let tone = textureLoad(lens_colours, vec2u(look.y, view.lens - 1u), 0).rgb;
  let own = textureLoad(palette, vec2u(8u, look.x), 0).rgb;
  let grey = select(0.1 + 0.2 * dot(own, vec3f(0.3, 0.6, 0.1)), 0.0, look.x == 0u);
  return tone + (1.0 - tone) * grey * (1.0 - 0.6 * max(tone.r, tone.b));
}

fn position_of(pixel: vec4f) -> vec2f {
  return (pixel.xy - view.origin) / view.scale;
}

// A pixel is the mean of what it covers: edges stay one pixel sharp, and all cells look the same
// size. This is the number of samples that it takes along each side.
fn samples_a_side() -> u32 {
  return select(2u, 3u, view.scale < 0.5);
}

// Where one of those samples lies, and its weight.
fn pixel_sample(position: vec2f, index: u32) -> vec3f {
  let count = samples_a_side();
  let place = vec2f(vec2u(index % count, index / count));
  let side = 1.0 / view.scale;
  let first = position - side / 2.0;
  if (side > 1.0) {
    return vec3f(first + (place + 0.5) * side / f32(count), 1.0 / f32(count * count));
  }
  let share = min(fract(first + side) / side, vec2f(1.0));
  let weight = mix(1.0 - share, share, place);
  return vec3f(first + place * side, weight.x * weight.y);
}

// One triangle that covers the whole target.
@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

// For a whole number of pixels a cell.
@fragment
fn plain_whole_cells(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  return vec4f(colour_at(position_of(pixel)), 1.0);
}

// For any other scale.
@fragment
fn plain_blended_cells(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  var sum = vec3f(0.0);
  for (var i = 0u; i < samples_a_side() * samples_a_side(); i++) {
    let at = pixel_sample(position_of(pixel), i);
    sum += at.z * colour_at(at.xy);
  }
  return vec4f(sum, 1.0);
}

struct Glider {
  @builtin(position) pixel: vec4f,
  @location(0) look: vec2f,
}

// Two squares for each glide: first all those that blank the cells being left, then the cells.
@vertex
fn place_glider(@builtin(vertex_index) index: u32) -> Glider {
  let moving = index / 6u >= view.glides;
  let glide = glides[(index / 6u) % view.glides];
  let cell = vec2f(f32(extractBits(glide.x, 0u, 16u)), f32(extractBits(glide.x, 16u, 16u)));
  let way = vec2f(f32(extractBits(glide.y, 0u, 8u)), f32(extractBits(glide.y, 8u, 8u)));
  let look = vec2i(glide.y >> 16u, glide.y >> 24u) & vec2i(255);
  let corner = vec2f((vec2u(0x32u, 0x2Cu) >> vec2u(index % 6u)) & vec2u(1u));
  let pixel = view.origin + (cell + corner + select(0.0, view.phase, moving) * way) * view.scale;
  return Glider(vec4f(pixel / view.target_size * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0),
                vec2f(select(vec2i(0), look, moving)));
}

@fragment
fn plain_glider(glider: Glider) -> @location(0) vec4f {
  return vec4f(textureLoad(palette, entry_of(vec2u(round(glider.look))), 0).rgb, 1.0);
}
