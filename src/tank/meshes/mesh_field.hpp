#pragma once

#include <span>

#include "core/thread_pool.hpp"
#include "tank/meshes/triangle_tree.hpp"

namespace alluvium::fluid {

struct FieldDef {
  /// At most, and at least 1000. The default gives a cube 95 pitches a side.
  std::int64_t nodes = 1 << 20;
  bool hollow = false;  ///< Every face is a shell, and nothing counts as inside.
  int threads = 0;      ///< These two are as in `ThreadPool`.
  JobRunner jobs;
};

/// A mesh as a field, in the mesh's own units.
struct MeshField {
  DistanceField field;
  Box box;  ///< Around the triangles.
};

/// The triangles may be unwelded, overlapping, or face either way. What they nearly enclose is
/// solid. Sheets, and parts too thin for the lattice, become shells about two pitches thick.
///
/// Throws if a corner is not finite, or if the triangles have no area.
[[nodiscard]] MeshField field_of(std::span<const Triangle> triangles, const FieldDef& def = {});

/// The size of the mesh, scaled evenly to fit in `room`.
[[nodiscard]] Point fitted_size(const MeshField& mesh, const Point& room);

/// The mesh scaled evenly to fit in a box, and centred there.
[[nodiscard]] Field fitted(const MeshField& mesh, const Box& box);

}  // namespace alluvium::fluid
