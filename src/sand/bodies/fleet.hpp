#pragma once

#include <memory>
#include <span>

#include "sand/bodies/body.hpp"
#include "sand/cells/cells.hpp"

namespace alluvium::sand {

/// A world's bodies, and which of its cells are whose.
class Fleet {
 public:
  explicit Fleet(const Cells& cells) : cells_(cells), grid_(cells.grid()) {}

  [[nodiscard]] Body& operator[](BodyId id) { return roster.bodies[id - 1]; }
  [[nodiscard]] const Body& operator[](BodyId id) const { return roster.bodies[id - 1]; }
  [[nodiscard]] int count() const { return count_; }
  /// Calls `visit(id, body)` for each, which may not add or remove any.
  template <class Visit>
  void for_each(const Visit& visit) {
    for (std::size_t i = 0; i < roster.bodies.size(); ++i) {
      if (roster.bodies[i].exists()) visit(static_cast<BodyId>(i + 1), roster.bodies[i]);
    }
  }

  /// Of any place.
  [[nodiscard]] BodyId owner(Point place) const {
    return has_place(place) ? planes_->owners[index_of(place)] : BodyId{0};
  }
  [[nodiscard]] bool has_place(Point place) const {
    return grid_.contains(place.x, place.y) &&
           (owned(place.x >> 6, place.y) & bit(place.x & 63)) != 0;
  }
  [[nodiscard]] Lanes owned(int strip, int y) const {
    return planes_ ? planes_->owned[grid_.index(strip, y)] : 0;
  }
  // These are for places in the world, once there has been a body.
  [[nodiscard]] Lanes& owned_word(int strip, int y) {
    return planes_->owned[grid_.index(strip, y)];
  }
  /// Of a place that is marked as owned. Threads may do this for different places at once.
  void name_owner(Point place, BodyId id) { planes_->owners[index_of(place)] = id; }
  void own(Point place, BodyId id) {
    name_owner(place, id);
    owned_word(place.x >> 6, place.y) |= bit(place.x & 63);
  }
  void disown(Point place) { owned_word(place.x >> 6, place.y) &= ~bit(place.x & 63); }

  /// Its cells must be solids. It takes the lowest id that is free.
  BodyId add(Body body);
  /// Its cells stay, and are no one's.
  Body remove(BodyId id);
  /// After the cell of a body at that place has been replaced.
  void lose(Point place);
  /// After it has become another solid.
  void recast(Point place) {
    (*this)[owner(place)].is_stale = true;
    ++revision;
  }
  /// Takes the place of all. Cells that are not solids, or are another's, count as lost.
  void install(const Roster& other);
  /// Sets `bounds`, and finds `caulk`.
  void outline(Body& body, Rect bounds) const;

  [[nodiscard]] std::size_t bytes() const;

  Roster roster;
  std::uint64_t revision = 0;  ///< It goes up whenever the roster may have changed.

 private:
  /// A world that never has a body does without these.
  struct Planes {
    explicit Planes(const Grid& grid)
        : owners(grid.index(grid.strips, 0) * strip_width), owned(grid.index(grid.strips, 0)) {}

    ZeroedBuffer<BodyId> owners;  ///< It means nothing where `owned` is clear.
    ZeroedBuffer<Lanes> owned;
  };

  [[nodiscard]] std::ptrdiff_t index_of(Point place) const {
    return (grid_.index(place.x >> 6, place.y) * strip_width) + (place.x & 63);
  }
  void claim(BodyId id);
  void release(BodyId id);
  void weigh(Body& body) const;

  const Cells& cells_;
  Grid grid_;
  std::unique_ptr<Planes> planes_;
  int count_ = 0;
  std::vector<Point> places_;
};

}  // namespace alluvium::sand
