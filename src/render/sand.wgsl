// Draws a sand world: each pixel finds its cell, and the cell's look finds its colour. What glows is
// also gathered into a small picture, blurred there, and laid over its surroundings.

struct View {
  origin: vec2f,          // The pixel of the world's top left corner.
  cells_per_pixel: vec2f,
  size: vec2u,            // Cells.
  layers_across: u32,
  layer_side: u32,        // Cells; a power of two.
  glow_size: vec2f,       // Texels.
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var looks: texture_2d_array<u32>;  // Material, shade.
@group(0) @binding(2) var palette: texture_2d<f32>;      // Across by shade, down by material.
@group(0) @binding(3) var glow: texture_2d<f32>;
@group(0) @binding(4) var filtering: sampler;

// Colour, and glow as alpha.
fn colour_at(position: vec2f) -> vec4f {
  let cell = min(vec2u(position), view.size - 1u);
  let layer = cell >> vec2u(firstTrailingBit(view.layer_side));
  let within = cell & vec2u(view.layer_side - 1u);
  let look = textureLoad(looks, within, layer.y * view.layers_across + layer.x, 0).xy;
  return textureLoad(palette, look.yx, 0);
}

// One triangle that covers the whole target.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn gather_glow(@builtin(position) texel: vec4f) -> @location(0) vec4f {
  let cells_per_texel = vec2f(view.size) / view.glow_size;
  var light = vec3f(0.0);
  for (var i = 0u; i < 16u; i++) {
    let offset = (vec2f(f32(i & 3u), f32(i >> 2u)) + 0.5) / 4.0;
    let colour = colour_at((floor(texel.xy) + offset) * cells_per_texel);
    light += colour.rgb * colour.a;
  }
  return vec4f(light / 16.0, 1.0);
}

@fragment
fn blur_glow(@builtin(position) texel: vec4f) -> @location(0) vec4f {
  var sum = vec4f(0.0);
  for (var y = -2; y <= 2; y++) {
    for (var x = -2; x <= 2; x++) {
      let offset = 1.5 * vec2f(f32(x), f32(y));
      let light = textureSampleLevel(glow, filtering, (texel.xy + offset) / view.glow_size, 0.0).rgb;
      sum += exp(-dot(offset, offset) / 6.0) * vec4f(light, 1.0);
    }
  }
  return sum / sum.a;
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  let position = (pixel.xy - view.origin) * view.cells_per_pixel;
  let colour = colour_at(position);
  let light = textureSampleLevel(glow, filtering, position / vec2f(view.size), 0.0).rgb;
  // Added as on a screen, so that it never clips; what glows itself takes less of it.
  return vec4f(colour.rgb + (1.0 - colour.rgb) * light * (1.0 - 0.6 * colour.a), 1.0);
}
