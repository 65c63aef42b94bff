#pragma once

#include "sand/heat/heat.hpp"

namespace alluvium::sand {

/// The part of a world that knows where rules may fire. It keeps no planes.
class Reactions final : public Part {
 public:
  explicit Reactions(const Grid& grid) : reacting(grid.width, grid.height) {}

  /// Ages cells, holds their heat, rolls the dice of the rules, and lists events.
  void roll(const Tick& tick, Crew& crew, const Heat& heat);

  [[nodiscard]] bool asleep() const override { return reacting.empty(); }
  void add_awake(ChunkSet& chunks) const override { chunks.add(reacting); }
  void add_active(ChunkSet& chunks) const override { chunks.add(reacting); }
  [[nodiscard]] std::size_t bytes() const override { return reacting.bytes(); }

  ChunkSet reacting;  ///< A rule's conditions hold there.
};

/// Carries out the events that the workers listed, and empties their lists. An event whose cells an
/// earlier one has changed is dropped. The order is random, so it favours no direction, and it does
/// not depend on who listed what.
void apply_events(const Tick& tick, std::span<Worker> workers);

}  // namespace alluvium::sand
