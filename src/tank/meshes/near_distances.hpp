#pragma once

#include <span>

#include "core/thread_pool.hpp"
#include "tank/meshes/triangle_tree.hpp"

namespace alluvium::fluid {

/// Gives each node its distance to the nearest triangle, or `limit` if that is less. Lengths are in
/// pitches, from the first node.
///
/// Each triangle visits the nodes that are near it. A search from each node would meet every long,
/// thin triangle whose box it lies in, and a turned or extruded part has thousands of those.
void measure_near(std::span<const Triangle> triangles, float limit, DistanceField& field,
                  ThreadPool& pool);

}  // namespace alluvium::fluid
