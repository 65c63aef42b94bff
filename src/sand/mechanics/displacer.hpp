#pragma once

#include "sand/bodies/fleet.hpp"
#include "sand/flow/flow.hpp"
#include "sand/mechanics/strata.hpp"

namespace alluvium::sand {

/// Whether a barrier lies on the way from one cell to another, which has no diagonal steps.
template <class Predicate>
[[nodiscard]] bool lies_between(Point from, Point to, const Predicate& is_barrier) {
  const Point way = to - from;
  const Point span{std::abs(way.x), std::abs(way.y)};
  for (Point done; done != span;) {
    if (((2 * done.x) + 1) * span.y < ((2 * done.y) + 1) * span.x) {
      from.x += way.x < 0 ? -1 : 1;
      ++done.x;
    } else {
      from.y += way.y < 0 ? -1 : 1;
      ++done.y;
    }
    if (is_barrier(from)) return true;
  }
  return false;
}

/// A cell that has been taken out of the world, and is to be put back.
class Lifted {
 public:
  [[nodiscard]] static Lifted take(Site site) {
    Lifted cell;
    cell.hot_ = {site.material(), site.matter(), site.state(), site.pace()};
    if (site.uses_cold()) cell.cold_ = {site.life(), site.cold[cold::vx]};
    site.clear();
    return cell;
  }
  /// In an empty place.
  void put(Site site) const {
    for (int plane = 0; plane < std::ssize(hot_); ++plane)
      site.hot[plane * strip_width] = hot_[plane];
    if (!site.uses_cold()) return;
    site.life() = cold_[0];
    site.cold[cold::vx] = cold_[1];
  }

  [[nodiscard]] MaterialId material() const { return hot_[0]; }
  [[nodiscard]] std::uint8_t code() const { return hot_[1]; }
  [[nodiscard]] bool is_lively() const { return (code() & matter::lively) != 0; }

 private:
  std::array<std::uint8_t, 4> hot_{};
  std::array<std::uint8_t, 2> cold_{};
};

/// Finds new places for the liquids, powders and gases that bodies have pushed aside, each on the
/// side of the body that it was on. None is lost: the bodies have left as many places as they took.
///
/// The field has already moved its liquid as if around the body. So that liquid fills the places
/// behind the body, and what is over or short goes to the surface of its pool or comes from there.
/// All else goes to the nearest room.
class Displacer {
 public:
  Displacer(const Grid& grid, const Fleet& fleet, Flow& flow)
      : grid_(grid),
        fleet_(fleet),
        flow_(flow),
        searched_(grid),
        seams_(grid),
        wet_holes_(grid),
        flood_(grid),
        strata_(grid, flow.field, flow.zone.kernels) {}

  /// The one that a body lies in, or 0. Threads may ask at once.
  [[nodiscard]] int pool_around(const Body& body) const;
  /// For a body in that pool that is going from its frame to another. They are numbered from 0.
  int add_shove(const Body& body, int pool, const Frame& to);
  void take_up(const Tick& tick, Point place, int shove);
  /// A gap in a thin wall. It is emptied, and is used only if there is no other room.
  void clear_seam(const Tick& tick, Point place, int shove);
  /// A place that a body has left.
  void add_hole(Point place, int shove) { holes_.push_back({place, shove}); }
  void finish(const Tick& tick, Crew& crew);
  [[nodiscard]] std::size_t bytes() const {
    return (3 * searched_.bytes()) + flood_.bytes() + strata_.bytes();
  }

 private:
  struct Thrust {
    const Body* body;
    Frame from;
    Frame to;
    int pool;
  };
  struct Evicted {
    Lifted cell;
    Point place;
    int shove = 0;
    int pool = 0;
    bool is_placed = false;
    std::int16_t heat = 0;
  };
  struct Hole {
    Point place;
    int shove = 0;
  };

  /// Where a cell comes out beside the body.
  using Arrival = std::pair<Point, Evicted*>;

  /// Cells a tick. A slower body throws nothing.
  static constexpr double throwing_speed = 1.5;

  [[nodiscard]] int pool_at(Point place) const;
  [[nodiscard]] int pool_for(Point place, const Thrust& shove) const;
  [[nodiscard]] bool is_empty(Point place) const;
  [[nodiscard]] bool is_solid(Point place) const;
  [[nodiscard]] bool can_reach(Point from, Point to) const;
  [[nodiscard]] std::optional<Point> target_of(const Evicted& evicted) const;
  [[nodiscard]] std::optional<Point> search(Point start, bool is_for_grain, bool passes_grains,
                                            int way);
  [[nodiscard]] Evicted evict(const Tick& tick, Point place, int shove, int pool) const;
  void note_splash(const Tick& tick, Point place, const Body& body) const;
  void put(const Tick& tick, Evicted& evicted, Point place);
  void find_room(const Tick& tick, std::size_t index);
  template <class Predicate>
  void find_room_for(const Tick& tick, const Predicate& is_wanted);
  void want(const Hole& hole);
  bool fill_hole(const Tick& tick, Evicted& evicted);
  void fill_holes(const Tick& tick);
  void trade_with_pools(const Tick& tick, Crew& crew);
  void vacate(const Tick& tick, Point place);
  [[nodiscard]] std::vector<Point> list_openings(bool are_empty, std::size_t count,
                                                 Point near) const;
  void level(const Tick& tick, Point seed, std::span<const Arrival> arrivals,
             std::span<const Point> holes);
  void level_standing_pools(const Tick& tick);

  Grid grid_;
  const Fleet& fleet_;
  Flow& flow_;
  std::vector<Thrust> shoves_;
  std::vector<Evicted> evicted_;
  std::vector<Hole> holes_;
  std::vector<std::vector<Point>> wanting_;  ///< By pool: its holes.
  std::vector<int> owed_;
  std::size_t spare_hole_ = 0;  ///< None before it is empty.

  // A search, which may go on for the next cell.
  CellSet searched_;
  std::vector<Point> queue_;
  std::size_t next_ = 0;
  int kind_of_search_ = -1;

  CellSet seams_;
  CellSet wet_holes_;  ///< Those in which standing liquid belongs.
  Flood flood_;
  Strata strata_;
};

}  // namespace alluvium::sand
