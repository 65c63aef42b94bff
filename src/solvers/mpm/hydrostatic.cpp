#include "solvers/mpm/hydrostatic.hpp"

#include <tuple>
#include <unordered_map>

namespace alluvium::fluid::mpm {
namespace {

/// In spacings: water that is further apart is not one column. Pores are sparse.
constexpr float longest_gap = 8;

struct Drop {
  int across;
  int along;
  float height;
  int particle;
  float share = 1;  ///< Of its place that water can fill.
};

/// From the bottom up.
void squeeze(std::span<const Drop> column, const Vec3& down, Contents& contents,
             const Tuning& tuning) {
  Particles& particles = contents.particles;
  const auto spacing = static_cast<float>(contents.spacing);
  const Vec3 foot = particles.position[column.front().particle];
  const bool is_in_pores = particles.warm_start[column.front().particle] > 0;
  if (!is_in_pores && contents.solids.is_free(foot + (1.5F * spacing * down))) return;
  const float top = column.back().height + (spacing / 2);
  const float strain_a_metre = glm::length(tuning.gravity) / tuning.stiffness;
  float below = column.front().height - (spacing / 2);
  float sunk = 0;
  for (const Drop& drop : column) {
    // The pressure is of the overfilled share of a whole cell, and not of its pores.
    sunk +=
        strain_a_metre * (top - ((drop.height + below) / 2)) * (drop.height - below) / drop.share;
    below = drop.height;
    Record& position = particles.position[drop.particle];
    Vec3 unused(0);
    position = {contents.solids.move(position, Vec3(position) + (sunk * down), unused, 0), 0};
  }
}

/// Of each drop in pores: that of the grains beside it.
void find_shares(std::span<Drop> drops, const Contents& contents) {
  const Particles& particles = contents.particles;
  const auto site_of = [&](int i) {
    return Site(Vec3(particles.position[i]) / static_cast<float>(2 * contents.spacing));
  };
  std::unordered_map<Site, float, SiteHash> porosities;
  for (int i = 0; i < particles.size(); ++i) {
    if (const std::optional<Grains>& grains = contents.substances[particles.substance[i]].grains) {
      float& most = porosities[site_of(i)];
      most = std::max(most, static_cast<float>(grains->porosity));
    }
  }
  for (Drop& drop : drops) {
    const auto found = porosities.find(site_of(drop.particle));
    if (particles.warm_start[drop.particle] > 0 && found != porosities.end())
      drop.share = found->second;
  }
}

}  // namespace

void weigh_down(Contents& contents, const Tuning& tuning) {
  const Vec3 pull = glm::abs(tuning.gravity);
  const int axis = pull.y == largest(pull) ? 1 : (pull.x > pull.z ? 0 : 2);
  if (pull[axis] <= 0.999F * glm::length(pull)) return;
  const Vec3 down = along(axis, glm::sign(tuning.gravity[axis]));
  const auto spacing = static_cast<float>(contents.spacing);
  const Particles& particles = contents.particles;
  std::vector<Drop> drops;
  for (int i = 0; i < particles.size(); ++i) {
    const Site site = Vec3(particles.position[i]) / spacing;
    if (!contents.is_grain(particles.substance[i]))
      drops.push_back({site[(axis + 1) % 3], site[(axis + 2) % 3],
                       -glm::dot(Vec3(particles.position[i]), down), i});
  }
  find_shares(drops, contents);
  std::ranges::sort(drops, {}, [&](const Drop& drop) {
    return std::tuple(drop.across, drop.along, drop.height, particles.id[drop.particle]);
  });
  const auto ends = [&](const Drop& low, const Drop& high) {
    const float gap = particles.warm_start[low.particle] > 0 ? longest_gap : 2;
    return low.across != high.across || low.along != high.along ||
           high.height - low.height > gap * spacing;
  };
  for (auto first = drops.begin(); first != drops.end();) {
    const auto last = std::adjacent_find(first, drops.end(), ends);
    const auto end = last == drops.end() ? last : last + 1;
    squeeze({first, end}, down, contents, tuning);
    first = end;
  }
}

}  // namespace alluvium::fluid::mpm
