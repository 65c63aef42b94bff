// tank/probes/pools.cpp. The particles must be sorted.
//
// Each particle points to a lower one of its pool, and the lowest to itself. A pointer is only ever
// lowered, so all threads can join pools at once, and the end does not depend on their order.

const SIGN = 0x80000000u;

struct Member { parent: atomic<u32>, size: atomic<u32> }

@group(0) @binding(40) var<storage, read_write> members: array<Member>;
@group(0) @binding(41) var<uniform> gauge: Gauge;
@group(0) @binding(42) var<storage, read_write> reading: Reading;

fn root_of(particle: u32) -> u32 {
  var at = particle;
  var parent = atomicLoad(&members[at].parent);
  while (parent != at) {
    let next = atomicLoad(&members[parent].parent);
    if (next != parent) { atomicMin(&members[at].parent, next); }
    at = parent;
    parent = next;
  }
  return at;
}

// Returns a particle of the joint pool that is at or near its root.
fn join(first: u32, second: u32) -> u32 {
  var a = root_of(first);
  var b = root_of(second);
  while (a != b) {
    let high = max(a, b);
    let low = min(a, b);
    if (atomicCompareExchangeWeak(&members[high].parent, high, low).exchanged) { return low; }
    a = root_of(high);
    b = root_of(low);
  }
  return a;
}

@compute @workgroup_size(WORKGROUP)
fn begin_pools(@builtin(global_invocation_id) thread: vec3u) {
  if (!is_alive(thread.x)) { return; }
  atomicStore(&members[thread.x].parent, thread.x);
  atomicStore(&members[thread.x].size, 0u);
}

@compute @workgroup_size(WORKGROUP)
fn link_pools(@builtin(global_invocation_id) thread: vec3u) {
  let i = thread.x;
  if (!is_alive(i)) { return; }
  let point = positions[i].xyz;
  let place = place_of(point);
  var own = i;
  for (var row = 0u; row < ROWS; row++) {
    let range = range_near(place, row);
    for (var j = range.x; j < min(range.y, i); j++) {
      let other = image_of(positions[j].xyz, point);
      if (distance(point, other) < LINK_LENGTH * params.spacing && are_near(point, other)) { own = join(own, j); }
    }
  }
}

@compute @workgroup_size(WORKGROUP)
fn count_pools(@builtin(global_invocation_id) thread: vec3u) {
  if (is_alive(thread.x)) { atomicAdd(&members[root_of(thread.x)].size, 1u); }
}

fn pool_size(i: u32) -> u32 { return atomicLoad(&members[root_of(i)].size); }
fn is_gauged(i: u32) -> bool { return all(abs(positions[i].xyz - gauge.centre) < gauge.reach); }

@compute @workgroup_size(WORKGROUP)
fn choose_pool(@builtin(global_invocation_id) thread: vec3u) {
  if (!is_alive(thread.x)) { return; }
  let size = pool_size(thread.x);
  if (size > atomicLoad(&reading.largest)) { atomicMax(&reading.largest, size); }
  if (is_gauged(thread.x) && size > atomicLoad(&reading.size)) { atomicMax(&reading.size, size); }
}

@compute @workgroup_size(WORKGROUP)
fn measure_pool(@builtin(global_invocation_id) thread: vec3u) {
  let i = thread.x;
  if (!is_alive(i) || !is_gauged(i) || pool_size(i) != atomicLoad(&reading.size)) { return; }
  let bits = bitcast<u32>(dot(positions[i].xyz, gauge.way));
  let rank = select(bits | SIGN, ~bits, bits >= SIGN);
  if (rank > atomicLoad(&reading.furthest)) { atomicMax(&reading.furthest, rank); }
}
