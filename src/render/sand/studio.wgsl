// The studio look. From the back: a dim wall, clouds, flames, liquids, and then the crisp cells.
// The light falls on them all.

@group(0) @binding(5) var noise: texture_2d<f32>;
@group(0) @binding(14) var flames: texture_2d<f32>;  // Colour times density, and density.
@group(0) @binding(15) var clouds: texture_2d<f32>;  // The same.
@group(0) @binding(16) var light: texture_2d<f32>;   // And the depth as alpha.
@group(0) @binding(17) var flame_cells: texture_2d<f32>;  // The flames before their blur.

// Four noises from about -0.5 to 0.5, with blobs of that size in cells. They cross their whole
// texture so many times in a cycle, which must be whole numbers.
fn noise_at(position: vec2f, blob: vec2f, laps: vec2f) -> vec4f {
  let at = fract(position / blob * (16.0 / noise_side) - laps * view.cycle);
  return textureSampleLevel(noise, filtering, (at * noise_side + 0.5) / (noise_side + 1.0), 0.0) - 0.5;
}

fn largest(colour: vec3f) -> f32 {
  return max(colour.r, max(colour.g, colour.b));
}

// Adds light as on a screen, so that it never clips.
fn brightened(colour: vec3f, more: vec3f) -> vec3f {
  return 1.0 - (1.0 - colour) * exp(-more);
}

// The eye takes faint light for stronger than it is. This keeps the hue.
fn shine_of(radiance: vec3f) -> vec3f {
  return 1.3 * radiance * inverseSqrt(largest(radiance) + 0.012);
}

fn back_wall(position: vec2f, shine: vec3f) -> vec3f {
  let rough = noise_at(position, vec2f(30.0, 18.0), vec2f(0.0));
  let dusk = mix(vec3f(0.025, 0.032, 0.06), vec3f(0.075, 0.088, 0.13), position.y / f32(view.size.y));
  return brightened(dusk * (1.0 + 0.15 * rough.x), shine * (0.34 + 0.07 * rough.x));
}

fn with_clouds(behind: vec3f, position: vec2f, shine: vec3f, around: vec4f) -> vec3f {
  let rough = field_at(clouds, position).a;
  if (rough < 0.0001) {
    return behind;
  }
  let swirl = noise_at(position, vec2f(12.0), vec2f(1.0, -9.0));
  let wisp = noise_at(position + 7.0 * swirl.zw, vec2f(6.0), vec2f(-2.0, -22.0));
  let at = position + (2.0 * swirl.xy + 1.5 * wisp.xy) * saturate(1.0 - 4.0 * around.b);
  let cloud = field_at(clouds, at);
  // It ends where the unbent cloud does, so that the test above leaves no edge.
  let density = min(cloud.a, 8.0 * rough) * (1.0 + 0.5 * swirl.z + 0.7 * wisp.z);
  let cover = 1.0 - exp(-13.0 * density);
  // Daylight comes from above, so a cloud is pale where it thins out upward.
  let slope = exp(-8.0 * field_at(clouds, at - vec2f(1.5, 3.0)).a) - exp(-8.0 * cloud.a);
  let relief = 1.0 + 0.45 * slope + 0.12 * swirl.w + 0.1 * wisp.w;
  let own = cloud.rgb / max(cloud.a, 0.00001);
  let colour = brightened(saturate(own * relief), shine * (0.1 + own) * 0.8);
  return mix(behind, colour, 0.94 * cover);
}

fn with_flames(behind: vec3f, position: vec2f) -> vec3f {
  let lick = noise_at(position, vec2f(6.0, 11.0), vec2f(2.0, -36.0));
  let flame = field_at(flames, position + vec2f(3.0, 4.0) * lick.xy);
  let own = flame.rgb / max(flame.a, 0.0001);
  // What has cooled is thinner.
  let body = flame.a * (1.0 + 1.1 * lick.z) * (0.25 + 0.75 * largest(own) * largest(own));
  let cover = smoothstep(0.0, 0.2, body);
  // As on film, the weaker channels catch up where it is thick: red goes through yellow to white.
  let fire = (own * own + 0.035 * largest(own)) * cover * (1.7 + body * (4.0 + 18.0 * body));
  // A cell that burns alone is a spark.
  let cell = field_at(flame_cells, position);
  let spark = cell.rgb * cell.rgb * 4.0 * (1.0 - smoothstep(0.04, 0.16, flame.a));
  return brightened(behind * (1.0 - 0.6 * cover), fire + spark);
}

// Spray hangs in the air around liquid that is thrown about.
fn with_mist(behind: vec3f, around: vec4f) -> vec3f {
  return mix(behind, vec3f(0.72, 0.82, 0.92), 0.5 * around.r * (1.0 - exp(-4.0 * around.g)));
}

// The cells that a pixel covers. Colours are multiplied by their shares.
struct Coverage {
  firm: vec4f,    // Colour, and the share that hides what is behind.
  liquid: vec4f,  // Colour, and share.
  // The liquid's opacity, churn and glow, times its share; and the share of firm cells that keep
  // their own brightness, because they glow or belong to a picture.
  traits: vec4f,
}

fn coverage_of(look: vec2u, weight: f32) -> Coverage {
  let stuff = stuff_of(look);
  let colour = vec4f(stuff.colour, 1.0) * weight;
  let keeps = select(saturate(2.0 * stuff.glow), 1.0, entry_of(look).x / shade_count == 1u);
  return Coverage(colour * stuff.firm * stuff.opacity, colour * stuff.liquid,
                  vec4f(vec3f(stuff.opacity, stuff.churn, stuff.glow) * stuff.liquid,
                        keeps * stuff.firm) * weight);
}

