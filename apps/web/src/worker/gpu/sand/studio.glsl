// src/render/sand/studio.wgsl.

#ifndef VERTEX

#define noise b5
uniform sampler2D noise;
#define flames b14
uniform sampler2D flames;
#define clouds b15
uniform sampler2D clouds;
#define light b16
uniform sampler2D light;
#define flame_cells b17
uniform sampler2D flame_cells;

vec4 noise_at(vec2 position, vec2 blob, vec2 laps) {
  vec2 at = fract(position / blob * (16.0 / noise_side) - laps * view.cycle);
  return textureLod(noise, (at * noise_side + 0.5) / (noise_side + 1.0), 0.0) - 0.5;
}

float largest(vec3 colour) {
  return max(colour.r, max(colour.g, colour.b));
}

vec3 brightened(vec3 colour, vec3 more) {
  return 1.0 - (1.0 - colour) * exp(-more);
}

vec3 shine_of(vec3 radiance) {
  return 1.3 * radiance * inversesqrt(largest(radiance) + 0.012);
}

vec3 back_wall(vec2 position, vec3 shine) {
  vec4 rough = noise_at(position, vec2(30.0, 18.0), vec2(0.0));
  vec3 dusk = mix(vec3(0.025, 0.032, 0.06), vec3(0.075, 0.088, 0.13), position.y / float(view.size.y));
  return brightened(dusk * (1.0 + 0.15 * rough.x), shine * (0.34 + 0.07 * rough.x));
}

vec3 with_clouds(vec3 behind, vec2 position, vec3 shine, vec4 around) {
  float rough = field_at(clouds, position).a;
  if (rough < 0.0001) {
    return behind;
  }
  vec4 swirl = noise_at(position, vec2(12.0), vec2(1.0, -9.0));
  vec4 wisp = noise_at(position + 7.0 * swirl.zw, vec2(6.0), vec2(-2.0, -22.0));
  vec2 at = position + (2.0 * swirl.xy + 1.5 * wisp.xy) * saturate(1.0 - 4.0 * around.b);
  vec4 cloud = field_at(clouds, at);
  float density = min(cloud.a, 8.0 * rough) * (1.0 + 0.5 * swirl.z + 0.7 * wisp.z);
  float cover = 1.0 - exp(-13.0 * density);
  float slope = exp(-8.0 * field_at(clouds, at - vec2(1.5, 3.0)).a) - exp(-8.0 * cloud.a);
  float relief = 1.0 + 0.45 * slope + 0.12 * swirl.w + 0.1 * wisp.w;
  vec3 own = cloud.rgb / max(cloud.a, 0.00001);
  vec3 colour = brightened(saturate(own * relief), shine * (0.1 + own) * 0.8);
  return mix(behind, colour, 0.94 * cover);
}

vec3 with_flames(vec3 behind, vec2 position) {
  vec4 lick = noise_at(position, vec2(6.0, 11.0), vec2(2.0, -36.0));
  vec4 flame = field_at(flames, position + vec2(3.0, 4.0) * lick.xy);
  vec3 own = flame.rgb / max(flame.a, 0.0001);
  float body = flame.a * (1.0 + 1.1 * lick.z) * (0.25 + 0.75 * largest(own) * largest(own));
  float cover = smoothstep(0.0, 0.2, body);
  vec3 fire = (own * own + 0.035 * largest(own)) * cover * (1.7 + body * (4.0 + 18.0 * body));
  vec4 cell = field_at(flame_cells, position);
  vec3 spark = cell.rgb * cell.rgb * 4.0 * (1.0 - smoothstep(0.04, 0.16, flame.a));
  return brightened(behind * (1.0 - 0.6 * cover), fire + spark);
}

vec3 with_mist(vec3 behind, vec4 around) {
  return mix(behind, vec3(0.72, 0.82, 0.92), 0.5 * around.r * (1.0 - exp(-4.0 * around.g)));
}

struct Coverage {
  vec4 firm;
  vec4 liquid;
  vec4 traits;
};

Coverage coverage_of(uvec2 look, float weight) {
  Stuff stuff = stuff_of(look);
  vec4 colour = vec4(stuff.colour, 1.0) * weight;
  float keeps = uint(entry_of(look).x) / shade_count == 1u ? 1.0 : saturate(2.0 * stuff.glow);
  return Coverage(colour * stuff.firm * stuff.opacity, colour * stuff.liquid,
                  vec4(vec3(stuff.opacity, stuff.churn, stuff.glow) * stuff.liquid,
                        keeps * stuff.firm) * weight);
}

