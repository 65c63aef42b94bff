// The cells in sight as smooth fields: flames, clouds, and the ground that they lie on. Each is
// gathered from the cells into a texture that covers the view's area, and then blurred.

const cloud_spread = 3.4;  // Cells: the standard deviation of the blur.

@group(0) @binding(4) var optics: texture_2d<f32>;  // As render::optics_table.
@group(0) @binding(6) var filtering: sampler;
@group(0) @binding(10) var source: texture_2d<f32>;  // What a pass works on.
@group(0) @binding(11) var ground: texture_2d<f32>;  // Shares of air, churn, firm and liquid.

// What a cell is to light.
struct Stuff {
  colour: vec3f,
  glow: f32,
  opacity: f32,
  churn: f32,
  // One of these is 1, or none in an empty cell.
  firm: f32,
  liquid: f32,
  cloud: f32,
  flame: f32,
}

fn stuff_of(look: vec2u) -> Stuff {
  let colour = textureLoad(palette, entry_of(look), 0);
  let kind = textureLoad(optics, entry_of(look), 0);
  let firm = select(1.0 - kind.g - kind.b - kind.a, 0.0, look.x == 0u);
  // Only a clear liquid foams.
  let churn = f32(look.y >> churn_shift) / 3.0 * saturate(2.5 * (1.0 - kind.r));
  return Stuff(colour.rgb, colour.a, kind.r, churn, firm, kind.g, kind.b, kind.a);
}

fn field_at(field: texture_2d<f32>, position: vec2f) -> vec4f {
  return textureSampleLevel(field, filtering, (position - view.area_origin) / view.area_size, 0.0);
}

fn source_at(texel: vec2f) -> vec4f {
  return textureSampleLevel(source, filtering, texel / vec2f(textureDimensions(source)), 0.0);
}

const of_flames = 0u;
const of_clouds = 1u;
const of_ground = 2u;
const of_lamps = 3u;

fn share_of(field: u32, stuff: Stuff) -> vec4f {
  if (field == of_flames) {
    return vec4f(stuff.colour, 1.0) * stuff.flame * stuff.opacity;
  }
  if (field == of_clouds) {
    return vec4f(stuff.colour, 1.0) * stuff.cloud * stuff.opacity * stuff.opacity;
  }
  if (field == of_ground) {
    return vec4f(1.0 - stuff.firm - stuff.liquid, stuff.churn, stuff.firm, stuff.liquid);
  }
  return lamp_of(stuff);
}

// The mean over a texel that is so many of the area's texels wide.
fn gather(field: u32, texel: vec2f, coarseness: f32) -> vec4f {
  let side = coarseness * view.area_texel;
  let corner = view.area_origin + floor(texel) * side;
  // Beside and below the world is ground that gives no light, and above it is air.
  if (any(corner < vec2f(0.0)) || any(corner >= vec2f(view.size))) {
    let beyond = select(vec4f(0.0, 0.0, 1.0, 0.0), vec4f(1.0, 0.0, 0.0, 0.0), corner.y < 0.0);
    return select(vec4f(0.0), beyond, field == of_ground);
  }
  let count = min(u32(side), 4u);
  var sum = vec4f(0.0);
  for (var i = 0u; i < count * count; i++) {
    let place = (vec2f(vec2u(i % count, i / count)) + 0.5) / f32(count);
    sum += share_of(field, stuff_of(look_at(corner + place * side)));
  }
  return sum / f32(count * count);
}

@fragment
fn gather_flames(@builtin(position) texel: vec4f) -> @location(0) vec4f {
  return gather(of_flames, texel.xy, 1.0);
}

@fragment
fn gather_clouds(@builtin(position) texel: vec4f) -> @location(0) vec4f {
  return gather(of_clouds, texel.xy, 2.0);
}

@fragment
fn gather_ground(@builtin(position) texel: vec4f) -> @location(0) vec4f {
  return gather(of_ground, texel.xy, 2.0);
}

// A tent, five texels wide.
@fragment
fn soften(@builtin(position) texel: vec4f) -> @location(0) vec4f {
  var sum = vec4f(0.0);
  for (var i = 0u; i < 9u; i++) {
    let place = vec2f(vec2u(i % 3u, i / 3u)) - 1.0;
    sum += source_at(texel.xy + place * 4.0 / 3.0);
  }
  return sum / 9.0;
}

// Each burning cell becomes a drop that thins out upward, so that neighbours join into tongues.
@fragment
fn shape_flames(@builtin(position) texel: vec4f) -> @location(0) vec4f {
  let reach = max(1.0 / view.area_texel, 0.4);
  let at = texel.xy;
  let beside = vec2f(1.3, 0.0) * reach;
  let below = vec2f(0.0, 1.0) * reach;
  return 0.1 * source_at(at - 1.4 * below) +
         0.2 * source_at(at + 0.4 * below) +
         0.1 * (source_at(at - beside - 0.5 * below) + source_at(at + beside - 0.5 * below)) +
         0.1 * (source_at(at - beside + 1.5 * below) + source_at(at + beside + 1.5 * below)) +
         0.16 * source_at(at + 2.4 * below) +
         0.14 * source_at(at + 4.4 * below);
}

// A blur along one axis that stops at what is firm, so that steam stays inside its boiler.
fn spread(texel: vec2f, way: vec2f) -> vec4f {
  let deviation = max(cloud_spread / (2.0 * view.area_texel), 0.6);
  let last = vec2f(textureDimensions(source)) - 1.0;
  var sum = textureLoad(source, vec2u(texel), 0);
  var weights = 1.0;
  for (var side = -1.0; side < 2.0; side += 2.0) {
    var open = 1.0;
    for (var offset = 1.0; offset < 5.0; offset += 1.0) {
      let at = vec2u(clamp(texel + side * offset * way, vec2f(0.0), last));
      open *= saturate(1.0 - 2.0 * textureLoad(ground, at, 0).b);
      let weight = open * exp(-offset * offset / (2.0 * deviation * deviation));
      sum += weight * textureLoad(source, at, 0);
      weights += weight;
    }
  }
  return sum / weights;
}

@fragment
fn spread_across(@builtin(position) texel: vec4f) -> @location(0) vec4f {
  return spread(texel.xy, vec2f(1.0, 0.0));
}

@fragment
fn spread_down(@builtin(position) texel: vec4f) -> @location(0) vec4f {
  return spread(texel.xy, vec2f(0.0, 1.0));
}
