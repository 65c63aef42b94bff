#include "fluid/surface_tension.hpp"

namespace alluvium::fluid {

void SurfaceTension::set(int particle, const Vec3& liquid, const Vec3& wall, float spacing) {
  // A wall's gradient is steeper than the liquid's. Scaled to cancel it, a wet wall is no surface.
  const Vec3 inward = liquid + (0.65F * wall);
  // The top layer has about 0.5. What is much less is disorder.
  inward_[particle] = {inward, glm::smoothstep(0.2F, 0.35F, glm::length(inward) * spacing)};
}

void SurfaceTension::add_to(std::span<Record> accelerations, const Problem& problem,
                            ThreadPool& pool) {
  const auto on_surface = [&](const auto& task) {
    for_each_block(pool, static_cast<int>(inward_.size()), [&](Block block, int) {
      for (int i = block.first; i < block.end; ++i) {
        if (inward_[i].w > 0) task(i);
      }
    });
  };
  // Sums `term(j, offset)` over the other particles of the surface, with a weight that fades.
  const float radius_squared = 4 * problem.spacing * problem.spacing;
  const auto around = [&](int i, const auto& term) {
    Record sum(0);
    problem.neighbours.for_each(i, [&](int j) {
      if (j == i || inward_[j].w == 0) return;
      const Vec3 offset(problem.position[i] - problem.position[j]);
      sum += inward_[j].w * (1 - (glm::dot(offset, offset) / radius_squared)) * term(j, offset);
    });
    return sum;
  };

  on_surface([&](int i) {
    // The far side of a thin sheet is another surface.
    const Vec3 own(inward_[i]);
    const Vec3 sum = own + Vec3(around(i, [&](int j, const Vec3&) {
                       return glm::dot(own, Vec3(inward_[j])) > 0 ? inward_[j] : Record(0);
                     }));
    normal_[i] = {glm::normalize(sum), 0};
  });
  on_surface([&](int i) {
    // On a sphere, the normal turns by the offset over the radius.
    const Record sums = around(i, [&](int j, const Vec3& offset) {
      return Record(glm::dot(Vec3(normal_[j] - normal_[i]), offset), glm::dot(offset, offset), 0,
                    0);
    });
    curvature_[i] = std::clamp(2 * sums.x / (sums.y + (1e-3F * radius_squared)),
                               -1 / problem.spacing, 1 / problem.spacing);
  });
  on_surface([&](int i) {
    const Record sums = Record(curvature_[i], 1, 0, 0) + around(i, [&](int j, const Vec3&) {
                          return Record(curvature_[j], 1, 0, 0);
                        });
    // The liquid bears no negative pressure, so a hollow would peel. A small, even pressure from
    // outside prevents that, and moves nothing.
    const float curvature = std::max((sums.x / sums.y) + (0.5F / problem.spacing), 0.0F);
    accelerations[i] +=
        Record(2 * problem.tension * curvature * inward_[i].w * Vec3(inward_[i]), 0);
  });
}

}  // namespace alluvium::fluid
