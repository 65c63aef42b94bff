// tank/probes/pools.cpp. The particles must be sorted.
//
// Each particle points to a lower one of its pool, and the lowest to itself. A pointer is only ever
// lowered, so all threads can join pools at once, and the end does not depend on their order.

const SIGN = 0x80000000u;

struct Member { parent: atomic<u32>, size: atomic<u32> }

@group(0) @binding(40) var<storage, read_write> pool_members: array<Member>;
@group(0) @binding(41) var<uniform> pool_query: PoolQuery;
@group(0) @binding(42) var<storage, read_write> pool_reading: PoolReading;

fn root_of(particle: u32) -> u32 {
  var at = particle;
  var parent = atomicLoad(&pool_members[at].parent);
  while (parent != at) {
    let next = atomicLoad(&pool_members[parent].parent);
    if (next != parent) { atomicMin(&pool_members[at].parent, next); }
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
    if (atomicCompareExchangeWeak(&pool_members[high].parent, high, low).exchanged) { return low; }
    a = root_of(high);
    b = root_of(low);
  }
  return a;
}

@compute @workgroup_size(WORKGROUP)
fn begin_pools(@builtin(global_invocation_id) thread: vec3u) {
  if (!is_alive(thread.x)) { return; }
  atomicStore(&pool_members[thread.x].parent, thread.x);
  atomicStore(&pool_members[thread.x].size, 0u);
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
  if (is_alive(thread.x)) { atomicAdd(&pool_members[root_of(thread.x)].size, 1u); }
}

fn pool_size(i: u32) -> u32 { return atomicLoad(&pool_members[root_of(i)].size); }
fn is_in_box(i: u32) -> bool { return all(abs(positions[i].xyz - pool_query.centre) < pool_query.reach); }

@compute @workgroup_size(WORKGROUP)
fn choose_pool(@builtin(global_invocation_id) thread: vec3u) {
  if (!is_alive(thread.x)) { return; }
  let size = pool_size(thread.x);
  if (size > atomicLoad(&pool_reading.largest)) { atomicMax(&pool_reading.largest, size); }
  if (is_in_box(thread.x) && size > atomicLoad(&pool_reading.size)) { atomicMax(&pool_reading.size, size); }
}

@compute @workgroup_size(WORKGROUP)
fn measure_pool(@builtin(global_invocation_id) thread: vec3u) {
  let i = thread.x;
  if (!is_alive(i) || !is_in_box(i) || pool_size(i) != atomicLoad(&pool_reading.size)) { return; }
  let bits = bitcast<u32>(dot(positions[i].xyz, pool_query.way));
  let rank = select(bits | SIGN, ~bits, bits >= SIGN);
  if (rank > atomicLoad(&pool_reading.furthest)) { atomicMax(&pool_reading.furthest, rank); }
}
