#pragma once

#include "sand/flow/carrier.hpp"
#include "sand/flow/settler.hpp"
#include "sand/pressure/projection.hpp"
#include "sand/wind/wind.hpp"

namespace alluvium::sand {

/// Gives liquids and the air their pressure and their momentum. docs/architecture.md has the plan.
class Flow {
 public:
  Flow(const Grid& grid, const Kernels& kernels);

  // A tick, in order.
  /// Finds which cells the field carries.
  void survey(const Tick& tick, Crew& crew);
  /// Finds the field.
  void press(const Tick& tick, Crew& crew, std::span<Hull> hulls);
  /// After the other cells have moved: moves those.
  void carry(const Tick& tick, Crew& crew);
  /// As `Carrier::trade`, after bodies have moved.
  void trade(const Tick& tick, Crew& crew, std::span<const int> owed, std::span<const Rect> barred,
             const Carrier::Trade& make);
  /// Keeps the pockets, and makes splashes.
  void finish(const Tick& tick, Crew& crew);
  /// After the rules: lets the wind blow.
  void blow(const Tick& tick, Crew& crew);

  /// What it needs beside its parts, for as much as was moving in the last tick.
  [[nodiscard]] std::size_t working_bytes() const;

  Field field;
  Pockets pockets;
  Wind wind;
  Settler settler;
  Holds holds;
  Zone zone;
  Pools pools;

 private:
  /// It lists the drops that are fast enough to push others on.
  void let_go(const Tick& tick, int number, std::vector<std::array<int, 2>>& pushers);
  void hold(const Tick& tick, int number);
  void still_the_rest(const Tick& tick);
  void keep_carried(const Grid& grid, const Group& group);
  void take_impacts(const Tick& tick, std::span<Worker> workers);

  Poisson poisson_;  ///< The liquid and the wind take turns with it.
  Projection projection_;
  Carrier carrier_;
  Harvest<std::array<int, 2>> pushers_;
};

}  // namespace alluvium::sand
