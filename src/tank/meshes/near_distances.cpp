#include "tank/meshes/near_distances.hpp"

#include <algorithm>
#include <cmath>

namespace alluvium::fluid {
namespace {

/// A triangle, with all that does not depend on the point that it is seen from.
class Facet {
 public:
  explicit Facet(const Triangle& corners)
      : corners_(corners),
        normal_(glm::cross(corners[1] - corners[0], corners[2] - corners[0])),
        low_(glm::min(corners[0], glm::min(corners[1], corners[2]))),
        high_(glm::max(corners[0], glm::max(corners[1], corners[2]))) {
    for (int i = 0; i < 3; ++i) {
      edges_[i] = corners[(i + 1) % 3] - corners[i];
      inward_[i] = glm::cross(normal_, edges_[i]);
      along_[i] = edges_[i] / std::max(squared(edges_[i]), 1e-20F);
    }
  }

  void lower_to_squared_distance(const Vec3& point, float& least) const {
    if (squared(point - glm::clamp(point, low_, high_)) >= least) return;
    bool over_face = squared(normal_) > 1e-20F;
    for (int i = 0; i < 3; ++i) {
      const Vec3 offset = point - corners_[i];
      over_face &= glm::dot(inward_[i], offset) > 0;
      least = std::min(
          least,
          squared(offset - (std::clamp(glm::dot(offset, along_[i]), 0.0F, 1.0F) * edges_[i])));
    }
    if (!over_face) return;
    const float height = glm::dot(point - corners_[0], normal_);
    least = std::min(least, height * height / squared(normal_));
  }

 private:
  static float squared(const Vec3& v) { return glm::dot(v, v); }

  Triangle corners_;
  Vec3 normal_;
  Vec3 low_;
  Vec3 high_;
  Triangle edges_{};
  Triangle inward_{};
  Triangle along_{};
};

/// What is left of a triangle between planes.
class Offcut {
 public:
  explicit Offcut(const Triangle& triangle) : corners_{triangle[0], triangle[1], triangle[2]} {}

  /// The part that is within `reach` of a layer of nodes.
  [[nodiscard]] Offcut near_layer(int axis, int layer, float reach) const {
    const auto at = static_cast<float>(layer);
    return beyond(axis, at - reach, 1).beyond(axis, at + reach, -1);
  }

  /// The first layer of nodes that is within `reach`, and one past the last, out of `layers`.
  [[nodiscard]] std::pair<int, int> layers_near(int axis, float reach, int layers) const {
    if (size_ == 0) return {0, 0};
    float low = corners_[0][axis];
    float high = low;
    for (int i = 1; i < size_; ++i) {
      low = std::min(low, corners_[i][axis]);
      high = std::max(high, corners_[i][axis]);
    }
    return {std::max(static_cast<int>(low - reach + 1), 0),
            std::min(static_cast<int>(high + reach + 1), layers)};
  }

 private:
  [[nodiscard]] Offcut beyond(int axis, float plane, float way) const {
    Offcut part = *this;
    part.size_ = 0;
    for (int i = 0; i < size_; ++i) {
      const Vec3& from = corners_[i];
      const Vec3& to = corners_[i + 1 < size_ ? i + 1 : 0];
      const float first = way * (from[axis] - plane);
      const float second = way * (to[axis] - plane);
      if (first >= 0) part.add(from);
      if ((first < 0) != (second < 0)) part.add(glm::mix(from, to, first / (first - second)));
    }
    return part;
  }

  void add(const Vec3& corner) {
    if (size_ < std::ssize(corners_)) corners_[size_++] = corner;
  }

  /// Each of four planes adds one, and rounding may add a repeat.
  std::array<Vec3, 9> corners_;
  int size_ = 3;
};

}  // namespace

void measure_near(std::span<const Triangle> triangles, float limit, DistanceField& field,
                  ThreadPool& pool) {
  std::ranges::fill(field.distances, limit * limit);
  const glm::ivec3 size = field.dimensions;
  // The workers take layers by turns, so no two touch one node.
  pool.parallel_for(pool.size(), [&](int turn, int) {
    for (const Triangle& triangle : triangles) {
      const Facet facet(triangle);
      const Offcut whole(triangle);
      for (auto [z, end_z] = whole.layers_near(2, limit, size.z); z < end_z; ++z) {
        if (z % pool.size() != turn) continue;
        const Offcut slice = whole.near_layer(2, z, limit);
        for (auto [y, end_y] = slice.layers_near(1, limit, size.y); y < end_y; ++y) {
          for (auto [x, end_x] = slice.near_layer(1, y, limit).layers_near(0, limit, size.x);
               x < end_x; ++x)
            facet.lower_to_squared_distance(Vec3(x, y, z), field.distances[field.index(x, y, z)]);
        }
      }
    }
  });
  for (float& distance : field.distances) distance = std::sqrt(distance);
}

}  // namespace alluvium::fluid
