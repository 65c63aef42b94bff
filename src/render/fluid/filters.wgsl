// Smoothing, along one axis at a time.

struct Sweep { direction: vec2f, width: f32 }

@group(0) @binding(2) var<uniform> sweep: Sweep;
@group(0) @binding(3) var source: texture_2d<f32>;

// A narrow-range filter (Truong and Yuksel, 2018), whose width is in spacings. What is much nearer
// is another surface and is left out, on both sides so as not to tilt this one. What is much
// further is drawn in, which rounds an edge where leaving it out would flatten it.
@fragment
fn smooth_depth(screen: Screen) -> @location(0) vec4f {
  let pixel = vec2i(screen.pixel.xy);
  let own = textureLoad(source, pixel, 0).r;
  if (own == 0.0) { return vec4f(0); }
  let reach = min(sweep.width * view.spacing * view.focal / own, 0.06 * view.size.y);
  let taps = clamp(ceil(reach), 1.0, 10.0);
  let range = 2.5 * view.spacing;
  var nearest = vec2f(own - range);
  var furthest = vec2f(own + range);
  var sum = vec2f(own, 1);
  for (var k = 1.0; k <= taps; k += 1.0) {
    let offset = vec2i(sweep.direction * round(k * max(reach / taps, 1.0)));
    let last = vec2i(view.size) - 1;
    let both = vec2f(textureLoad(source, clamp(pixel - offset, vec2i(0), last), 0).r,
                     textureLoad(source, clamp(pixel + offset, vec2i(0), last), 0).r);
    let beyond = (both == vec2f(0)) | (both > furthest);
    if (any(!beyond & (both < nearest))) { continue; }
    // The range follows a slope, so that a surface seen at a glancing angle stays whole.
    nearest = select(min(nearest, both - range), nearest, beyond);
    furthest = select(max(furthest, both + range), furthest, beyond);
    let depths = select(both, vec2f(own + 0.7 * view.spacing), beyond);
    sum += exp(-2.5 * k * k / (taps * taps)) * vec2f(depths.x + depths.y, 2);
  }
  return vec4f(sum.x / sum.y);
}

// A Gaussian, whose width is in texels.
@fragment
fn blur(screen: Screen) -> @location(0) vec4f {
  let stride = sweep.direction * sweep.width / 3.0 / vec2f(textureDimensions(source));
  var sum = vec4f(0);
  for (var k = -3.0; k <= 3.0; k += 1.0) {
    sum += exp(-0.25 * k * k) * textureSampleLevel(source, bilinear, screen.uv + k * stride, 0.0);
  }
  return sum / 3.5042;
}
