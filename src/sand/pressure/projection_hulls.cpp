// The part of `Projection` that lets bodies push the liquid and the pockets, and be pushed.

#include "sand/pressure/projection.hpp"

namespace alluvium::sand {
namespace {

double product(const Hull::Triple& a, const Hull::Triple& b) {
  return (a[0] * b[0]) + (a[1] * b[1]) + (a[2] * b[2]);
}

void add_to(Hull::Triple& sum, double scale, const Hull::Triple& term) {
  for (int i = 0; i < 3; ++i) sum[i] += scale * term[i];
}

}  // namespace

void Projection::list_hull_ends(const Tick& tick, std::span<const Hull> hulls) {
  hull_ends_.clear();
  for (const Hull& hull : hulls) {
    for (const Hull::Face& face : hull.faces) {
      if (face.pocket != 0) {
        hull_ends_.push_back(end_in_pocket(face.pocket));
      } else if (zone_.is_main(face.spot) ||
                 extra_of_minor_[face.spot - zone_.first_minor()] >= 0) {
        hull_ends_.push_back(end_at(tick, face.spot));
      } else {
        // No liquid can leave that piece, so the body could not move if it had to.
        hull_ends_.push_back({.pressure = field_.pressure[zone_.home_of(face.spot)]});
      }
    }
  }
}

/// A unit of pressure is a force of `node_size` on an edge of a cell.
void Projection::pose_hulls(std::span<Hull> hulls) {
  const End* ends = hull_ends_.data();
  for (Hull& hull : hulls) {
    const std::size_t count = hull.faces.size();
    hull.force = {};
    for (std::size_t i = 0; i < count; ++i)
      add_to(hull.force, -node_size * double{ends[i].pressure}, hull.faces[i].area);
    Hull::Triple velocity = hull.velocity;
    for (const Hull::Triple& mode : hull.modes) add_to(velocity, product(mode, hull.force), mode);
    for (std::size_t i = 0; i < count; ++i) {
      const int unknown = unknown_of(ends[i]);
      if (unknown == 0) continue;
      const Hull::Triple& area = hull.faces[i].area;
      poisson_.view().wanted[unknown] += static_cast<float>(product(velocity, area));
      std::array<float, 3> weights{};
      for (std::size_t mode = 0; mode < hull.modes.size(); ++mode)
        weights[mode] = static_cast<float>(2 * product(hull.modes[mode], area));
      poisson_.add_to_body(unknown, weights);
    }
    poisson_.end_body();
    ends += count;
  }
  static_assert(node_size == 2 * 2, "the modes are scaled by its root");
}

void Projection::correct_hulls(std::span<Hull> hulls) const {
  const End* end = hull_ends_.data();
  for (Hull& hull : hulls) {
    for (const Hull::Face& face : hull.faces)
      add_to(hull.force, -node_size * double{poisson_.answer()[unknown_of(*end++)]}, face.area);
  }
}

}  // namespace alluvium::sand
