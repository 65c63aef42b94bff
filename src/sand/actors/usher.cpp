#include "sand/actors/usher.hpp"

#include "sand/bodies/bit_grid.hpp"
#include "sand/cells/stillness.hpp"

namespace alluvium::sand {
namespace {

/// Cells a tick. A slower actor throws nothing.
constexpr double tossing_speed = 1.5;
/// For each cell of its face, the share of the way to its own speed that it brings the liquid.
constexpr float dragging_share = 0.05F;

bool is_fluid(std::uint8_t code) { return code != 0 && (code & matter::firm) == 0; }
bool is_powder(std::uint8_t code) { return (code & matter::firm) != 0 && !matter::is_solid(code); }

Rect edge_beside(Rect box, Point way) {
  if (way.x != 0) return {way.x < 0 ? box.x - 1 : box.x + box.width, box.y, 1, box.height};
  return {box.x, way.y < 0 ? box.y - 1 : box.y + box.height, box.width, 1};
}

}  // namespace

std::vector<Point> cells_beside(Rect box, Point way) {
  const Rect edge = edge_beside(box, way);
  std::vector<Point> places(edge.width * edge.height);
  for (int i = 0; Point& place : places) {
    place = {edge.x + (i % edge.width), edge.y + (i / edge.width)};
    ++i;
  }
  return places;
}

Usher::Usher(Cells& cells, Heat& heat, Field& field, const std::vector<Actor>& actors)
    : cells_(cells), grid_(cells.grid()), heat_(heat), field_(field), actors_(actors) {}

Usher::~Usher() = default;

std::size_t Usher::bytes() const { return searched_ ? searched_->bytes() : 0; }

bool Usher::is_taken(Point place) const {
  return std::ranges::any_of(
      actors_, [&](const Actor& actor) { return actor.box().contains(place.x, place.y); });
}

std::vector<Point> Usher::find(Sort sort, Rect rect) const {
  std::vector<Point> found;
  rect = inside(grid_, rect);
  for (int y = rect.y; y < rect.y + rect.height; ++y) {
    for (int x = rect.x; x < rect.x + rect.width; ++x) {
      const std::uint8_t code = grid_.site(x, y).matter();
      if (sort == Sort::grains ? is_powder(code) : is_fluid(code)) found.push_back({x, y});
    }
  }
  return found;
}

/// One for each of those, if there are so many. A grain takes the place of a fluid too.
std::vector<Point> Usher::find_rooms(Sort sort, std::span<const Point> from) {
  if (!searched_) searched_ = std::make_unique<CellSet>(grid_);
  queue_.assign(from.begin(), from.end());
  for (const Point place : from) searched_->add(place);
  const int way = (dice_.at(from[0].x, from[0].y) & 1) != 0 ? 1 : -1;
  std::vector<Point> rooms;
  for (std::size_t i = 0; i < queue_.size() && rooms.size() < from.size(); ++i) {
    const Point place = queue_[i];
    const std::uint8_t code = grid_.site(place.x, place.y).matter();
    if ((code == 0 || (sort == Sort::grains && is_fluid(code))) && !is_taken(place))
      rooms.push_back(place);
    for (const Point step : {Point{0, -1}, Point{way, 0}, Point{-way, 0}, Point{0, 1}}) {
      const Point near = place + step;
      if (!grid_.contains(near.x, near.y) || searched_->has(near) ||
          matter::is_solid(grid_.site(near.x, near.y).matter()))
        continue;
      searched_->add(near);
      queue_.push_back(near);
    }
  }
  searched_->clear();
  return rooms;
}

void Usher::exchange(Point first, Point second) {
  grid_.site(first.x, first.y).swap_with(grid_.site(second.x, second.y));
  std::swap(*heat_.field.at(first.x, first.y), *heat_.field.at(second.x, second.y));
  if (field_.is_carried(first.x, first.y))
    field_.carry(second.x / strip_width, second.y, bit(second.x % strip_width));
  field_.drop(first.x, first.y);
  for (const auto& [x, y] : {first, second}) {
    cells_.wake(x / strip_width, y, bit(x % strip_width));
    if (*heat_.field.at(x, y) != 0) heat_.warm.mark_cell(x, y);
  }
}

/// What comes out into the air flies up, and away from the box.
void Usher::toss(Point place, Rect box, Vec velocity) {
  const double speed = std::min<double>(length(velocity), max_speed);
  const Site site = grid_.site(place.x, place.y);
  if (speed < tossing_speed || grid_.matter_at(place.x, place.y - 1) != 0) return;
  const std::uint64_t roll = dice_.at(place.x, place.y);
  const double away = (2 * place.x) + 1 < (2 * box.x) + box.width ? -1 : 1;
  const Speed thrown({away * speed * (0.1 + (static_cast<double>(roll & 255) / 512)),
                      -speed * (0.7 + (static_cast<double>((roll >> 8) & 255) / 256))});
  cells_.rules.set_speed(site, thrown.vx, thrown.vy);
  field_.drop(place.x, place.y);
  if (matter::is_liquid(site.matter()))
    cells_.chronicle.note_splash(place.x, place.y, site.material(), speed);
}

void Usher::show_out(Sort sort, Rect rect, Rect box, Vec velocity) {
  const std::vector<Point> places = find(sort, rect);
  if (places.empty()) return;
  // Both from the top down, so that oil stays over water.
  std::vector<Point> rooms = find_rooms(sort, places);
  std::ranges::sort(rooms, std::less());
  for (std::size_t i = 0; i < rooms.size(); ++i) {
    exchange(places[i], rooms[i]);
    toss(rooms[i], box, velocity);
  }
}

void Usher::clear(Rect box) {
  for (const Sort sort : {Sort::grains, Sort::fluids}) show_out(sort, box, box, {});
}

void Usher::drag_liquid(std::span<const Point> places, Vec velocity) {
  velocity = no_longer_than(max_speed, velocity);
  for (const auto& [x, y] : places) {
    if (!has_field_ || !grid_.contains(x, y) || !is_settled(grid_, x, y)) continue;
    field_.carry(x / strip_width, y, bit(x % strip_width));
    field_.calm[field_.nodes.index_of_cell(x, y)] = 0;
    field_.push(0, x, y, static_cast<float>(velocity.x), dragging_share);
    field_.push(1, x, y, static_cast<float>(velocity.y), dragging_share);
  }
}

/// A fluid passes from its front to its back, as it would go round a wader in a world with depth.
/// Otherwise it would be a dam, and push a pond up the bank. Going up or down, that is only where
/// there is liquid behind, so one that jumps in raises the pond.
void Usher::follow(Rect before, Point way, Vec velocity) {
  const Rect box = moved(before, way.x, way.y);
  const Point back{-way.x, -way.y};
  const std::vector<Point> entered = cells_beside(before, way);
  const std::vector<Point> left = cells_beside(box, back);
  show_out(Sort::grains, edge_beside(before, way), box, velocity);
  const auto is_liquid = [&](Point place) { return matter::is_liquid(matter_in(grid_, place)); };
  const bool passes = way.x != 0 || std::ranges::any_of(cells_beside(before, back), is_liquid) ||
                      is_liquid(left.front() + Point{-1, 0}) ||
                      is_liquid(left.back() + Point{1, 0});
  for (std::size_t i = 0; passes && i < entered.size(); ++i) {
    if (is_fluid(matter_in(grid_, entered[i])) && grid_.contains(left[i].x, left[i].y) &&
        matter_in(grid_, left[i]) == 0 && !is_taken(left[i]))
      exchange(entered[i], left[i]);
  }
  show_out(Sort::fluids, edge_beside(before, way), box, velocity);
  if (length(velocity) == 0) return;
  drag_liquid(cells_beside(box, way), velocity);
  drag_liquid(left, velocity);
}

}  // namespace alluvium::sand
