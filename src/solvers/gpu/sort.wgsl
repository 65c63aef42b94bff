// A counting sort. Its prefix scan is a tree in which each thread takes 32 numbers, so it needs no
// workgroup memory, no barrier and no subgroup.

@group(0) @binding(0) var<uniform> sizes: Sizes;
@group(0) @binding(1) var<uniform> level: TreeLevel;
@group(0) @binding(2) var<storage, read> keys: array<u32>;
@group(0) @binding(3) var<storage, read> ties: array<u32>;
@group(0) @binding(4) var<storage, read_write> counts: array<atomic<u32>>;
// The same buffer as the counts: the buckets, then each level of sums above them.
@group(0) @binding(5) var<storage, read_write> tree: array<u32>;
@group(0) @binding(6) var<storage, read_write> arrival: array<u32>;
@group(0) @binding(7) var<storage, read_write> scattered: array<u32>;
@group(0) @binding(8) var<storage, read_write> order: array<u32>;

const LARGEST_ORDERED_BUCKET = 1024u;

@compute @workgroup_size(WORKGROUP)
fn count_keys(@builtin(global_invocation_id) thread: vec3u) {
  if (thread.x < sizes.count) { arrival[thread.x] = atomicAdd(&counts[keys[thread.x]], 1u); }
}

@compute @workgroup_size(WORKGROUP)
fn sum_up(@builtin(global_invocation_id) thread: vec3u) {
  if (thread.x * FAN >= level.count) { return; }
  var sum = 0u;
  for (var i = thread.x * FAN; i < min((thread.x + 1u) * FAN, level.count); i++) {
    sum += tree[level.first + i];
  }
  tree[level.parent_first + thread.x] = sum;
}

@compute @workgroup_size(WORKGROUP)
fn scan_down(@builtin(global_invocation_id) thread: vec3u) {
  if (thread.x * FAN >= level.count) { return; }
  var sum = 0u;
  if (level.is_top == 0u) { sum = tree[level.parent_first + thread.x]; }
  for (var i = thread.x * FAN; i < min((thread.x + 1u) * FAN, level.count); i++) {
    let here = tree[level.first + i];
    tree[level.first + i] = sum;
    sum += here;
  }
}

@compute @workgroup_size(WORKGROUP)
fn scatter(@builtin(global_invocation_id) thread: vec3u) {
  if (thread.x < sizes.count) { scattered[tree[keys[thread.x]] + arrival[thread.x]] = thread.x; }
}

// The order of arrival in a bucket is a race. Replacing it makes results repeat.
@compute @workgroup_size(WORKGROUP)
fn break_ties(@builtin(global_invocation_id) thread: vec3u) {
  if (thread.x >= sizes.count) { return; }
  let item = scattered[thread.x];
  let first = tree[keys[item]];
  let end = tree[keys[item] + 1u];
  var place = thread.x;
  if (end - first <= LARGEST_ORDERED_BUCKET) {
    place = first;
    for (var k = first; k < end; k++) {
      let other = scattered[k];
      place += u32(ties[other] < ties[item] || (ties[other] == ties[item] && other < item));
    }
  }
  order[place] = item;
}
