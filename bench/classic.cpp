#include "bench/classic.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace alluvium::bench {
namespace {

constexpr int chunk = 16;
constexpr int sand_top_speed = 10;
constexpr int water_top_speed = 8;
constexpr int water_spread = 7;

}  // namespace

bool ClassicWorld::can_run(const sand::Scene& scene) {
  const auto known = [&](sand::MaterialId id) {
    const std::string& name = (*scene.def.materials)[id].name;
    return name == "sand" || name == "water";
  };
  return std::ranges::all_of(scene.coats, known, &sand::Coat::material) &&
         std::ranges::all_of(scene.emitters, known, &sand::Emitter::material);
}

ClassicWorld::ClassicWorld(const sand::Scene& scene)
    : width_(scene.def.width),
      height_(scene.def.height),
      columns_(divide_up(width_, chunk)),
      outside_(scene.def.edges == sand::Edges::open ? Stuff::empty : Stuff::wall),
      sand_id_(scene.def.materials->id("sand")),
      emitters_(scene.emitters),
      cells_(static_cast<std::size_t>(width_) * height_),
      awake_(static_cast<std::size_t>(columns_) * divide_up(height_, chunk), 2),
      random_state_(mix(scene.def.seed) | 1) {
  if (!can_run(scene)) throw Error(ErrorCode::bad_value, "the baseline knows only sand and water");
  const sand::World start = sand::build_world(scene, {.threads = 1});
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) {
      const sand::MaterialId id = start.cell(x, y).material;
      if (id != sand::empty_id) cell(x, y).stuff = id == sand_id_ ? Stuff::sand : Stuff::water;
    }
  }
}

ClassicWorld::Stuff ClassicWorld::at(int x, int y) const {
  return inside(x, y) ? cells_[(static_cast<std::size_t>(y) * width_) + x].stuff : outside_;
}

std::uint32_t ClassicWorld::random() {  // Marsaglia's xorshift.
  random_state_ ^= random_state_ << 13;
  random_state_ ^= random_state_ >> 7;
  random_state_ ^= random_state_ << 17;
  return static_cast<std::uint32_t>(random_state_ >> 32);
}

void ClassicWorld::advance(std::int64_t ticks) {
  for (; ticks > 0; --ticks) {
    ++tick_;
    emit();
    for (int y = height_ - 1; y >= 0; --y) update_row(y);
    for (std::uint16_t& left : awake_) left = left > 0 ? left - 1 : 0;
  }
}

void ClassicWorld::emit() {
  for (const sand::Emitter& emitter : emitters_) {
    if (tick_ > emitter.until) continue;
    const Chance rate(emitter.rate);
    const sand::Rect rect = emitter.rect;
    for (int y = rect.y; y < rect.y + rect.height; ++y) {
      for (int x = rect.x; x < rect.x + rect.width; ++x) {
        if (!inside(x, y) || at(x, y) != Stuff::empty || random() >= rate.scaled()) continue;
        cell(x, y) = {.stuff = emitter.material == sand_id_ ? Stuff::sand : Stuff::water,
                      .shade = static_cast<std::uint8_t>(random()),
                      .vy = static_cast<std::int8_t>(emitter.velocity.y),
                      .clock = static_cast<std::uint8_t>(tick_ - 1)};
        wake(x, y);
      }
    }
  }
}

void ClassicWorld::update_row(int y) {
  order_.clear();
  for (int column = 0; column < columns_; ++column) {
    if (awake_[((y / chunk) * columns_) + column] == 0) continue;
    for (int x = column * chunk; x < std::min((column + 1) * chunk, width_); ++x)
      order_.push_back(x);
  }
  for (std::size_t left = order_.size(); left > 1; --left)
    std::swap(order_[left - 1], order_[(random() * left) >> 32]);
  for (const int x : order_) update(x, y);
}

void ClassicWorld::update(int x, int y) {
  Cell& self = cell(x, y);
  if (self.stuff == Stuff::empty || self.clock == static_cast<std::uint8_t>(tick_)) return;
  const bool is_sand = self.stuff == Stuff::sand;

  const int speed = std::min(self.vy + 1, is_sand ? sand_top_speed : water_top_speed);
  int fall = 0;
  while (fall < speed && at(x, y + fall + 1) == Stuff::empty) ++fall;
  self.vy = static_cast<std::int8_t>(fall);
  if (fall > 0) {
    move(x, y, x, y + fall);
    return;
  }

  const int side = (random() & 1) != 0 ? 1 : -1;
  if (slide(x, y, side, Stuff::empty) || slide(x, y, -side, Stuff::empty)) return;
  if (is_sand) {
    for (const int dx : {0, side, -side}) {
      if (slide(x, y, dx, Stuff::water)) return;
    }
  } else if (!run(x, y, side)) {
    run(x, y, -side);
  }
}

bool ClassicWorld::slide(int x, int y, int side, Stuff into) {
  if (at(x + side, y + 1) != into) return false;
  if (into != Stuff::empty && cell(x + side, y + 1).clock == static_cast<std::uint8_t>(tick_))
    return false;
  move(x, y, x + side, y + 1);
  return true;
}

bool ClassicWorld::run(int x, int y, int side) {
  int reach = 0;
  while (reach < water_spread && at(x + (side * (reach + 1)), y) == Stuff::empty) ++reach;
  if (reach > 0) move(x, y, x + (side * reach), y);
  return reach > 0;
}

void ClassicWorld::move(int x, int y, int to_x, int to_y) {
  Cell& from = cell(x, y);
  wake(x, y);
  if (!inside(to_x, to_y)) {
    from = {};
    return;
  }
  Cell& to = cell(to_x, to_y);
  std::swap(from, to);
  from.clock = to.clock = static_cast<std::uint8_t>(tick_);
  awake_[((to_y / chunk) * columns_) + (to_x / chunk)] = 2;
}

/// Wakes the chunks of the cells that could move into (x, y).
void ClassicWorld::wake(int x, int y) {
  const int left = std::max(x - 1, 0) / chunk;
  const int right = std::min(x + 1, width_ - 1) / chunk;
  const int above = (std::max(y - 1, 0) / chunk) * columns_;
  const int level = (y / chunk) * columns_;
  awake_[above + left] = awake_[above + right] = awake_[level + left] = awake_[level + right] = 2;
}

}  // namespace alluvium::bench
