// What the fluid's drawing shares. Lengths are on the stage: from the tank's first centre, in
// halves of its first diagonal, so that a cup and a reservoir look alike. `Uniform` comes from
// fluid_renderer.cpp.

@group(0) @binding(0) var<uniform> view: Uniform;
@group(0) @binding(1) var bilinear: sampler;

const SUN = vec3f(-0.64, 0.70, -0.317);
const NEAR = 0.02;
// Half the side of the floor that the shadow covers.
const SHADOW_REACH = 2.0;

// Of whitewater, in the tank's metres. It is gone when its life has run down from at most 1.
struct Speck { place: vec3f, life: f32, velocity: vec3f, wetness: f32 }
// The share of the room that the liquid takes around spray.
const SPRAY_UNDER = 0.18;

const SUNLIGHT = vec3f(1.0, 0.92, 0.8);
const SKYLIGHT = vec3f(0.36, 0.41, 0.5);

// Half the side of the sun's picture of the grains.
fn sun_reach() -> f32 { return length(view.tank_half) + view.spacing; }

// A place in that picture, from -1 to 1; and a height toward the sun, which is above 0 in the tank.
fn seen_by_sun(point: vec3f) -> vec3f {
  let across = normalize(vec3f(SUN.z, 0, -SUN.x));
  let offset = point - view.tank_centre;
  return vec3f(vec2f(dot(offset, across), dot(offset, cross(SUN, across))) / sun_reach(), dot(offset, SUN) + 2.0 * sun_reach());
}

fn to_camera(point: vec3f) -> vec3f { return (point - view.eye) * view.camera; }

fn to_clip(seen: vec3f) -> vec4f { return vec4f(seen.xy * 2.0 * view.focal / view.size, seen.z - NEAR, seen.z); }

// In the camera's frame, at a depth of 1.
fn through_pixel(pixel: vec2f) -> vec3f { return vec3f((pixel - view.size / 2.0) * vec2f(1, -1) / view.focal, 1); }

// Where a ray enters and leaves a box about the origin, and the face by which it enters.
struct Passage { enters: f32, leaves: f32, face: vec3f }

fn pass_through(start: vec3f, way: vec3f, half: vec3f) -> Passage {
  let slowness = 1.0 / select(way, vec3f(1e-9), way == vec3f(0));
  let enters = -start * slowness - half * abs(slowness);
  let leaves = -start * slowness + half * abs(slowness);
  let last = max(enters.x, max(enters.y, enters.z));
  return Passage(last, min(leaves.x, min(leaves.y, leaves.z)), -sign(way) * vec3f(enters == vec3f(last)));
}

// For a ray from the eye, in the camera's frame.
fn through_tank(ray: vec3f) -> Passage {
  return pass_through((view.eye - view.tank_centre) * view.tank, (view.camera * ray) * view.tank, view.tank_half);
}

fn corner_of_quad(index: u32) -> vec2f {
  return vec2f((vec2u(0x32u, 0x2cu) >> vec2u(index % 6u)) & vec2u(1u)) * 2.0 - 1.0;
}

struct Screen { @builtin(position) pixel: vec4f, @location(0) uv: vec2f }

@vertex
fn whole_screen(@builtin(vertex_index) index: u32) -> Screen {
  let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
  return Screen(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0, 1), uv);
}
