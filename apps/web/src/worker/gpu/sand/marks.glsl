// src/render/sand/marks.wgsl.

uniform usampler2D b8;  // awake
uniform usampler2D b9;  // arrows

#ifdef VERTEX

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

#else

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

#endif
