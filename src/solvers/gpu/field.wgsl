// distance_field.cpp. The renderer uses this file too.

// The nodes of all fields, one after the other, in rows, in pitches. It is a texture
// because a pass has no storage buffer to spare.
@group(0) @binding(19) var field_nodes: texture_2d<f32>;

fn turned(q: vec4f, v: vec3f) -> vec3f { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }
fn turned_back(q: vec4f, v: vec3f) -> vec3f { return turned(vec4f(-q.xyz, q.w), v); }

fn node_value(i: u32) -> f32 { return textureLoad(field_nodes, vec2u(i % FIELD_ROW, i / FIELD_ROW), 0).r; }

fn last_node(solid: Solid) -> vec3f { return round(-2.0 * solid.half / solid.radius); }

// In pitches from the first node.
fn field_place(solid: Solid, point: vec3f) -> vec3f { return (solid.centre - solid.half - point) / solid.radius; }

// The gradient and the value, in pitches, at the nearest place on the lattice.
fn field_sample(solid: Solid, wanted: vec3f) -> vec4f {
  let last = last_node(solid);
  let place = clamp(wanted, vec3f(0), last);
  let cell = min(floor(place), last - 1.0);
  let t = place - cell;
  let row = u32(last.x) + 1u;
  let layer = row * (u32(last.y) + 1u);
  let i = vec4u(solid.first_node + dot(vec3u(cell), vec3u(1u, row, layer))) + vec4u(0u, row, layer, row + layer);
  let low = vec4f(node_value(i.x), node_value(i.y), node_value(i.z), node_value(i.w));
  let rise = vec4f(node_value(i.x + 1u), node_value(i.y + 1u), node_value(i.z + 1u), node_value(i.w + 1u)) - low;
  let edges = low + t.x * rise;
  let faces = mix(edges.xz, edges.yw, t.y);
  let rises = mix(rise.xz, rise.yw, t.y);
  return vec4f(mix(rises.x, rises.y, t.z), mix(edges.y - edges.x, edges.w - edges.z, t.z), faces.y - faces.x,
               mix(faces.x, faces.y, t.z));
}

// The outward normal, and the signed distance.
fn field_surface(solid: Solid, point: vec3f) -> vec4f {
  let place = field_place(solid, point);
  let here = field_sample(solid, place);
  let slope = length(here.xyz);
  let normal = select(vec3f(0, 1, 0), here.xyz / max(slope, 1e-20), slope > 0.0);
  let beyond = place - clamp(place, vec3f(0), last_node(solid));
  let away = beyond + here.w * normal;
  if (any(beyond != vec3f(0)) && length(away) > here.w) { return vec4f(normalize(away), -solid.radius * length(away)); }
  return vec4f(normal, -solid.radius * here.w);
}

// How far along a ray its last point outside the shape is, before it enters within `reach`.
// Negative if it does not enter.
fn field_entry(solid: Solid, origin: vec3f, way: vec3f, reach: f32) -> f32 {
  let start = field_place(solid, origin);
  let last = last_node(solid);
  let slowness = 1.0 / select(way, vec3f(1e-9), abs(way) < vec3f(1e-9));
  let near = min(-start * slowness, (last - start) * slowness);
  let far = max(-start * slowness, (last - start) * slowness);
  let enters = max(max(near.x, near.y), max(near.z, 0.0));
  let span = min(min(min(far.x, far.y), min(far.z, -reach / solid.radius)) - enters, length(last));
  let first = start + enters * way;
  var outside = 0.0;
  var at = 0.0;
  while (at <= span) {
    let clear = field_sample(solid, first + at * way).w;
    if (clear < -0.05) { return -solid.radius * (enters + outside); }
    if (at == span || at + clear > span) { break; }
    outside = at;
    at = min(at + max(clear, 0.5), span);
  }
  return -1.0;
}
