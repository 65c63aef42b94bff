// src/render/sand/fields.wgsl.

#ifndef VERTEX

const float cloud_spread = 3.4;

#define optics b4
uniform sampler2D optics;
#define source b10
uniform sampler2D source;
#define ground b11
uniform sampler2D ground;

struct Stuff {
  vec3 colour;
  float glow;
  float opacity;
  float churn;
  float firm;
  float liquid;
  float cloud;
  float flame;
};

Stuff stuff_of(uvec2 look) {
  vec4 colour = texelFetch(b2, entry_of(look), 0);
  vec4 kind = texelFetch(optics, entry_of(look), 0);
  float firm = look.x == 0u ? 0.0 : 1.0 - kind.g - kind.b - kind.a;
  float churn = float(look.y >> churn_shift) / 3.0 * saturate(2.5 * (1.0 - kind.r));
  return Stuff(colour.rgb, colour.a, kind.r, churn, firm, kind.g, kind.b, kind.a);
}

vec4 field_at(sampler2D field, vec2 position) {
  return textureLod(field, (position - view.area_origin) / view.area_size, 0.0);
}

vec4 source_at(vec2 texel) {
  return textureLod(source, texel / vec2(textureSize(source, 0)), 0.0);
}

const uint of_flames = 0u;
const uint of_clouds = 1u;
const uint of_ground = 2u;
const uint of_lamps = 3u;

vec4 lamp_of(Stuff stuff);

vec4 share_of(uint field, Stuff stuff) {
  if (field == of_flames) {
    return vec4(stuff.colour, 1.0) * stuff.flame * stuff.opacity;
  }
  if (field == of_clouds) {
    return vec4(stuff.colour, 1.0) * stuff.cloud * stuff.opacity * stuff.opacity;
  }
  if (field == of_ground) {
    return vec4(1.0 - stuff.firm - stuff.liquid, stuff.churn, stuff.firm, stuff.liquid);
  }
  return lamp_of(stuff);
}

vec4 gather(uint field, vec2 texel, float coarseness) {
  float side = coarseness * view.area_texel;
  vec2 corner = view.area_origin + floor(texel) * side;
  if (any(lessThan(corner, vec2(0.0))) || any(greaterThanEqual(corner, vec2(view.size)))) {
    vec4 beyond = corner.y < 0.0 ? vec4(1.0, 0.0, 0.0, 0.0) : vec4(0.0, 0.0, 1.0, 0.0);
    return field == of_ground ? beyond : vec4(0.0);
  }
  uint count = min(uint(side), 4u);
  vec4 sum = vec4(0.0);
  for (uint i = 0u; i < count * count; i++) {
    vec2 place = (vec2(i % count, i / count) + 0.5) / float(count);
    sum += share_of(field, stuff_of(look_at(corner + place * side)));
  }
  return sum / float(count * count);
}

vec4 gather_flames(vec2 texel) {
  return gather(of_flames, texel, 1.0);
}

vec4 gather_clouds(vec2 texel) {
  return gather(of_clouds, texel, 2.0);
}

vec4 gather_ground(vec2 texel) {
  return gather(of_ground, texel, 2.0);
}

vec4 soften(vec2 texel) {
  vec4 sum = vec4(0.0);
  for (uint i = 0u; i < 9u; i++) {
    vec2 place = vec2(i % 3u, i / 3u) - 1.0;
    sum += source_at(texel + place * 4.0 / 3.0);
  }
  return sum / 9.0;
}

vec4 shape_flames(vec2 texel) {
  float reach = max(1.0 / view.area_texel, 0.4);
  vec2 at = texel;
  vec2 beside = vec2(1.3, 0.0) * reach;
  vec2 below = vec2(0.0, 1.0) * reach;
  return 0.1 * source_at(at - 1.4 * below) +
         0.2 * source_at(at + 0.4 * below) +
         0.1 * (source_at(at - beside - 0.5 * below) + source_at(at + beside - 0.5 * below)) +
         0.1 * (source_at(at - beside + 1.5 * below) + source_at(at + beside + 1.5 * below)) +
         0.16 * source_at(at + 2.4 * below) +
         0.14 * source_at(at + 4.4 * below);
}

vec4 spread(vec2 texel, vec2 way) {
  float deviation = max(cloud_spread / (2.0 * view.area_texel), 0.6);
  vec2 last = vec2(textureSize(source, 0)) - 1.0;
  vec4 sum = texelFetch(source, ivec2(texel), 0);
  float weights = 1.0;
  for (float side = -1.0; side < 2.0; side += 2.0) {
    float open = 1.0;
    for (float offset = 1.0; offset < 5.0; offset += 1.0) {
      ivec2 at = ivec2(clamp(texel + side * offset * way, vec2(0.0), last));
      open *= saturate(1.0 - 2.0 * texelFetch(ground, at, 0).b);
      float weight = open * exp(-offset * offset / (2.0 * deviation * deviation));
      sum += weight * texelFetch(source, at, 0);
      weights += weight;
    }
  }
  return sum / weights;
}

vec4 spread_across(vec2 texel) {
  return spread(texel, vec2(1.0, 0.0));
}

vec4 spread_down(vec2 texel) {
  return spread(texel, vec2(0.0, 1.0));
}

#endif
