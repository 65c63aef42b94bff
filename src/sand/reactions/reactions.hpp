#pragma once

#include <memory>

#include "sand/cells/props.hpp"
#include "sand/heat/heat.hpp"
#include "sand/reactions/blast.hpp"

namespace alluvium::sand {

/// The part of a world that knows where rules may fire. It keeps no planes.
class Reactions final : public Part {
 public:
  Reactions(const Grid& grid, const Kernels& kernels, Field& field, Wind& wind, const Fleet& fleet)
      : reacting(grid.width, grid.height),
        waiting(reacting),
        kernels_(kernels),
        field_(field),
        wind_(wind),
        fleet_(fleet) {}

  /// Ages cells, holds their heat, rolls the dice of the rules, and lists events.
  void roll(const Tick& tick, Crew& crew, const Heat& heat);
  /// Carries out the events that the workers listed, and empties their lists. An event whose cells
  /// an earlier one has changed is dropped. The order is random, so it favours no direction, and it
  /// does not depend on who listed what.
  void apply_events(const Tick& tick, std::span<Worker> workers);
  void set_off(const Tick& tick, Worker& worker, const Bomb& bomb);

  [[nodiscard]] bool asleep() const override { return reacting.empty(); }
  void add_awake(ChunkSet& chunks) const override { chunks.add(reacting); }
  void add_active(ChunkSet& chunks) const override { chunks.add(reacting); }
  [[nodiscard]] std::size_t bytes() const override {
    return (2 * reacting.bytes()) + (blasts_ ? blasts_->bytes() : 0);
  }

  ChunkSet reacting;  ///< A rule's conditions hold there.
  ChunkSet waiting;   ///< As in `Tick`. Each tick visits them, but they keep no world awake.

 private:
  void react(const Tick& tick, Worker& worker, const Rule& rule, const Event& event);
  [[nodiscard]] Blasts& blasts(const Grid& grid);
  void sort_events(std::span<const Event> events);

  const Kernels& kernels_;
  Field& field_;
  Wind& wind_;
  const Fleet& fleet_;
  std::unique_ptr<Blasts>
      blasts_;  ///< It takes memory for each cell, so it is made when it is needed.
  std::vector<int> starts_;
  std::vector<Event> sorted_;
};

}  // namespace alluvium::sand
