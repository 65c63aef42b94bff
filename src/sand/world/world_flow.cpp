// The part of `World` that reads and stirs the motion of its liquids and its air.

#include <algorithm>
#include <limits>
#include <optional>

#include "sand/cells/checks.hpp"
#include "sand/cells/stillness.hpp"
#include "sand/world/state.hpp"
#include "sand/world/world.hpp"

namespace alluvium::sand {
namespace {

/// For each cell, so that a node which is stirred all over goes most of the way.
constexpr float stirring_share = 0.06F;

/// Of a cell inside the world. The field has no pressure for the cells at the fringe of a pool.
bool is_solved(const State& state, int x, int y) {
  const Field& field = state.flow.field;
  return state.carries(x, y) && field.pressure[field.nodes.index_of_cell(x, y)] != 0;
}

/// Of such a cell, in atmospheres: on a slope to each of the nearest nodes that its liquid reaches.
double field_pressure(const State& state, int x, int y) {
  const Field& field = state.flow.field;
  const Grid& grid = state.grid();
  const float own = field.pressure[field.nodes.index_of_cell(x, y)];
  const auto rise = [&](int place, int dx, int dy) {
    constexpr float middle = (node_size - 1) / 2.0F;
    const int way = place < node_size / 2 ? -1 : 1;
    int far_x = x;
    int far_y = y;
    for (int steps = way < 0 ? place + 1 : node_size - place; steps > 0; --steps) {
      far_x += way * dx;
      far_y += way * dy;
      if (!grid.contains(far_x, far_y) || !matter::is_liquid(grid.site(far_x, far_y).matter()))
        return 0.0F;
    }
    const float next = field.pressure[field.nodes.index_of_cell(far_x, far_y)];
    return next != 0 ? (next - own) * std::abs(static_cast<float>(place) - middle) / node_size : 0;
  };
  return (own + rise(x % node_size, 1, 0) + rise(y % node_size, 0, 1)) / atmosphere;
}

/// In atmospheres. A cell that moving liquid has just left joins its pocket only in the next tick,
/// and until then has the pressure of the air above or below it.
double air_pressure(const State& state, int x, int y) {
  const Grid& grid = state.grid();
  if (!grid.contains(x, y)) return 0;
  const auto is_airy = [&](int row) {
    return grid.contains(x, row) && (grid.matter_at(x, row) & matter::rank) <= matter::gas;
  };
  float pressure = state.flow.pockets.pressure_at(x, y);
  if (state.flow.field.astir.has_tile(x / strip_width, y / chunk_size) && is_airy(y)) {
    for (const int way : {-1, 1}) {
      for (int steps = 1; pressure == 0 && steps <= node_size && is_airy(y + (way * steps));
           ++steps)
        pressure = state.flow.pockets.pressure_at(x, y + (way * steps));
    }
  }
  return double{pressure} / atmosphere;
}

/// The pressure of liquid that the field does not solve for. It is cut into shafts: upright runs of
/// one material. A search through the shafts that touch finds the nearest place whose pressure is
/// known, which is mostly the surface straight above, and the weight between gives the rest. So
/// liquid under a roof feels the head that stands beside it.
class Hydrostatics {
 public:
  explicit Hydrostatics(const State& state) : state_(state), grid_(state.grid()) {}

  /// Liquid that rests, or only sinks through another.
  [[nodiscard]] bool stands(int x, int y) const {
    if (!grid_.contains(x, y)) return false;
    const Site site = grid_.site(x, y);
    return matter::is_liquid(site.matter()) && (site.matter() & matter::tossed) == 0 &&
           site.vy() <= 1 && !is_solved(state_, x, y);
  }

  /// Of a cell that stands.
  [[nodiscard]] double at(int x, int y) {
    if (columns_.empty()) columns_.resize(grid_.width);
    const int number = shaft_at(x, y);
    if (shafts_[number].progress != Progress::known) search(number);
    return shafts_[number].at(y + 0.5);
  }

 private:
  /// Cells. A search gives up after so many, as if the liquid were shut in.
  static constexpr int longest_search = 1 << 19;
  /// Air that is less high than this may be a bubble whose pressure nothing has found yet.
  static constexpr int least_headroom = 8;

  enum class Progress : std::uint8_t { unknown, reached, known };
  struct Shaft {
    int x;
    int top;
    int end;
    double weight;        ///< Of each cell.
    double pressure = 0;  ///< At its top. Until it is known, over that of the search's first.
    Progress progress = Progress::unknown;

    [[nodiscard]] double at(double y) const { return pressure + (weight * (y - top)); }
  };

  [[nodiscard]] int shaft_at(int x, int y) {
    std::vector<int>& column = columns_[x];
    const auto place =
        std::ranges::upper_bound(column, y, {}, [&](int number) { return shafts_[number].end; });
    if (place != column.end() && shafts_[*place].top <= y) return *place;
    const MaterialId material = grid_.site(x, y).material();
    const auto belongs = [&](int row) {
      return stands(x, row) && grid_.site(x, row).material() == material;
    };
    constexpr double water_density = 1000;
    Shaft shaft{x, y, y + 1,
                state_.cells.rules[material].density / water_density * field_gravity / node_size /
                    atmosphere};
    while (belongs(shaft.top - 1)) --shaft.top;
    while (belongs(shaft.end)) ++shaft.end;
    shafts_.push_back(shaft);
    return *column.insert(place, static_cast<int>(shafts_.size()) - 1);
  }

