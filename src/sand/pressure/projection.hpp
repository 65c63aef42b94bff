#pragma once

#include <vector>

#include "sand/field/pools.hpp"
#include "sand/pressure/hull.hpp"
#include "sand/pressure/pockets.hpp"
#include "sand/pressure/poisson.hpp"

namespace alluvium::sand {

/// Takes the velocities on by a tick: they are advected, gravity acts, and the pressure is found
/// that leaves every wet node with as much liquid as it had.
class Projection {
 public:
  Projection(Field& field, Zone& zone, Pools& pools, Pockets& pockets, Poisson& poisson)
      : field_(field), zone_(zone), pools_(pools), pockets_(pockets), poisson_(poisson) {}

  void run(const Tick& tick, Crew& crew, std::span<Hull> hulls, std::span<Lake> lakes);
  [[nodiscard]] std::size_t bytes() const;

 private:
  /// One end of a link.
  struct End {
    Spot spot = 0;
    int extra = -1;  ///< Its number among the solver's extras.
    float pressure = 0;
    bool wet = false;
  };
  /// An opening that the vector passes cannot deal with: it is at a surface, narrow, or a passage.
  struct Link {
    std::array<End, 2> ends;
    int axis = 0;
    int slot = 0;
    float width = 0;
    float speed = 0;
    float give = 0;  ///< The speed that a unit of pressure gives.
  };

  /// Where a wet main piece touches a lake.
  struct Rim {
    Lake* lake;
    Stretch bank;
    Spot spot;
  };

  /// Speeds in the node from which liquid goes through a link.
  struct Approach {
    float brought;  ///< It need not be paid for again.
    float across;   ///< Of what rushes past, and sweeps the link's own momentum away.
  };

  [[nodiscard]] GroupView view_of(int number);
  [[nodiscard]] bool is_face(const Link& link) const;
  [[nodiscard]] std::int16_t& bypass_of(const Link& link) const;
  [[nodiscard]] int unknown_of(const End& end) const;
  [[nodiscard]] End end_in_pocket(int pocket);
  [[nodiscard]] End end_at(const Tick& tick, Spot spot);
  [[nodiscard]] int bore_of(int node, int axis) const;
  [[nodiscard]] Approach approach_to(const Link& link, bool forward) const;
  /// Its ends are yet to be given their pressures, and those to act.
  [[nodiscard]] Link link_of(Passage opening, int bore) const;
  void find_links(int number, std::vector<Link>& found) const;
  void add_link(const Tick& tick, Link link);
  void list_links(const Tick& tick, Crew& crew);
  void lay_out();
  void apply_links();
  void pose_links();
  void anchor_shut_pools();
  void show_to_advection(const Link& link, float speed);
  void pass_on(int axis, Spot spot, float speed);
  void correct_links();
  void list_hull_ends(const Tick& tick, std::span<const Hull> hulls);
  void pose_hulls(std::span<Hull> hulls);
  void correct_hulls(std::span<Hull> hulls) const;
  void list_rims(std::span<Lake> lakes);
  /// Out of the lake.
  [[nodiscard]] float speed_at(const Rim& rim) const;
  void pose_rims();
  void correct_rims();

  Field& field_;
  Zone& zone_;
  Pools& pools_;
  Pockets& pockets_;
  Poisson& poisson_;
  std::array<std::vector<float>, 2> advected_;  ///< By node of the zone.
  std::vector<int> unknowns_;                   ///< By group of the zone: its group in the solver.
  std::vector<Poisson::Place> places_;
  std::vector<Link> links_;
  Harvest<Link> found_links_;
  std::vector<Rim> rims_;
  std::vector<End> hull_ends_;  ///< For each face of each hull.
  std::vector<int> extra_of_minor_;
  std::vector<int> extra_of_pocket_;
  int extras_ = 0;
};

}  // namespace alluvium::sand
