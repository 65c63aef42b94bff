// Why sleeping changes nothing here: the zone is found from the cells, the heat and the wind
// themselves. What is awake only says where to look.

#include "sand/wind/wind.hpp"

#include <algorithm>

#include "sand/field/node_counts.hpp"
#include "sand/tick/heat_grid.hpp"

namespace alluvium::sand {
namespace {

/// Cells a tick. With nothing to drive it, a slower wind is dropped.
constexpr float least_wind = 0.15F;
/// Cells a tick², for a node full of a gas that weighs nothing, and for one as hot as can be. With
/// these a plume rises at about a cell a tick, which is as fast as a gas can step.
constexpr float gas_buoyancy = 0.22F;
constexpr float heat_buoyancy = 0.05F;
/// Less than this does not start a wind.
constexpr int least_excess = 12 * heat_scale;
/// The share of a liquid's speed that the air over it takes on in a tick.
constexpr float liquid_grip = 0.03F;
/// What is left over is taken up in the next tick, and no cell is lost by it.
constexpr int wind_iterations = 2;
/// Cells of air. The small puffs of a fire are lost in its plume, and a blast has a wind of its
/// own.
constexpr int least_puff = 4;
constexpr int greatest_puff = 32;
/// The most that buoyancy pulls sideways, for what it pulls up; and the rows in which that changes.
constexpr float greatest_tilt = 2.5F;
constexpr int eddy_size = 24;

/// The nodes are too coarse for a plume to grow unstable by itself. So its buoyancy leans to and
/// fro, in a random pattern that rises with it. This is the lean at the left of a strip.
float tilt_at(const Tick& tick, int strip, int y) {
  const std::int64_t height = y + (tick.number * 3 / 4);
  const std::uint64_t first_way = tick.lasting_dice.at(0, 1);
  const auto at = [&](std::int64_t eddy) {
    const std::uint64_t roll = tick.lasting_dice.fork(eddy).at(strip, 0);
    return static_cast<float>(roll & 0xFF) / (((eddy ^ first_way) & 1) == 0 ? 255.0F : -255.0F);
  };
  const float share = static_cast<float>(height % eddy_size) / eddy_size;
  return greatest_tilt *
         ((1 - share) * at(height / eddy_size) + share * at(height / eddy_size + 1));
}

}  // namespace

void Wind::find_zone(const Tick& tick) {
  driven_.clear();
  astir.for_each_tile([&](int strip, int band) {
    Nodes fast = 0;
    for (int y = band * chunk_size; y < grid_.band_end(band); y += node_size)
      fast |= find_fast(nodes.index_of_cell(strip * strip_width, y), least_wind);
    driven_.mark(strip, band, lanes_of(fast) & grid_.lanes_inside(strip));
  });
  tick.awake.for_each_tile([&](int strip, int band) {
    if ((tick.notes.around(strip, band) & TileNotes::gas) == 0) return;
    driven_.mark(strip, band,
                 kernels_.find_gas(grid_.block(strip, band * chunk_size),
                                   grid_.band_end(band) - (band * chunk_size)));
  });
  tick.warm.for_each_tile([&](int strip, int band) {
    for (int y = band * chunk_size; y < grid_.band_end(band); y += node_size) {
      driven_.mark(strip, band,
                   kernels_.find_warm_air(grid_.block(strip, y),
                                          tick.heat.at(strip * strip_width, y), least_excess) &
                       grid_.lanes_inside(strip));
    }
  });
  zone.lay_out_around(driven_);
}

void Wind::still_the_rest() {
  std::swap(astir, was_astir_);
  astir.clear();
  astir.add(zone.chunks);
  was_astir_.for_each_tile([&](int strip, int band) {
    if (astir.has_tile(strip, band)) return;
    for (int y = band * chunk_size; y < grid_.band_end(band); y += node_size) {
      const int home = nodes.index_of_cell(strip * strip_width, y);
      for (float* values : {&velocity[0][home], &velocity[1][home], &pressure_[home]})
        std::fill_n(values, group_nodes, 0.0F);
      gusts.at(strip, y) = {};
    }
  });
}

void Wind::stop() {
  driven_.clear();
  zone.lay_out_around(driven_);
  still_the_rest();
}

void Wind::survey(const Field& liquid, int number) {
  Airway& airway = zone.groups[number];
  GroupCensus census;
  const Site first = grid_.block(airway.strip, airway.y());
  kernels_.count_group(first, grid_.height - airway.y(),
                       &liquid.carried[grid_.index(airway.strip, airway.y())],
                       grid_.lanes_inside(airway.strip), census);
  for (int row = 0; row < node_size; ++row)
    airway.open[row] = census.open[row] & ~census.liquid[row];
  const Lanes kept =
      every_row(airway.open) == ~Lanes{0} ? ~Lanes{0} : ~lanes_of(find_split(airway.open));
  for (int row = 0; row < node_size; ++row) {
    airway.open[row] &= kept;
    airway.gas[row] = census.air[row] & ~census.empty[row] & kept;
    airway.grains[row] = census.powder[row] & kept;
    if (airway.grains[row] != 0)
      airway.grains[row] &=
          census.open[row] | kernels_.find_material(first.down(row - 1), empty_id);
  }
}

void Wind::weigh(const Tick& tick, int number) {
  const Airway& airway = zone.groups[number];
  float* const lift = &lift_[number * group_nodes];
  std::fill_n(lift, group_nodes, 0.0F);
  const Site block = grid_.block(airway.strip, airway.y());
  sort_by_material(kernels_, block, airway.gas, [&](MaterialId material, const Rows& cells) {
    const auto counts = count_cells_in_nodes(cells);
    const float each = gas_buoyancy * tick.rules[material].lift / (node_size * node_size);
    for (int node = 0; node < group_nodes; ++node)
      lift[node] += each * static_cast<float>(counts[node]);
  });
  if (tick.warm.has_tile(airway.strip, airway.y() / chunk_size)) {
    const std::int16_t* const heat = tick.heat.at(airway.x(), airway.y());
    constexpr float each = heat_buoyancy / (2 * to_excess(max_heat));
    for (int node = 0; node < group_nodes; ++node)
      lift[node] +=
          each * static_cast<float>(heat[(node * node_size) + 1] + heat[(node * node_size) + 2]);
  }
}

GroupView Wind::view_of(int number) {
  const Airway& airway = zone.groups[number];
  const int first = number * group_nodes;
  return {.velocity = {&velocity[0][airway.home], &velocity[1][airway.home]},
          .pressure = &pressure_[airway.home],
          .stride = nodes.stride,
          .advected = {&advected_[0][first], &advected_[1][first]},
          .gate = {&gate_[0][first], &gate_[1][first]},
          .to_down = (airway.down - number) * group_nodes,
          .moving = nodes_of(any_row(airway.open)),
          .unknown = airway.unknown * group_nodes,
          // Or the pressure in a closed room, which no open edge holds, would drift without bound.
          .seepage = 0.002F,
          .pressure_kept = 0.97F};
}

/// Leaves the velocities that there would be with no pressure in `advected_`.
void Wind::drive(const Tick& tick, const Field& liquid, int number) {
  const Airway& airway = zone.groups[number];
  const int first = number * group_nodes;
  for (const int axis : {0, 1}) {
    const Rows& before = zone.groups[axis == 0 ? airway.left : airway.up].open;
    store_bytes(widen(count_contacts(axis, airway.open, before)), &gate_[axis][first]);
  }
  if (airway.unknown == 0) return;
  const GroupView view = view_of(number);
  kernels_.advect(view, nodes, airway.strip * group_nodes, airway.row, 0);

  kernels_.swirl(view, &lift_[first]);
  kernels_.buoy(
      view, &lift_[first],
      {tilt_at(tick, airway.strip, airway.y()), tilt_at(tick, airway.strip + 1, airway.y())});
  if (liquid.astir.has_tile(airway.strip, airway.y() / chunk_size)) {
    for (const int axis : {0, 1}) {
      const float* const speeds = &liquid.velocity[axis][airway.home];
      for (int node = 0; node < group_nodes; ++node)
        view.advected[axis][node] += liquid_grip * speeds[node];
    }
  }
}

/// Air comes and goes freely there.
void Wind::open_edges(const Airway& airway, const LevelView& level) {
  const int last = nodes.columns - 1 - (airway.strip * group_nodes);
  Lanes edge = (airway.strip == 0 ? bit(0) : 0) | bit_range(last, last + 1);
  if (airway.row == 0 || airway.row == nodes.rows - 1) edge = all_nodes;
  for (const int node : SetBits(edge & all_nodes)) {
    level.diagonal[(airway.unknown * group_nodes) + node] = 100;
    pressure_[airway.home + node] = 0;
  }
}

void Wind::blow(const Tick& tick, Crew& crew, const Field& liquid, Poisson& poisson,
                std::span<const Puff> puffs) {
  find_zone(tick);
  still_the_rest();
  if (zone.empty()) return;
  lift_.resize(zone.groups.size() * group_nodes);
  zone.share(crew, [&](int number, Worker&) {
    survey(liquid, number);
    weigh(tick, number);
  });
  places_.clear();
  for (Airway& airway : std::span(zone.groups).subspan(1)) {
    const bool has_air = any_row(airway.open) != 0;
    if (has_air) places_.push_back({airway.strip, airway.row});
    airway.unknown = has_air ? static_cast<int>(places_.size()) : 0;
  }
  for (const int axis : {0, 1}) {
    // With a group at the end, for the last node to look at.
    gate_[axis].assign((zone.groups.size() + 1) * group_nodes, 0);
    advected_[axis].resize(gate_[axis].size());
  }
  zone.share(crew, [&](int number, Worker&) { drive(tick, liquid, number); });
  poisson.lay_out(places_, 0);
  const LevelView& level = poisson.view();
  zone.share(crew, [&](int number, Worker&) { kernels_.press_air(view_of(number), level); });
  zone.share(crew, [&](int number, Worker&) {
    const Airway& airway = zone.groups[number];
    if (airway.unknown == 0) return;
    kernels_.measure_inflow(view_of(number), level);
    if (grid_.open) open_edges(airway, level);
  });
  for (const auto& [x, y, amount] : puffs) {
    if (std::abs(amount) < least_puff) continue;
    const Airway& airway = zone.groups[zone.group_at(x, y)];
    if (!has_bit(airway.open[y % node_size], x % strip_width)) continue;
    level.wanted[(airway.unknown * group_nodes) + (x % strip_width / node_size)] +=
        static_cast<float>(std::min(amount, greatest_puff));
  }
  if (!places_.empty()) poisson.solve(crew, wind_iterations);
  zone.share(crew, [&](int number, Worker&) {
    if (zone.groups[number].unknown != 0)
      kernels_.correct(view_of(number), level, poisson.answer());
  });
  zone.share(crew, [&](int number, Worker&) {
    const Airway& airway = zone.groups[number];
    kernels_.make_gusts(view_of(number), gusts.at(airway.strip, airway.y()));
  });
}

std::size_t Wind::working_bytes() const {
  return zone.map_bytes() + (2 * gate_[0].size()) + (3 * std::span(lift_).size_bytes());
}

}  // namespace alluvium::sand
