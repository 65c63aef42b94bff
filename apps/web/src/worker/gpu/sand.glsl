// src/render/sand.wgsl for WebGL2, function for function. `bN` is its binding N. A storage buffer is
// a texture of words, in rows of 1024.

precision highp float;
precision highp int;
precision highp usampler2D;
precision highp usampler2DArray;

// The numbers and the uniforms that C++ gives sand.wgsl.
PRELUDE

const float glow_spread = 7.0;

uniform usampler2DArray b1;  // looks
uniform sampler2D b2;        // palette
uniform sampler2D b3;        // lens_colours
uniform sampler2D b4;        // glow
uniform sampler2D b5;        // half_blurred
uniform usampler2D b7;       // glides
uniform usampler2D b8;       // awake
uniform usampler2D b9;       // arrows
// The canvas's rows go up, and a texture's down. This is 0 for a texture.
uniform float canvas_height;

uint word(usampler2D words, uint i) { return texelFetch(words, ivec2(i % 1024u, i / 1024u), 0).x; }

#ifdef VERTEX

// The colour of a glider, or the shape of an arrow.
out vec4 varied;

vec4 cover() { return vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0, 1); }

vec4 place_glider() {
  uint index = uint(gl_VertexID);
  bool moving = index / 6u >= view.glides;
  uint first = 2u * ((index / 6u) % view.glides);
  ivec2 glide = ivec2(word(b7, first), word(b7, first + 1u));
  vec2 cell = vec2(ivec2(glide.x << 16, glide.x) >> 16);
  vec2 way = vec2(ivec2(glide.y << 24, glide.y << 16) >> 24);
  vec2 corner = vec2((uvec2(0x32u, 0x2Cu) >> (index % 6u)) & 1u);
  vec2 pixel = view.origin + (cell + corner + (moving ? view.phase : 0.0) * way) * view.scale;
  varied = texelFetch(b2, moving ? ivec2(glide.y >> 24, glide.y >> 16) & 255 : ivec2(0), 0);
  return vec4((pixel / view.target_size * 2.0 - 1.0) * vec2(1, canvas_height > 0.0 ? -1 : 1), 0, 1);
}

vec4 place_arrow() {
  uint index = uint(gl_VertexID);
  ivec2 arrow = ivec2(word(b9, 2u * (index / 6u)), word(b9, 2u * (index / 6u) + 1u));
  vec2 cell = vec2(ivec2(arrow.x << 16, arrow.x) >> 16);
  vec2 flow = vec2(ivec2(arrow.y << 16, arrow.y) >> 16);
  float speed = length(flow) / speed_scale;
  vec2 way = normalize(flow);
  float reach = view.arrow_spacing * (0.12 + 0.55 * speed / (speed + 1.5));
  vec2 corner = vec2((uvec2(0x32u, 0x2Cu) >> (index % 6u)) & 1u);
  vec2 at = (2.0 * corner - 1.0) * (vec2(1, 0.4) * reach + 2.0);
  vec2 pixel = view.origin + (cell + 0.5) * view.scale + at.x * way + at.y * vec2(-way.y, way.x);
  varied = vec4(at, reach, min(0.2 + 0.6 * speed, 0.95));
  return vec4((pixel / view.target_size * 2.0 - 1.0) * vec2(1, canvas_height > 0.0 ? -1 : 1), 0, 1);
}

void main() {
  varied = vec4(0);
  gl_Position = ENTRY();
}

#else

in vec4 varied;
out vec4 result;

vec4 colour_at(vec2 position) {
  uvec2 cell = min(uvec2(max(position, 0.0)), view.size - 1u);
  uvec2 layer = cell / layer_side;
  uint layers_across = (view.size.x + layer_side - 1u) / layer_side;
  uvec2 look = texelFetch(b1, ivec3(cell % layer_side, layer.y * layers_across + layer.x), 0).xy;
  if (view.lens == 0u) return texelFetch(b2, ivec2(look.yx), 0);
  vec3 tone = texelFetch(b3, ivec2(look.y, view.lens - 1u), 0).rgb;
  vec3 own = texelFetch(b2, ivec2(8, look.x), 0).rgb;
  float grey = look.x == 0u ? 0.0 : 0.1 + 0.2 * dot(own, vec3(0.3, 0.6, 0.1));
  return vec4(tone + (1.0 - tone) * grey * (1.0 - 0.6 * max(tone.r, tone.b)), 0);
}

