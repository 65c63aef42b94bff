// whitewater.cpp. Lengths are metres in the tank. A speck is spray where the liquid is thin, a bubble
// where it is thick, and foam in between (Ihmsen, Akinci, Akinci and Teschner, 2012).

@group(0) @binding(4) var<storage, read> positions: array<vec4f>;
@group(0) @binding(5) var<storage, read> velocities: array<vec4f>;
@group(0) @binding(6) var<storage, read> densities: array<f32>;
@group(0) @binding(7) var<uniform> froth: Froth;
// At each node, in fixed point: the sums of the particles' velocities, and of their weights.
@group(0) @binding(8) var<storage, read_write> flow: array<atomic<i32>>;
@group(0) @binding(9) var<storage, read_write> specks: array<Speck>;

const FIXED = 256.0;

// The index of one of the eight nodes around a point, and its weight.
struct Node { index: u32, weight: f32 }

fn node_near(point: vec3f, which: u32) -> Node {
  let place = clamp(point / froth.cell, vec3f(0), vec3f(froth.cells - 1u) - 1e-3);
  let side = (vec3u(which) >> vec3u(0, 1, 2)) & vec3u(1);
  let at = vec3u(place) + side;
  let weights = 1.0 - abs(place - vec3f(at));
  return Node(4u * (at.x + froth.cells.x * (at.y + froth.cells.y * at.z)), weights.x * weights.y * weights.z);
}

@compute @workgroup_size(WORKGROUP)
fn spread_flow(@builtin(global_invocation_id) thread: vec3u) {
  for (var i = 4u * thread.x; i < min(4u * thread.x + 4u, froth.particles); i++) {
    if (is_dead(positions[i].w) || ((view.grains >> substance_in(positions[i].w)) & 1u) != 0u) { continue; }
    let own = vec4f(clamp(velocities[i].xyz / froth.pace, vec3f(-100), vec3f(100)), 1);
    for (var k = 0u; k < 8u; k++) {
      let node = node_near(positions[i].xyz, k);
      let amounts = vec4i(round(FIXED * node.weight * own));
      for (var part = 0u; part < 4u; part++) { atomicAdd(&flow[node.index + part], amounts[part]); }
    }
  }
}

// The liquid's velocity, and the share of the room that it takes.
fn flow_at(wanted: vec3f) -> vec4f {
  // At a wall half of the room is not the liquid's to take.
  let margin = min(vec3f(froth.cell), view.tank_half / view.metre);
  let point = clamp(wanted, margin, 2.0 * view.tank_half / view.metre - margin);
  var sum = vec4f(0);
  for (var k = 0u; k < 8u; k++) {
    let node = node_near(point, k);
    for (var part = 0u; part < 4u; part++) { sum[part] += node.weight * f32(atomicLoad(&flow[node.index + part])); }
  }
  return vec4f(froth.pace * sum.xyz / max(sum.w, 1.0), sum.w / FIXED * pow(froth.spacing / froth.cell, 3.0));
}

var<private> dice: u32;

fn roll() -> f32 {
  dice = (dice ^ (dice >> 16u)) * 0x7feb352du + 1u;
  dice = (dice ^ (dice >> 15u)) * 0x846ca68bu;
  return f32((dice ^ (dice >> 16u)) >> 8u) / 16777216.0;
}

fn scatter() -> vec3f { return vec3f(roll() + roll(), roll() + roll(), roll() + roll()) - 1.0; }

// Air gets in where a particle near the surface goes another way than those around it; and a fast
// one that has broken loose sheds drops. A free speck asks a few particles, so none need wait for another.
fn born() -> Speck {
  let beats = froth.dt * froth.pace / froth.spacing;
  let crowd = f32(froth.particles) / f32(froth.specks);
  for (var tries = 0; tries < 4; tries++) {
    let i = u32(roll() * f32(froth.particles));
    if (densities[i] > 0.97 || is_dead(positions[i].w) || ((froth.frothy >> substance_in(positions[i].w)) & 1u) == 0u) { continue; }
    if (view.grains != 0u && positions[i].w > 0.6) { continue; }
    let point = positions[i].xyz;
    let velocity = velocities[i].xyz;
    let speed = length(velocity) / froth.pace;
    let slip = distance(velocity, flow_at(point).xyz) / froth.pace;
    let churn = smoothstep(0.45, 1.8, slip) + 0.1 * (1.0 - smoothstep(0.4, 0.65, densities[i]));
    let clear = select(1.0, 0.2, view.dyes[view.has_dyes * substance_in(positions[i].w)].w >= 0.0);
    if (roll() >= 6.0 * clear * crowd * beats * churn * smoothstep(1.2, 4.0, speed)) { continue; }
    let own = velocity + (0.06 * speed + 0.3 * slip) * froth.pace * scatter();
    return Speck(point + 0.8 * froth.spacing * scatter() - roll() * froth.dt * velocity, 0.3 + 0.7 * roll(), own, 0.0);
  }
  return Speck();
}

fn on_stage(point: vec3f) -> vec3f { return view.tank_centre + view.tank * (point * view.metre - view.tank_half); }

fn moved(before: Speck) -> Speck {
  var speck = before;
  let liquid = flow_at(speck.place);
  let beats = froth.dt * froth.pace / froth.spacing;
  let up = -froth.gravity / max(length(froth.gravity), 1e-6);
  speck.wetness = liquid.w;
  if (liquid.w < SPRAY_UNDER) {
    speck.velocity = (speck.velocity + froth.dt * froth.gravity) / (1.0 + 0.02 * beats);
    speck.life -= 0.03 * beats;
  } else {
    // Bubbles rise, and foam keeps to where the room is half full.
    let wanted = liquid.xyz + clamp(1.5 * (liquid.w - 0.5), -0.4, 0.5) * froth.pace * up;
    speck.velocity = mix(speck.velocity, wanted, saturate(6.0 * liquid.w * beats));
    speck.life -= 0.028 * beats;
  }
  speck.place += froth.dt * speck.velocity;

  let inside = clamp(speck.place, vec3f(0), 2.0 * view.tank_half / view.metre);
  if (any(inside != speck.place)) { speck.life -= select(0.1 * beats, 1.0, liquid.w < SPRAY_UNDER); }
  speck.place = inside;
  let start = on_stage(before.place);
  let way = on_stage(inside) - start;
  let far = length(way);
  if (far > 0.0 && min(first_hit(start, way / far, 0u).distance, first_hit(start, way / far, 1u).distance) < far) { speck.life = 0.0; }
  return speck;
}

@compute @workgroup_size(WORKGROUP)
fn move_specks(@builtin(global_invocation_id) thread: vec3u) {
  for (var i = 4u * thread.x; i < min(4u * thread.x + 4u, froth.specks); i++) {
    dice = i * 0x9e3779b9u + froth.seed;
    var speck = specks[i];
    for (var k = 0u; k < froth.steps; k++) {
      if (speck.life > 0.0) { speck = moved(speck); } else { speck = born(); }
    }
    specks[i] = speck;
  }
}
