// A counting sort. Its prefix scan is a tree in which each thread takes 32 numbers, so it needs no
// workgroup memory, no barrier and no subgroup.

@group(0) @binding(0) var<uniform> sizes: Sizes;
// The buckets or one level of sums above them, and the next. What pads them counts toward no start.
@group(0) @binding(1) var<storage, read_write> level: array<vec4u>;
@group(0) @binding(9) var<storage, read_write> parents: array<u32>;
@group(0) @binding(2) var<storage, read> keys: array<u32>;
@group(0) @binding(3) var<storage, read> ties: array<u32>;
@group(0) @binding(4) var<storage, read_write> counts: array<atomic<u32>>;
// The same buffer as the counts.
@group(0) @binding(5) var<storage, read> starts: array<u32>;
@group(0) @binding(6) var<storage, read_write> arrival: array<u32>;
@group(0) @binding(7) var<storage, read_write> scattered: array<u32>;
@group(0) @binding(8) var<storage, read_write> order: array<u32>;

const LARGEST_ORDERED_BUCKET = 1024u;

@compute @workgroup_size(WORKGROUP)
fn count_keys(@builtin(global_invocation_id) thread: vec3u) {
  if (thread.x < sizes.count) { arrival[thread.x] = atomicAdd(&counts[keys[thread.x]], 1u); }
}

fn sum_of_two(first: u32) -> vec4u { return level[first] + level[first + 1u]; }

// Written out, so that all eight loads are under way at once.
@compute @workgroup_size(WORKGROUP)
fn sum_up(@builtin(global_invocation_id) thread: vec3u) {
  let first = 8u * thread.x;
  if (first >= arrayLength(&level)) { return; }
  let sums = sum_of_two(first) + sum_of_two(first + 2u) + sum_of_two(first + 4u) + sum_of_two(first + 6u);
  parents[thread.x] = dot(sums, vec4u(1));
}

// Returns the sum after them.
fn scan_four(index: u32, here: vec4u, before: u32) -> u32 {
  let firsts = before + vec4u(0, here.x, here.x + here.y, here.x + here.y + here.z);
  level[index] = firsts;
  return firsts.w + here.w;
}

fn scan_sixteen(first: u32, before: u32) -> u32 {
  let a = level[first];
  let b = level[first + 1u];
  let c = level[first + 2u];
  let d = level[first + 3u];
  return scan_four(first + 3u, d, scan_four(first + 2u, c, scan_four(first + 1u, b, scan_four(first, a, before))));
}

@compute @workgroup_size(WORKGROUP)
fn scan_down(@builtin(global_invocation_id) thread: vec3u) {
  let first = 8u * thread.x;
  if (first < arrayLength(&level)) { scan_sixteen(first + 4u, scan_sixteen(first, parents[thread.x])); }
}

@compute @workgroup_size(WORKGROUP)
fn scatter(@builtin(global_invocation_id) thread: vec3u) {
  if (thread.x < sizes.count) { scattered[starts[keys[thread.x]] + arrival[thread.x]] = thread.x; }
}

// The order of arrival in a bucket is a race. Replacing it makes results repeat.
@compute @workgroup_size(WORKGROUP)
fn break_ties(@builtin(global_invocation_id) thread: vec3u) {
  if (thread.x >= sizes.count) { return; }
  let item = scattered[thread.x];
  let first = starts[keys[item]];
  let end = starts[keys[item] + 1u];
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
