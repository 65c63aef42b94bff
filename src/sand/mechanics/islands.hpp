#pragma once

#include "sand/mechanics/island.hpp"

namespace alluvium::sand {

/// Finds which bodies may meet in a tick, and wakes those that a moving one may reach.
class Islands {
 public:
  void find(Fleet& fleet);

  [[nodiscard]] std::span<const Island> all() const { return std::span(islands_).first(count_); }

 private:
  struct Entry {
    BodyId id;
    Rect box;
  };

  void pair_up(const Fleet& fleet);
  /// Says whether any reach has grown.
  bool pass_on_motion();
  template <class Predicate>
  void join(const Predicate& counts);
  void wake_heaps(Fleet& fleet);
  BodyId root_of(BodyId id);

  std::vector<int> reach_;  ///< By id: how far it may go.
  std::vector<Entry> entries_;
  std::vector<std::array<BodyId, 2>> pairs_;
  std::vector<BodyId> parents_;
  std::vector<std::size_t> numbers_;
  std::vector<Island> islands_;
  std::size_t count_ = 0;
};

}  // namespace alluvium::sand
