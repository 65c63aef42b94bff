// The part of `World` that says how it looks.

#include <algorithm>

#include "core/checks.hpp"
#include "sand/cells/stillness.hpp"
#include "sand/tick/noise.hpp"
#include "sand/world/state.hpp"
#include "sand/world/world.hpp"

namespace alluvium::sand {
namespace {

/// The shade of a solid that faces: bands, each of which is brightest at its front.
std::uint8_t banded_shade(Facing facing, int x, int y) {
  const auto [dx, dy] = direct_neighbours[static_cast<std::size_t>(facing)];
  const int across = std::abs(((dx != 0 ? y : x) & 3) - 2);
  return static_cast<std::uint8_t>(5 * (((dx * x) + (dy * y) + across) & 3));
}

Look look_of(const State& state, int x, int y) {
  const Site site = state.grid().site(x, y);
  Look look{site.material(), static_cast<std::uint8_t>(site.state() >> 4)};
  if (look.material == empty_id) return look;
  const Traits& traits = state.cells.rules[look.material];
  const bool is_wet = matter::is_wet(site.matter());
  if ((site.matter() & matter::lively) != 0 && traits.life_unit == 0 && !traits.copies &&
      site.life() != 0) {
    const Tint tint{site.life(), look.shade};
    return Look::of(is_wet ? tint.darkened(wet_darkening) : tint);
  }
  if (traits.faces && matter::is_solid(traits.matter))
    look.shade = banded_shade(site.facing(), x, y);
  if (traits.fades)
    look.shade = static_cast<std::uint8_t>(site.life() * shade_count / (traits.longest_life + 1));
  if (is_wet || (traits.electric != Electric::none && state.circuits.charges.is_charged(x, y)))
    look.shade += Look::first_altered;
  return look;
}

/// How many empty cells lie in an unbroken line from (x, y), up to `limit`.
int room(const Grid& grid, int x, int y, int dx, int dy, int limit) {
  int run = 0;
  while (run < limit && grid.matter_at(x + (dx * (run + 1)),
                                       std::clamp(y + (dy * (run + 1)), -1, grid.height)) == 0)
    ++run;
  return run;
}

/// Passes 2 and 3 of kernels/fall-inl.hpp, for one cell with `gap` empty cells below it.
int next_fall(Dice dice, Site site, int x, int y, int gap) {
  const int top_speed = site.pace() >> 4;
  const int noise = NoiseWindow(dice, x / strip_width, y).at(x % strip_width);
  const int miss = noise < pace::gain_limit(site.pace()) ? 0 : 1;
  return std::min(std::max(std::min(site.vy() + 1, top_speed) - miss, 1), gap);
}

/// Only the next solve can tell where such liquid goes, or whether it takes hold of what is still.
bool is_left_to_field(const State& state, int x, int y) {
  return state.def.levelling && (state.carries(x, y) || is_settled(state.grid(), x, y));
}

/// Of a liquid, by its speed. What is thrown counts as fast.
int churn_of(const State& state, int x, int y) {
  const Site site = state.grid().site(x, y);
  if ((site.matter() & matter::tossed) != 0) return 3;
  const Field& field = state.flow.field;
  const auto [u, v] = field.is_carried(x, y)
                          ? centre_of(field.velocity, field.nodes, field.nodes.index_of_cell(x, y))
                          : std::array{0.0F, static_cast<float>(site.vy())};
  constexpr std::array speeds{1.2F, 2.5F, 4.5F};  // Cells a tick, at which each level starts.
  return static_cast<int>(std::ranges::count_if(
      speeds, [square = (u * u) + (v * v)](float speed) { return square > speed * speed; }));
}

void check_row(const Grid& grid, int x, int y, std::span<const Look> looks) {
  require(grid.contains(x, y) && std::ssize(looks) <= grid.width - x,
          "those cells are not all inside the world");
}

bool holds_liquid(const Grid& grid, int column, int band) {
  for (int y = band * chunk_size; y < grid.band_end(band); ++y) {
    const std::span codes(&grid.site(column * chunk_size, y).matter(), chunk_size);
    if (std::ranges::any_of(codes, matter::is_liquid)) return true;
  }
  return false;
}

/// A change in or beside a pool may be felt all through it.
void add_pools(const Grid& grid, ChunkSet& changed) {
  ChunkSet seen(grid.width, grid.height);
  std::vector<std::array<int, 2>> waiting;
  const auto reach = [&](int column, int band) {
    if (!grid.contains(column * chunk_size, band * chunk_size) || seen.has_chunk(column, band))
      return;
    seen.mark_cell(column * chunk_size, band * chunk_size);
    if (changed.has_chunk(column, band) || holds_liquid(grid, column, band))
      waiting.push_back({column, band});
  };
  changed.for_each_tile([&](int strip, int band) {
    constexpr int across = strip_width / chunk_size;
    for (int column = strip * across; column < (strip + 1) * across; ++column) {
      if (changed.has_chunk(column, band)) reach(column, band);
    }
  });
  while (!waiting.empty()) {
    const auto [column, band] = waiting.back();
    waiting.pop_back();
    changed.mark_cell(column * chunk_size, band * chunk_size);
    for (const auto& [dx, dy] : direct_neighbours) reach(column + dx, band + dy);
  }
}

ChunkSet awake_set(const State& state, bool sleeps) {
  ChunkSet awake(state.def.width, state.def.height);
  if (!sleeps) awake.fill();
  for (const Part* part : state.parts) part->add_awake(awake);
  return awake;
}

}  // namespace

void World::read_looks(int x, int y, std::span<Look> looks, Lens lens) const {
  if (lens == Lens::pressure) return read_looks(x, y, looks, gauge());
  const Grid grid = state_->grid();
  check_row(grid, x, y, looks);
  const std::int16_t* heat = state_->heat.field.at(x, y);
  for (Look& look : looks) {
    const Site site = grid.site(x, y);
    look = lens == Lens::heat
               ? Look{site.material(), static_cast<std::uint8_t>(*heat++ / heat_scale)}
               : look_of(*state_, x, y);
    ++x;
  }
}

void World::read_looks(int x, int y, std::span<Look> looks, const Gauge& pressure_at) const {
  const Grid grid = state_->grid();
  check_row(grid, x, y, looks);
  for (Look& look : looks) {
    look = {grid.site(x, y).material(),
            static_cast<std::uint8_t>(pressure_level(pressure_at(x, y)))};
    ++x;
  }
}

void World::add_churn(int x, int y, std::span<Look> looks) const {
  const Grid grid = state_->grid();
  check_row(grid, x, y, looks);
  for (Look& look : looks) {
    if (look.material != empty_id && matter::is_liquid(grid.site(x, y).matter()))
      look.shade |= static_cast<std::uint8_t>(churn_of(*state_, x, y) << churn_shift);
    ++x;
  }
}

void World::change_flowing() {
  PictureRecord& picture = state_->picture;
  picture.changed.add(picture.flowed);
  picture.flowed.clear();
  state_->flow.field.astir.for_each_tile([&](int strip, int band) {
    picture.flowed.mark(strip, band, state_->grid().lanes_inside(strip));
  });
  picture.changed.add(picture.flowed);
}

void World::change_all() { state_->picture.changed.add(state_->picture.used); }

std::vector<Rect> World::take_changes(Lens lens) {
  State& state = *state_;
  ChunkSet& changed = state.picture.changed;
  if (lens == Lens::heat) changed.add(state.picture.reheated);
  if (lens == Lens::pressure) {
    change_flowing();
    add_pools(state.grid(), changed);
  }
  if (std::exchange(state.picture.lens, lens) != lens) {
    changed.add(state.picture.used);
    changed.add(state.picture.reheated);
  }
  state.picture.used.add(changed);
  state.picture.used.add(state.picture.reheated);

  std::vector<int> bands;
  changed.list_bands(bands);
  std::vector<Rect> rects;
  for (const int band : bands) {
    for (int column = 0; column < changed.columns(); ++column) {
      const int first = column;
      while (column < changed.columns() && changed.has_chunk(column, band)) ++column;
      if (column == first) continue;
      rects.push_back(intersection(
          {first * chunk_size, band * chunk_size, (column - first) * chunk_size, chunk_size},
          bounds()));
    }
  }
  changed.clear();
  state.picture.reheated.clear();
  return rects;
}

std::vector<Glide> World::foresee(Rect rect) const {
  const State& state = *state_;
  const Grid grid = state.grid();
  const std::int64_t tick = state.tick + 1;
  const Dice dice = Dice(state.def.seed).fork(tick).fork(Purpose::fall);
  rect = intersection(rect, bounds());
  std::vector<Glide> glides;
  for (int x = rect.x; x < rect.x + rect.width; ++x) {
    int gap = room(grid, x, rect.y + rect.height - 1, 0, 1, max_speed);
    for (int y = rect.y + rect.height - 1; y >= rect.y; --y) {
      const Site site = grid.site(x, y);
      if (site.matter() == 0) {
        ++gap;
        continue;
      }
      const int below = std::exchange(gap, 0);
      if (!matter::is_loose(site.matter()) ||
          (below == 0 && (site.matter() & matter::tossed) == 0) ||
          tick % pace::period(site.pace()) != 0 || is_left_to_field(state, x, y))
        continue;
      if (!site.thrown_up()) gap = next_fall(dice, site, x, y, below);
      const int dy = site.thrown_up() ? -room(grid, x, y, 0, -1, -site.vy()) : gap;
      const int way = site.vx() < 0 ? -1 : 1;
      const int across = (std::abs(site.vx()) + (vx_scale / 2) - 1) / vx_scale;
      const int dx = way * (dy != 0 ? across : room(grid, x, y, way, 0, across));
      if (dx != 0 || dy != 0) {
        Look look = look_of(state, x, y);
        add_churn(x, y, {&look, 1});
        glides.push_back({static_cast<std::int16_t>(x), static_cast<std::int16_t>(y),
                          static_cast<std::int8_t>(dx), static_cast<std::int8_t>(dy), look});
      }
    }
  }
  return glides;
}

int World::awake_chunks() const { return awake_set(*state_, state_->crew.execution.sleep).count(); }

Raster<std::uint8_t> World::awake_map() const {
  const ChunkSet awake = awake_set(*state_, state_->crew.execution.sleep);
  Raster<std::uint8_t> map(awake.columns(), state_->grid().bands);
  std::vector<int> bands;
  awake.list_bands(bands);
  for (const int band : bands) {
    for (int column = 0; column < map.width; ++column)
      map.at(column, band) = awake.has_chunk(column, band) ? 1 : 0;
  }
  return map;
}

}  // namespace alluvium::sand
