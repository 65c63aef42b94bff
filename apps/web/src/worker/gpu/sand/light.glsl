// src/render/sand/light.wgsl.

#ifndef VERTEX

const float pi = 3.14159265;

#define lamps b12
uniform sampler2D lamps;
#define froth b13
uniform sampler2D froth;

vec4 lamp_of(Stuff stuff) {
  float dense = stuff.opacity * stuff.opacity;
  float takes = (stuff.firm + stuff.liquid) * dense * dense * 0.24 + stuff.flame * 0.1 +
              stuff.cloud * dense * 0.06;
  return vec4(stuff.colour * stuff.glow * view.glow, takes);
}

vec4 gather_lamps(vec2 texel) {
  return gather(of_lamps, texel, 4.0);
}

vec4 march(vec2 origin, vec2 way, float first, uint steps, float stride) {
  vec3 sum = vec3(0.0);
  float through = 1.0;
  for (uint i = 0u; i < steps && through > 0.01; i++) {
    float along = first + (float(i) + 0.5) * stride;
    vec4 lamp = field_at(lamps, origin + along * way);
    float takes = max(lamp.a, 0.001);
    float passes = exp(-takes * stride);
    float fading = saturate(1.0 - along / light_reach);
    sum += lamp.rgb * (through * fading * fading * (1.0 - passes) / takes);
    through *= passes;
  }
  return vec4(sum, through);
}

struct Probe {
  vec2 place;
  uint first_ray;
};

Probe probe_of(vec2 texel, uint level) {
  uint tiles = 1u << level;
  uvec2 probes = uvec2(textureSize(lamps, 0)) / tiles;
  uvec2 tile = uvec2(texel) / probes;
  return Probe((vec2(uvec2(texel) % probes) + 0.5) * float(tiles), 4u * (tile.y * tiles + tile.x));
}

vec4 stretch(Probe probe, uint ray, uint level) {
  float side = 4.0 * view.area_texel;
  float quarters = float(1u << (2u * level));
  float angle = (float(ray) + 0.5) * pi / (2.0 * quarters);
  uint steps = level == 0u ? 2u : (level == 1u ? 6u : 18u);
  return march(view.area_origin + probe.place * side, vec2(cos(angle), sin(angle)),
               0.5 * (quarters - 1.0) * side, steps, 1.5 * quarters * side / float(steps));
}

vec3 joined_rays(vec2 texel, uint level) {
  Probe probe = probe_of(texel, level);
  uint tiles = 2u << level;
  vec2 probes = vec2(uvec2(textureSize(lamps, 0)) / tiles);
  vec2 within = clamp(probe.place / float(tiles), vec2(0.5), probes - 0.5);
  vec3 sum = vec3(0.0);
  for (uint ray = probe.first_ray; ray < probe.first_ray + 4u; ray++) {
    vec4 near = stretch(probe, ray, level);
    sum += near.rgb + near.a * source_at(vec2(ray % tiles, ray / tiles) * probes + within).rgb;
  }
  return sum / 4.0;
}

float depth_at(vec2 position) {
  if (field_at(froth, position).r > 0.99) {
    return 0.0;
  }
  float width = float(view.size.x);
  float inset = min(6.0 * view.area_texel, 0.5 * width);
  float daylight = 0.0;
  for (float ray = -2.0; ray < 3.0; ray += 1.0) {
    vec2 way = vec2(sin(0.33 * ray), -cos(0.33 * ray));
    float under = 1.0;
    float depth = 0.0;
    float along = 0.0;
    for (float stride = 3.0; stride < 15.0 && under > 0.01; stride += 1.0) {
      vec2 ahead = position + (along + 0.5 * stride) * way;
      under *= 1.0 - field_at(froth, vec2(clamp(ahead.x, inset, width - inset), ahead.y)).r;
      depth += under * stride;
      along += stride;
    }
    daylight += exp(-depth / 55.0) / 5.0;
  }
  return 1.0 - daylight;
}

vec4 cast_far(vec2 texel) {
  Probe probe = probe_of(texel, 2u);
  vec3 sum = vec3(0.0);
  for (uint ray = probe.first_ray; ray < probe.first_ray + 4u; ray++) {
    sum += stretch(probe, ray, 2u).rgb;
  }
  return vec4(sum / 4.0, 0.0);
}

vec4 cast_middle(vec2 texel) {
  return vec4(joined_rays(texel, 1u), 0.0);
}

vec4 cast_near(vec2 texel) {
  vec2 position = view.area_origin + texel * 4.0 * view.area_texel;
  return vec4(joined_rays(texel, 0u), depth_at(position));
}

#endif