vec3 with_liquid(vec3 behind, Coverage cells, vec2 position, vec3 shine, float depth,
               vec4 around) {
  vec3 own = cells.liquid.rgb / cells.liquid.a;
  vec3 traits = cells.traits.xyz / cells.liquid.a;
  float clear = saturate(2.5 * (1.0 - traits.x));
  float glow = saturate(1.5 * traits.z);
  vec4 one = noise_at(position, vec2(17.0, 10.0), vec2(2.0, 1.0));
  vec4 other = noise_at(position, vec2(13.0, 9.0), vec2(-3.0, 1.0));
  float ridge = saturate(1.0 - 3.0 * abs(one.x + other.y));
  float veins = ridge * ridge;
  vec2 slanted = vec2(position.x - 0.3 * position.y, position.y);
  float shafts = smoothstep(-0.1, 0.4, noise_at(slanted, vec2(11.0, 160.0), vec2(1.0, 2.0)).x);

  vec3 hue = own / max(largest(own), 0.01);
  float shallow = 1.0 - depth;
  float dimming = depth * (0.4 + 0.6 * clear) * (1.0 - glow) * saturate(1.4 * largest(own));
  vec3 colour = own * exp(-dimming * (1.7 - 0.65 * hue));
  float daylight = shallow * shallow * (0.8 + 0.4 * veins) + shafts * depth * saturate(0.82 - depth);
  colour = brightened(colour, sqrt(own) * own.g * vec3(0.6, 1.15, 1.0) * clear * daylight);
  vec3 molten = brightened(colour * (0.85 + 0.4 * one.z), own * own * (0.4 + 3.0 * veins));
  colour = mix(brightened(colour, shine * (0.15 + 0.5 * own)), molten, glow);
  float hides = mix(traits.x, 1.0, saturate(1.4 * depth) * traits.x);
  colour = mix(behind * mix(hue, vec3(1.0), 0.6), colour, hides);

  Stuff over = stuff_of(look_at(position - vec2(0.0, max(1.0, 1.0 / view.scale))));
  float surface = (1.0 - over.firm - over.liquid) * saturate(3.0 * around.a);
  colour = brightened(colour, surface * (sqrt(own) * 0.55 + shine * 0.5));

  float bubbles = noise_at(floor(position), vec2(2.7), vec2(7.0, -11.0)).x;
  vec4 stirred = field_at(froth, position + 6.0 * vec2(one.y, other.x));
  float churn = mix(stirred.g / max(stirred.a, 0.05), traits.y, around.r);
  float airy = 1.5 * around.r + 0.75 * shallow * shallow + 0.08;
  float foam = smoothstep(0.1, 1.0, churn * airy * (1.0 + bubbles + 1.2 * one.w + 0.8 * other.w));
  vec3 white = mix(vec3(1.0), hue, 0.1) * (0.3 + 0.7 * sqrt(largest(own)));
  return mix(colour, white, foam * clear * (1.0 - glow) * (0.5 + 0.45 * saturate(3.0 * around.a)));
}

vec3 firm_colour(Coverage cells, vec3 shine, float depth) {
  vec3 own = cells.firm.rgb / max(cells.firm.a, 0.001);
  float keeps = cells.traits.w;
  vec3 shaded = own * (1.0 - 0.52 * smoothstep(0.2, 0.9, depth) * (1.0 - keeps));
  return brightened(shaded, shine * (0.08 + 1.7 * own) * (1.0 - 0.7 * keeps));
}

vec4 studio_colour(Coverage cells, vec2 position) {
  vec4 lighting = field_at(light, position);
  vec3 shine = shine_of(lighting.rgb);
  vec3 colour = vec3(0.0);
  if (cells.firm.a < 0.999) {
    vec4 around = field_at(froth, position);
    colour = with_mist(back_wall(position, shine), around);
    colour = with_flames(with_clouds(colour, position, shine, around), position);
    if (cells.liquid.a > 0.001) {
      vec3 wet = with_liquid(colour, cells, position, shine, lighting.a, around);
      colour = mix(colour, wet, saturate(cells.liquid.a / (1.0 - cells.firm.a)));
    }
  }
  return vec4(mix(colour, firm_colour(cells, shine, lighting.a), cells.firm.a), 1.0);
}

vec4 studio_whole_cells(vec2 pixel) {
  vec2 position = position_of(pixel);
  return studio_colour(coverage_of(look_at(position), 1.0), position);
}

vec4 studio_blended_cells(vec2 pixel) {
  vec2 position = position_of(pixel);
  Coverage sum = Coverage(vec4(0), vec4(0), vec4(0));
  for (uint i = 0u; i < samples_a_side() * samples_a_side(); i++) {
    vec3 at = pixel_sample(position, i);
    Coverage cell = coverage_of(look_at(at.xy), at.z);
    sum = Coverage(sum.firm + cell.firm, sum.liquid + cell.liquid, sum.traits + cell.traits);
  }
  return studio_colour(sum, position);
}

vec4 studio_glider(vec2 pixel) {
  return studio_colour(coverage_of(uvec2(round(varied.xy)), 1.0), position_of(pixel));
}

#endif
