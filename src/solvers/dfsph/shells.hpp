#pragma once

#include "solvers/dfsph/fluidity.hpp"

namespace alluvium::fluid::dfsph {

/// The bodies around one particle at a time, as fluidity.hpp needs them.
class Shells {
 public:
  Shells(const Solids& solids, double spacing)
      : solids_(solids), spacing_(static_cast<float>(spacing)) {}

  /// Finds those around a point. Returns how open the passage is there, from 0 to 1.
  [[nodiscard]] float go_to(const Vec3& point) {
    point_ = point;
    weights_.clear();
    const float reach = open_passage * spacing_;
    float nearest = reach;
    float other = reach;
    solids_.for_each_body_near(point, reach, [&](int body, float distance) {
      other = std::min(other, std::max(nearest, distance));
      nearest = std::min(nearest, distance);
      if (distance < shell_end * spacing_)
        weights_.emplace_back(body,
                              1 - glm::smoothstep(shell_start, shell_end, distance / spacing_));
    });
    if (nearest >= reach) return 1;
    const float width = nearest + solids_.clearance(point, std::min(other, reach - nearest));
    return glm::smoothstep(narrow_passage, open_passage, width / spacing_);
  }

  /// Gives them the opposite of a force on that particle.
  void load(const Vec3& force, Recoils& loads) const {
    float total = 0;
    for (const auto& [body, weight] : weights_) total += weight;
    for (const auto& [body, weight] : weights_)
      solids_.add_recoil({&loads}, body, point_, weight / std::max(total, 1.0F) * force, 0);
  }

 private:
  const Solids& solids_;
  float spacing_;
  Vec3 point_{0};
  std::vector<std::pair<int, float>> weights_;
};

}  // namespace alluvium::fluid::dfsph
