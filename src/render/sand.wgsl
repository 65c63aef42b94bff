// Draws a sand world: each pixel finds its cell, and the cell's look finds its colour.

struct View {
  origin: vec2f,          // The pixel of the world's top left corner.
  cells_per_pixel: vec2f,
  size: vec2u,            // Cells.
  layers_across: u32,
  layer_side: u32,        // Cells.
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var looks: texture_2d_array<u32>;  // Material, shade.
@group(0) @binding(2) var palette: texture_2d<f32>;      // Across by shade, down by material.

// One triangle that covers the whole target.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  let cell = min(vec2u((pixel.xy - view.origin) * view.cells_per_pixel), view.size - 1u);
  let layer = cell >> vec2u(firstTrailingBit(view.layer_side));
  let within = cell & vec2u(view.layer_side - 1u);
  let look = textureLoad(looks, within, layer.y * view.layers_across + layer.x, 0).xy;
  return vec4f(textureLoad(palette, look.yx, 0).rgb, 1.0);
}
