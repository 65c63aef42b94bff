// Draws Dear ImGui's triangles, whose positions are in pixels.

@group(0) @binding(0) var<uniform> target_size: vec4f;  // Width and height, then padding.
@group(0) @binding(1) var atlas: texture_2d<f32>;
@group(0) @binding(2) var filtering: sampler;

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) uv: vec2f,
  @location(1) colour: vec4f,
}

@vertex
fn vertex(@location(0) pixel: vec2f, @location(1) uv: vec2f, @location(2) colour: vec4f) -> Corner {
  return Corner(vec4f(pixel / target_size.xy * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0), uv, colour);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
  return corner.colour * textureSample(atlas, filtering, corner.uv);
}
