// Calls the function that the pipeline names.

#ifdef VERTEX

void main() {
  varied = vec4(0);
  gl_Position = ENTRY();
}

#else

out vec4 result;

void main() {
  vec2 pixel = gl_FragCoord.xy;
  result = ENTRY(canvas_height > 0.0 ? vec2(pixel.x, canvas_height - pixel.y) : pixel);
}

#endif