vec4 mean_colour(vec2 corner, float side, int samples, bool only_glow) {
  vec4 sum = vec4(0);
  for (int y = 0; y < samples; y++) {
    for (int x = 0; x < samples; x++) {
      vec4 colour = colour_at(corner + (vec2(x, y) + 0.5) * side / float(samples));
      sum += colour * (only_glow ? colour.a : 1.0);
    }
  }
  return sum / float(samples * samples);
}

vec4 lit(vec4 colour, vec2 position) {
  vec2 at = (position - view.glow_origin) / (view.glow_texel * glow_side);
  vec3 light = textureLod(b4, at, 0.0).rgb * view.glow_strength;
  return vec4(colour.rgb + (1.0 - colour.rgb) * light * (1.0 - 0.6 * colour.a), 1);
}

vec2 position_of(vec2 pixel) { return (pixel - view.origin) / view.scale; }

vec4 gather_glow(vec2 texel) {
  vec2 corner = view.glow_origin + floor(texel) * view.glow_texel;
  return mean_colour(corner, view.glow_texel, min(int(view.glow_texel), 4), true);
}

vec4 blur(sampler2D source, vec2 texel, vec2 way) {
  float spread = max(glow_spread / view.glow_texel, 1.2);
  vec4 sum = vec4(textureLod(source, texel / glow_side, 0.0).rgb, 1);
  for (float offset = 1.5; offset < 10.0; offset += 2.0) {
    vec3 before = textureLod(source, (texel - offset * way) / glow_side, 0.0).rgb;
    vec3 after = textureLod(source, (texel + offset * way) / glow_side, 0.0).rgb;
    sum += 2.0 * exp(-offset * offset / (2.0 * spread * spread)) * vec4(before + after, 2);
  }
  return sum / sum.a;
}

vec4 blur_across(vec2 texel) { return blur(b4, texel, vec2(1, 0)); }
vec4 blur_down(vec2 texel) { return blur(b5, texel, vec2(0, 1)); }
vec4 whole_cells(vec2 pixel) { return lit(colour_at(position_of(pixel)), position_of(pixel)); }
vec4 shade_glider(vec2 pixel) { return lit(varied, position_of(pixel)); }

vec4 blended_cells(vec2 pixel) {
  vec2 position = position_of(pixel);
  float side = 1.0 / view.scale;
  vec2 first = position - side / 2.0;
  if (side > 1.0) return lit(mean_colour(first, side, min(int(ceil(side)), 3), false), position);
  vec2 last = first + side;
  vec2 share = min(fract(last) / side, 1.0);
  vec4 top = mix(colour_at(first), colour_at(vec2(last.x, first.y)), share.x);
  vec4 bottom = mix(colour_at(vec2(first.x, last.y)), colour_at(last), share.x);
  return lit(mix(top, bottom, share.y), position);
}

vec4 shade_arrow(vec2 pixel) {
  float along = varied.x;
  float across = abs(varied.y);
  float reach = varied.z;
  float head = max(0.9 * (across - 0.48 * (reach - along)), 0.3 * reach - along);
  float tail = max(across - 0.07 * (along + reach), max(along - 0.4 * reach, -reach - along));
  float outside = min(head, tail);
  float cover = clamp(0.5 - outside, 0.0, 1.0);
  float alpha = max(cover, 0.35 * clamp(1.5 - outside, 0.0, 1.0));
  return vec4(vec3(cover / max(alpha, 0.001)), alpha * varied.w);
}

vec4 mark_chunks(vec2 pixel) {
  vec2 position = position_of(pixel);
  uvec2 chunk = min(uvec2(position), view.size - 1u) / chunk_size;
  uint index = chunk.y * ((view.size.x + chunk_size - 1u) / chunk_size) + chunk.x;
  vec2 within = (position - vec2(chunk * chunk_size)) * view.scale;
  bool on_border = min(within.x, within.y) < 1.0 && view.scale >= 0.5;
  float is_awake = float((word(b8, index / 32u) >> (index % 32u)) & 1u);
  return vec4(0.3, 1, 0.55, is_awake * (on_border ? 0.55 : 0.16));
}

void main() {
  vec2 pixel = gl_FragCoord.xy;
  result = ENTRY(canvas_height > 0.0 ? vec2(pixel.x, canvas_height - pixel.y) : pixel);
}

#endif