  /// Of the air that lies on a shaft, if there is enough of it to tell.
  [[nodiscard]] std::optional<double> air_on(const Shaft& shaft) const {
    if (state_.flow.pockets.is_bubble(shaft.x, shaft.top - 1) ||
        state_.troupe.covers(shaft.x, shaft.top - 1))
      return std::nullopt;
    const double pressure = air_pressure(state_, shaft.x, shaft.top - 1);
    const int highest = std::max(shaft.top - (pressure != 0 ? 1 : least_headroom), 0);
    for (int y = shaft.top - 1; y >= highest; --y) {
      if ((grid_.matter_at(shaft.x, y) & matter::rank) > matter::gas) return std::nullopt;
    }
    return pressure;
  }

  /// Reaches the shafts beside one. If it meets a known pressure, it says by how much that is above
  /// what the search has there.
  [[nodiscard]] std::optional<double> spread_from(Shaft from) {
    if (const auto air = air_on(from)) return *air - from.pressure;
    // It moves `y` on to the first row below what it has met.
    const auto meet = [&](int x, int& y, double level) -> std::optional<double> {
      const int row = y++;
      if (grid_.contains(x, row) && is_solved(state_, x, row))
        return field_pressure(state_, x, row) - from.at(row + 0.5);
      if (!stands(x, row)) return std::nullopt;
      const int number = shaft_at(x, row);
      Shaft& next = shafts_[number];
      y = next.end;
      if (next.progress == Progress::known) return next.at(level) - from.at(level);
      if (next.progress == Progress::unknown) {
        next.pressure = from.at(level) - next.at(level);
        next.progress = Progress::reached;
        reached_.push_back(number);
      }
      return std::nullopt;
    };
    int y = from.top - 1;
    if (const auto rise = meet(from.x, y, from.top)) return rise;
    for (const int x : {from.x - 1, from.x + 1}) {
      for (y = from.top; y < from.end;) {
        if (const auto rise = meet(x, y, y + 0.5)) return rise;
      }
    }
    y = from.end;
    return meet(from.x, y, from.end);
  }

  void search(int first) {
    shafts_[first].progress = Progress::reached;
    reached_.assign(1, first);
    std::optional<double> rise;
    for (int i = 0, cells = 0; !rise && i < std::ssize(reached_) && cells < longest_search; ++i) {
      const Shaft shaft = shafts_[reached_[i]];
      cells += shaft.end - shaft.top;
      rise = spread_from(shaft);
    }
    if (!rise) {  // Nothing presses on its highest cell.
      rise = std::numeric_limits<double>::lowest();
      for (const int number : reached_) rise = std::max(*rise, -shafts_[number].pressure);
    }
    for (const int number : reached_) {
      shafts_[number].pressure += *rise;
      shafts_[number].progress = Progress::known;
    }
  }

  const State& state_;
  Grid grid_;
  std::vector<Shaft> shafts_;
  std::vector<std::vector<int>> columns_;  ///< The numbers of each one's shafts, from the top down.
  std::vector<int> reached_;
};

}  // namespace

void World::stir(Rect rect, Velocity velocity) {
  check_cell(def(), empty_id, velocity);
  State& state = *state_;
  const Grid& grid = state.grid();
  const std::array speed{static_cast<float>(std::clamp<double>(velocity.x, -max_speed, max_speed)),
                         static_cast<float>(std::clamp<double>(velocity.y, -max_speed, max_speed))};
  for_each_block(intersection(rect, bounds()), [&](int strip, int y, Lanes lanes) {
    for (const int lane : SetBits(lanes)) {
      const int x = (strip * strip_width) + lane;
      if (def().levelling && (is_settled(grid, x, y) || state.carries(x, y))) {
        state.flow.field.carry(strip, y, bit(lane));
        state.flow.field.calm[state.flow.field.nodes.index_of_cell(x, y)] = 0;
        for (const int axis : {0, 1})
          state.flow.field.push(axis, x, y, speed[axis], stirring_share);
      } else if (def().air && gives_way(grid, x, y)) {
        state.flow.wind.push(x, y, speed, stirring_share);
      }
    }
    state.note_edit(state.picture.changed, strip, y, lanes);
  });
}

Gauge World::gauge() const {
  return [&state = *state_, resting = Hydrostatics(*state_)](int x, int y) mutable -> double {
    if (!state.grid().contains(x, y)) return 0;
    if (state.def.levelling && matter::is_liquid(state.grid().matter_at(x, y))) {
      if (is_solved(state, x, y)) return field_pressure(state, x, y);
      // Nothing pulls harder than a vacuum.
      if (resting.stands(x, y)) return std::max(resting.at(x, y), -1.0);
    }
    return air_pressure(state, x, y);
  };
}

double World::pressure(int x, int y) const { return gauge()(x, y); }

Velocity World::flow(int x, int y) const {
  const Grid& grid = state_->grid();
  if (!grid.contains(x, y)) return {};
  const bool is_carried = state_->carries(x, y);
  if (!is_carried && matter::is_liquid(grid.matter_at(x, y))) return cell(x, y).velocity;
  if (!is_carried && !gives_way(grid, x, y)) return {};
  const NodeGrid& nodes = state_->flow.field.nodes;
  const auto [u, v] =
      centre_of(is_carried ? state_->flow.field.velocity : state_->flow.wind.velocity, nodes,
                nodes.index_of_cell(x, y));
  return {u, v};
}

}  // namespace alluvium::sand
