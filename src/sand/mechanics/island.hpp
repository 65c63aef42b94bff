#pragma once

#include "sand/mechanics/manifold.hpp"
#include "sand/tick/crew.hpp"

namespace alluvium::sand {

/// Bodies that may meet in a tick. They are moved together, and apart from all others.
struct Island {
  std::vector<BodyId> bodies;  ///< They are all awake.
  /// The first of each is one of those, and the second may be asleep.
  std::vector<std::array<BodyId, 2>> pairs;
  std::vector<Joint*> joints;
};

/// Bodies. All threads work on such an island together.
inline constexpr std::size_t large_island = 48;

/// Takes an island through a tick, in substeps with soft contacts (Catto, "Solver2D", 2024). No
/// substep closes a gap by more than the margin, and contacts are found again before they add up to
/// it. So nothing gets through a wall, at any speed.
class IslandSolver {
 public:
  IslandSolver(const Cells& cells, const FieldKernels& kernels, Fleet& fleet)
      : cells_(cells), kernels_(kernels), fleet_(fleet) {}

  /// `loads` is by id. With a crew, it shares out the search for contacts.
  void run(const Island& island, std::span<Load> loads, Crew* crew);

 private:
  void begin(const Island& island, std::span<Load> loads);
  void brace(const Island& island);
  void refresh(Crew* crew);
  void accelerate(Member& member) const;
  void limit(Member& member) const;
  void move();
  void end(const Island& island);

  const Cells& cells_;
  const FieldKernels& kernels_;
  Fleet& fleet_;
  double step_ = 1;
  std::vector<Member> members_;  ///< By id. Those that are not of the island never move.
  std::vector<Member*> moving_;
  std::vector<Ground> grounds_;  ///< As `moving_`.
  std::vector<Manifold> store_;
  std::span<Manifold> manifolds_;
  std::vector<Manifold*> due_;
  std::vector<Manifold*> touching_;
};

}  // namespace alluvium::sand
