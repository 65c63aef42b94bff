// What is drawn over a sand world: the arrows of its flow, and the chunks that are awake.

@group(0) @binding(8) var<storage> awake: array<u32>;     // A bit for each chunk, row by row.
@group(0) @binding(9) var<storage> arrows: array<vec2i>;  // As sand::Arrow.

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
