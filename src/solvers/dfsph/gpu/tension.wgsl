// surface_tension.cpp. It runs between steps, when `unknowns` is free to hold each particle's pull.

// With the reach of the tension, which is two rows.
fn range_far(place: Place, which: u32) -> vec2u {
  let side = vec2u(which, which / 5u) % 5u;
  let offset = vec2f(side) - 2.0 - place.within;
  let gap = max(max(offset, -1.0 - offset), vec2f(0));
  let left = 4.0 - dot(gap, gap);
  if (left <= 0.0) { return vec2u(0); }
  return range_in((place.row + side + params.cells.yz - 2u) % params.cells.yz, place.x, sqrt(left), which >= 25u);
}

// Over the neighbours: the way to each, times 1 - r²/h² and the pair's pulls; and that factor squared.
fn sum_far(i: u32, with_pulls: bool) -> vec4f {
  let point = positions[i].xyz;
  let place = place_of(point);
  var sum = vec4f(0);
  for (var row = 0u; row < 25u * WALKS; row++) {
    let range = range_far(place, row);
    for (var j = range.x; j < range.y; j++) {
      let other = image_of(positions[j].xyz, point);
      if (!are_near(point, other)) { continue; }
      let toward = other - point;
      let rest = 1.0 - dot(toward, toward) / (kernel_radius() * kernel_radius());
      if (with_pulls) {
        sum += vec4f((unknowns[i].x + unknowns[j].x) * rest * toward, 0);
      } else {
        sum.w += rest * rest;
      }
    }
  }
  return sum;
}

@compute @workgroup_size(WORKGROUP)
fn find_pulls(@builtin(global_invocation_id) thread: vec3u) {
  let i = thread.x;
  if (!is_alive(i)) { return; }
  capillary = true;
  let wall = solid_share(positions[i].xyz);
  let lack = FULL - params.fullness_weight * sum_far(i, false).w - wall.w;
  let pull = params.tension * clamp(lack, 0.0, MOST_LACK);
  unknowns[i].x = pull;
  drags[i] += vec4f(part_of(i).x * (pull + params.adhesion) * wall.xyz, 0);
}

@compute @workgroup_size(WORKGROUP)
fn add_pulls(@builtin(global_invocation_id) thread: vec3u) {
  let i = thread.x;
  if (!is_alive(i)) { return; }
  capillary = true;
  drags[i] += 4.0 * part_of(i).x * params.fullness_weight / (kernel_radius() * kernel_radius()) * sum_far(i, true);
}
