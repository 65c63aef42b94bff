// src/render/sand/cells.wgsl for WebGL2, function for function, as are the files beside this. The
// reasons are given there. `bN` is binding N. A storage buffer is a texture of words, in rows of 1024.

precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
precision highp usampler2DArray;

// The numbers and the uniforms that C++ puts before the WGSL.
PRELUDE

#define saturate(value) clamp(value, 0.0, 1.0)

uniform usampler2DArray b1;  // looks
uniform sampler2D b2;        // palette
uniform sampler2D b3;        // lens_colours
uniform usampler2D b7;       // glides
// The canvas's rows go up, and a texture's down. This is 0 for a texture.
uniform float canvas_height;

uint word(usampler2D words, uint i) { return texelFetch(words, ivec2(i % 1024u, i / 1024u), 0).x; }

#ifdef VERTEX

// The look of a glider, or the shape of an arrow.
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
  varied = vec4(moving ? ivec2(glide.y >> 16, glide.y >> 24) & 255 : ivec2(0), 0, 0);
  return vec4((pixel / view.target_size * 2.0 - 1.0) * vec2(1, canvas_height > 0.0 ? -1 : 1), 0, 1);
}

#else

in vec4 varied;

uvec2 look_at(vec2 position) {
  uvec2 cell = min(uvec2(max(position, 0.0)), view.size - 1u);
  uvec2 layer = cell / layer_side;
  uint layers_across = (view.size.x + layer_side - 1u) / layer_side;
  return texelFetch(b1, ivec3(cell % layer_side, layer.y * layers_across + layer.x), 0).xy;
}

ivec2 entry_of(uvec2 look) { return ivec2(look.y & ((1u << churn_shift) - 1u), look.x); }

vec3 colour_at(vec2 position) {
  uvec2 look = look_at(position);
  if (view.lens == 0u) return texelFetch(b2, entry_of(look), 0).rgb;
  vec3 tone = texelFetch(b3, ivec2(look.y, view.lens - 1u), 0).rgb;
  vec3 own = texelFetch(b2, ivec2(8, look.x), 0).rgb;
  float grey = look.x == 0u ? 0.0 : 0.1 + 0.2 * dot(own, vec3(0.3, 0.6, 0.1));
  return tone + (1.0 - tone) * grey * (1.0 - 0.6 * max(tone.r, tone.b));
}

vec2 position_of(vec2 pixel) { return (pixel - view.origin) / view.scale; }

uint samples_a_side() { return view.scale < 0.5 ? 3u : 2u; }

vec3 pixel_sample(vec2 position, uint index) {
  uint count = samples_a_side();
  vec2 place = vec2(index % count, index / count);
  float side = 1.0 / view.scale;
  vec2 first = position - side / 2.0;
  if (side > 1.0)
    return vec3(first + (place + 0.5) * side / float(count), 1.0 / float(count * count));
  vec2 share = min(fract(first + side) / side, 1.0);
  vec2 weight = mix(1.0 - share, share, place);
  return vec3(first + place * side, weight.x * weight.y);
}

vec4 plain_whole_cells(vec2 pixel) { return vec4(colour_at(position_of(pixel)), 1); }

vec4 plain_blended_cells(vec2 pixel) {
  vec3 sum = vec3(0);
  for (uint i = 0u; i < samples_a_side() * samples_a_side(); i++) {
    vec3 at = pixel_sample(position_of(pixel), i);
    sum += at.z * colour_at(at.xy);
  }
  return vec4(sum, 1);
}

vec4 plain_glider(vec2 pixel) {
  return vec4(texelFetch(b2, entry_of(uvec2(round(varied.xy))), 0).rgb, 1);
}

#endif