fn with_liquid(behind: vec3f, cells: Coverage, position: vec2f, shine: vec3f, depth: f32,
               around: vec4f) -> vec3f {
  let own = cells.liquid.rgb / cells.liquid.a;
  let traits = cells.traits.xyz / cells.liquid.a;
  let clear = saturate(2.5 * (1.0 - traits.x));
  let glow = saturate(1.5 * traits.z);
  let one = noise_at(position, vec2f(17.0, 10.0), vec2f(2.0, 1.0));
  let other = noise_at(position, vec2f(13.0, 9.0), vec2f(-3.0, 1.0));
  let ridge = saturate(1.0 - 3.0 * abs(one.x + other.y));
  let veins = ridge * ridge;
  let slanted = vec2f(position.x - 0.3 * position.y, position.y);
  let shafts = smoothstep(-0.1, 0.4, noise_at(slanted, vec2f(11.0, 160.0), vec2f(1.0, 2.0)).x);

  // The weaker channels are lost first, so the deep is darker and purer.
  let hue = own / max(largest(own), 0.01);
  let shallow = 1.0 - depth;
  let dimming = depth * (0.4 + 0.6 * clear) * (1.0 - glow) * saturate(1.4 * largest(own));
  var colour = own * exp(-dimming * (1.7 - 0.65 * hue));
  let daylight = shallow * shallow * (0.8 + 0.4 * veins) + shafts * depth * saturate(0.82 - depth);
  colour = brightened(colour, sqrt(own) * own.g * vec3f(0.6, 1.15, 1.0) * clear * daylight);
  // What glows has hot veins in a darker crust.
  let molten = brightened(colour * (0.85 + 0.4 * one.z), own * own * (0.4 + 3.0 * veins));
  colour = mix(brightened(colour, shine * (0.15 + 0.5 * own)), molten, glow);
  let hides = mix(traits.x, 1.0, saturate(1.4 * depth) * traits.x);
  colour = mix(behind * mix(hue, vec3f(1.0), 0.6), colour, hides);

  let over = stuff_of(look_at(position - vec2f(0.0, max(1.0, 1.0 / view.scale))));
  let surface = (1.0 - over.firm - over.liquid) * saturate(3.0 * around.a);
  colour = brightened(colour, surface * (sqrt(own) * 0.55 + shine * 0.5));

  // Foam is fast liquid that has air near it. Lone drops keep more of their colour.
  let bubbles = noise_at(floor(position), vec2f(2.7), vec2f(7.0, -11.0)).x;
  let stirred = field_at(froth, position + 6.0 * vec2f(one.y, other.x));
  let churn = mix(stirred.g / max(stirred.a, 0.05), traits.y, around.r);
  let airy = 1.5 * around.r + 0.75 * shallow * shallow + 0.08;
  let foam = smoothstep(0.1, 1.0, churn * airy * (1.0 + bubbles + 1.2 * one.w + 0.8 * other.w));
  let white = mix(vec3f(1.0), hue, 0.1) * (0.3 + 0.7 * sqrt(largest(own)));
  return mix(colour, white, foam * clear * (1.0 - glow) * (0.5 + 0.45 * saturate(3.0 * around.a)));
}

// What lies far under its surface is in shade.
fn firm_colour(cells: Coverage, shine: vec3f, depth: f32) -> vec3f {
  let own = cells.firm.rgb / max(cells.firm.a, 0.001);
  let keeps = cells.traits.w;
  let shaded = own * (1.0 - 0.52 * smoothstep(0.2, 0.9, depth) * (1.0 - keeps));
  return brightened(shaded, shine * (0.08 + 1.7 * own) * (1.0 - 0.7 * keeps));
}

fn studio_colour(cells: Coverage, position: vec2f) -> vec4f {
  let lighting = field_at(light, position);
  let shine = shine_of(lighting.rgb);
  var colour = vec3f(0.0);
  if (cells.firm.a < 0.999) {
    let around = field_at(froth, position);
    colour = with_mist(back_wall(position, shine), around);
    colour = with_flames(with_clouds(colour, position, shine, around), position);
    if (cells.liquid.a > 0.001) {
      let wet = with_liquid(colour, cells, position, shine, lighting.a, around);
      colour = mix(colour, wet, saturate(cells.liquid.a / (1.0 - cells.firm.a)));
    }
  }
  return vec4f(mix(colour, firm_colour(cells, shine, lighting.a), cells.firm.a), 1.0);
}

@fragment
fn studio_whole_cells(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  let position = position_of(pixel);
  return studio_colour(coverage_of(look_at(position), 1.0), position);
}

@fragment
fn studio_blended_cells(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  let position = position_of(pixel);
  var sum = Coverage();
  for (var i = 0u; i < samples_a_side() * samples_a_side(); i++) {
    let at = pixel_sample(position, i);
    let cell = coverage_of(look_at(at.xy), at.z);
    sum = Coverage(sum.firm + cell.firm, sum.liquid + cell.liquid, sum.traits + cell.traits);
  }
  return studio_colour(sum, position);
}

@fragment
fn studio_glider(glider: Glider) -> @location(0) vec4f {
  return studio_colour(coverage_of(vec2u(round(glider.look)), 1.0), position_of(glider.pixel));
}
