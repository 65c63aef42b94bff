// Putting the picture on the target, with the tank's edges and axes over it.

struct Target { size: vec2f }

@group(0) @binding(2) var picture: texture_2d<f32>;
@group(0) @binding(3) var<uniform> whole: Target;

fn to_target(pixel: vec2f) -> vec4f { return vec4f((pixel / whole.size * 2.0 - 1.0) * vec2f(1, -1), 0, 1); }

@vertex
fn canvas_vertex(@builtin(vertex_index) index: u32) -> Screen {
  let uv = corner_of_quad(index) / 2.0 + 0.5;
  return Screen(to_target(view.canvas.xy + uv * view.canvas.zw), uv);
}

fn colour_at(uv: vec2f, pixels: vec2f) -> vec3f { return textureSampleLevel(picture, bilinear, uv + pixels / view.size, 0.0).rgb; }

// Blurs along edges only, which hides their steps.
@fragment
fn canvas_fragment(screen: Screen) -> @location(0) vec4f {
  let luma = vec3f(0.3, 0.6, 0.1);
  let rising = dot(colour_at(screen.uv, vec2f(0.5, 0.5)) - colour_at(screen.uv, vec2f(-0.5, -0.5)), luma);
  let falling = dot(colour_at(screen.uv, vec2f(0.5, -0.5)) - colour_at(screen.uv, vec2f(-0.5, 0.5)), luma);
  let slope = vec2f(rising + falling, rising - falling);
  let along = 0.9 * vec2f(slope.y, -slope.x) / (length(slope) + 0.03);
  return vec4f((colour_at(screen.uv, along) + colour_at(screen.uv, -along) + colour_at(screen.uv, vec2f(0))) / 3.0, 1);
}

struct Line {
  @builtin(position) pixel: vec4f,
  @location(0) across: f32,
  @location(1) nearness: f32,
  @location(2) @interpolate(flat) colour: vec4f,
  @location(3) @interpolate(flat) width: f32,
}

// Twelve edges, then the three axes from the tank's origin.
@vertex
fn line_vertex(@builtin(vertex_index) index: u32) -> Line {
  let number = index / 6u;
  let is_axis = number >= 12u;
  let order = (vec3u(3, 4, 5) - number % 3u) % 3u;
  let axis = vec3f(order == vec3u(0));
  let start = vec3f((vec3u((number / 3u % 4u) * 2u) >> order) & vec3u(1)) * 2.0 - 1.0;
  let span = select(2.0 * view.tank_half, min(2.0 * view.tank_half, vec3f(0.25)), is_axis) * axis;
  var a = to_camera(view.tank_centre + view.tank * (start * view.tank_half));
  var b = to_camera(view.tank_centre + view.tank * (start * view.tank_half + span));
  if (max(a.z, b.z) <= NEAR || view.line_width == 0.0) { return Line(vec4f(0, 0, -1, 1), 0.0, 0.0, vec4f(0), 0.0); }
  if (a.z < NEAR) { a = mix(a, b, (NEAR - a.z) / (b.z - a.z)); }
  if (b.z < NEAR) { b = mix(b, a, (NEAR - b.z) / (a.z - b.z)); }

  let scale = view.focal * view.canvas.z / view.size.x * vec2f(1, -1);
  let way = normalize((b.xy / b.z - a.xy / a.z) * scale + 1e-6);
  let corner = corner_of_quad(index);
  let end = select(a, b, corner.x > 0.0);
  let width = view.line_width * select(0.6, 1.5, is_axis);
  let across = corner.y * (width + 1.0);
  let pixel = view.canvas.xy + view.canvas.zw / 2.0 + end.xy / end.z * scale + across * vec2f(-way.y, way.x);
  let colour = select(vec4f(0.95, 0.97, 1.0, 0.6), vec4f(vec3f(0.18, 0.3, 0.22) + vec3f(0.72, 0.42, 0.75) * axis, 1), is_axis);
  return Line(to_target(pixel), across, 1.0 / end.z, colour, width);
}

@fragment
fn line_fragment(edge: Line) -> @location(0) vec4f {
  let uv = (edge.pixel.xy - view.canvas.xy) / view.canvas.zw;
  let hidden = textureSampleLevel(picture, bilinear, uv, 0.0).w < 1.0 / edge.nearness - 0.02 - 2.0 * view.spacing;
  return vec4f(edge.colour.rgb, edge.colour.a * saturate(edge.width + 0.5 - abs(edge.across)) * select(1.0, 0.4 * edge.colour.a * edge.colour.a, hidden));
}
