#pragma once

#include "sand/field/projection.hpp"
#include "sand/field/wind.hpp"
#include "sand/flow/carrier.hpp"
#include "sand/flow/settler.hpp"

namespace alluvium::sand {

/// Gives liquids and the air their pressure and their momentum. docs/architecture.md has the plan.
class Flow {
 public:
  Flow(const Grid& grid, const Kernels& kernels);

  /// Before the cells move: finds the field, and which cells it carries.
  void press(const Tick& tick, Crew& crew);
  /// Afterwards: moves those, and lets the wind blow.
  void carry(const Tick& tick, Crew& crew);
  /// What it needs beside its parts, for as much as was moving in the last tick.
  [[nodiscard]] std::size_t working_bytes() const;

  Field field;
  Pockets pockets;
  Wind wind;
  Settler settler;
  Holds holds;

 private:
  void let_go(const Tick& tick, int number);
  void hold(const Tick& tick, int number);
  void still_the_rest(const Tick& tick);
  void keep_carried(const Grid& grid, const Group& group);
  void take_impacts(const Tick& tick, std::span<Worker> workers);

  Poisson poisson_;  ///< The liquid and the wind take turns with it.
  Zone zone_;
  Pools pools_;
  Projection projection_;
  Carrier carrier_;
};

}  // namespace alluvium::sand
