#include "solvers/dfsph/unjamming.hpp"

#include "core/random.hpp"
#include "solvers/dfsph/tuning.hpp"

namespace alluvium::fluid::dfsph {
namespace {

/// Of the density, from the solids. One wall that is half a spacing away has half as much.
constexpr float pinched_share = 0.3F;
constexpr float corner_share = 0.5F;
/// Each takes a search through the liquid.
constexpr int most_chains = 32;

class Chains {
 public:
  Chains(const Neighbours& neighbours, Contents& contents)
      : neighbours_(neighbours),
        contents_(contents),
        particles_(contents.particles),
        gone_(particles_.size()) {}

  /// From the most crowded particle that is not next to one that has gone.
  bool make_one() {
    int start = -1;
    for (int i = 0; i < particles_.size(); ++i) {
      if ((start < 0 || particles_.density[i] > particles_.density[start]) && !is_relieved(i))
        start = i;
    }
    if (start < 0 || particles_.density[start] <= 1) return false;

    std::vector<int> came_from(particles_.size(), -1);
    std::vector<int> reached{came_from[start] = start};
    for (std::size_t next = 0; next < reached.size(); ++next) {
      const int at = reached[next];
      if (const auto place = vacancy_beside(at)) {
        shift(start, at, came_from, *place);
        return true;
      }
      neighbours_.for_each(at, [&](int other) {
        if (came_from[other] >= 0 || gone_[other] ||
            !contents_.solids.can_reach(place_of(at), place_of(other)))
          return;
        came_from[other] = at;
        reached.push_back(other);
      });
    }
    return false;
  }

 private:
  [[nodiscard]] Vec3 place_of(int i) const { return particles_.position[i]; }

  [[nodiscard]] bool is_relieved(int i) const {
    bool relieved = false;
    neighbours_.for_each(i, [&](int other) { relieved = relieved || gone_[other]; });
    return relieved;
  }

  [[nodiscard]] std::optional<Vec3> vacancy_beside(int i) const {
    const auto spacing = static_cast<float>(contents_.spacing);
    const Solids& solids = contents_.solids;
    for (int way = 0; way < 27; ++way) {
      if (way == 13) continue;
      const Vec3 place =
          place_of(i) +
          (spacing * glm::normalize(Vec3(glm::ivec3(way % 3, way / 3 % 3, way / 9) - 1)));
      const auto is_near = [&](const Vec3& other) {
        return glm::distance(place, other) < 0.95F * spacing;
      };
      bool taken = std::ranges::any_of(filled_, is_near);
      neighbours_.for_each(i, [&](int other) { taken = taken || is_near(place_of(other)); });
      if (!taken && solids.is_free(place) && solids.can_reach(place_of(i), place) &&
          solids.share(place, wall_).w < corner_share)
        return place;
    }
    return std::nullopt;
  }

  /// Particles are alike but for their ids. So only the first one's record moves, and the ids go
  /// along.
  void shift(int start, int end, std::span<const int> came_from, const Vec3& place) {
    const std::uint32_t first_id = particles_.id[start];
    particles_.copy(start, particles_, end);
    particles_.position[start] = {place, 0};
    for (int at = end; at != start; at = came_from[at])
      particles_.id[at] = came_from[at] == start ? first_id : particles_.id[came_from[at]];
    gone_[start] = true;
    filled_.push_back(place);
  }

  const Neighbours& neighbours_;
  Contents& contents_;
  Particles& particles_;
  WallProfile wall_ = Scales(contents_.spacing).wall;
  std::vector<bool> gone_;
  std::vector<Vec3> filled_;
};

}  // namespace

bool pass_along(Solver& solver, Contents& contents) {
  const Survey survey = solver.survey();
  // A particle too many adds about 1 to the summed compression, and the solve's jitter some more.
  const auto wanted = std::clamp(
      static_cast<int>(survey.compression * contents.particles.size() / 3), 1, most_chains);
  Chains chains(*survey.neighbours, contents);
  int made = 0;
  while (made < wanted && chains.make_one()) ++made;
  if (made > 0) solver.load();
  return made > 0;
}

void shake(Solver& solver, Contents& contents, int round) {
  (void)solver.survey();
  Particles& particles = contents.particles;
  const Dice dice(round);
  for (int i = 0; i < particles.size(); ++i) {
    const Vec3 from(particles.position[i]);
    const std::uint64_t roll = dice.at(static_cast<int>(particles.id[i]), 0);
    const Vec3 way = (Vec3(roll & 255, (roll >> 8) & 255, (roll >> 16) & 255) / 127.5F) - 1.0F;
    Vec3 unused(0);
    particles.position[i] = {
        contents.solids.move(from, from + (static_cast<float>(0.15 * contents.spacing) * way),
                             unused, 0),
        0};
  }
  solver.load();
}

void free_pinched(Solver& solver, Contents& contents) {
  const WallProfile wall = Scales(contents.spacing).wall;
  const Solids& solids = contents.solids;
  (void)solver.survey();
  Particles& particles = contents.particles;
  for (int i = 0; i < particles.size(); ++i) {
    const Vec3 from(particles.position[i]);
    const float share = solids.share(from, wall).w;
    if (share < pinched_share || particles.density[i] < 1.01F) continue;
    // From a slot along a wall, all that is in sight is still close to that wall.
    for (const float less : {0.6F, 0.8F}) {
      const Vec3 to = solids.nearest_place(from, [&](const Vec3& place) {
        return solids.share(place, wall).w < less * share && solids.can_reach(from, place);
      });
      particles.position[i] = {to, 0};
      if (to != from) break;
    }
  }
  solver.load();
}

}  // namespace alluvium::fluid::dfsph
