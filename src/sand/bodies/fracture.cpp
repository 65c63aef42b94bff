// A blow breaks a body if it has more energy than the part that takes it can hold. In a compact
// body that part is all of it, so only the speed counts. In a slender one it is a few times as long
// as the body is thick, and has to stop all the rest. So a tower's leg snaps where a block would
// not.

#include "sand/bodies/fracture.hpp"

namespace alluvium::sand {
namespace {

/// Cells. A smaller body does not break.
constexpr std::size_t least_breaking = 30;
/// In thicknesses.
constexpr double struck_length = 5;
/// Cells a tick for each unit of strength: what even the most slender body stands.
constexpr double least_speed = 1.3;
constexpr int most_shards = 12;
/// Cells a tick at which shards part, or their ragged edges would hold them together.
constexpr double parting_speed = 1;

double squared_distance(Vec a, Vec b) { return dot(a - b, a - b); }

}  // namespace

Fracture::Fracture(const Cells& cells, const Body& body, const Blow& blow, Dice dice)
    : blow_(blow) {
  const Figure& figure = *body.figure;
  if (figure.cells.size() < least_breaking) return;
  const auto distance = [&](Point cell) { return squared_distance(to_vec(cell), blow.at); };
  std::vector<Point> places;
  body.list_places(places);
  const Point place = places[figure.index_of(std::ranges::min(figure.rim, {}, distance))];
  if (!cells.grid().contains(place.x, place.y)) return;
  const Traits& struck = cells.rules[cells.grid().site(place.x, place.y).material()];
  if (!matter::is_solid(struck.matter)) return;

  const double thickness =
      2 * static_cast<double>(figure.cells.size()) / static_cast<double>(figure.outline.size());
  const double share =
      std::min(struck_length * thickness * thickness * struck.mass / body.mass, 1.0);
  excess_ = blow.speed /
            std::max(struck.breaking_speed * std::sqrt(share), least_speed * struck.strength);
  if (excess_ <= 1) return;

  reach_ = excess_ * std::max(4 * thickness, 12.0);
  std::vector<Point> near;
  std::ranges::copy_if(figure.cells, std::back_inserter(near),
                       [&](Point cell) { return distance(cell) <= reach_ * reach_; });
  const int count = static_cast<int>(std::min<double>(2 + (6 * (excess_ - 1)), most_shards));
  for (int shard = 0; shard < count && !near.empty(); ++shard) {
    // The nearer of two, so that the shards are smallest by the blow.
    const auto pick = [&](int turn) {
      return near[dice.fork(blow.body).at(shard, turn) % near.size()];
    };
    middles_.push_back(to_vec(std::ranges::min(pick(0), pick(1), {}, distance)));
  }
}

int Fracture::shard_of(Point cell) const {
  if (squared_distance(to_vec(cell), blow_.at) > reach_ * reach_) return remainder;
  const auto nearest = std::ranges::min_element(
      middles_, {}, [&](Vec middle) { return squared_distance(middle, to_vec(cell)); });
  return static_cast<int>(nearest - middles_.begin());
}

/// The remainder keeps the energy that breaking has not taken.
Screw Fracture::velocity_of(int shard, const Screw& whole, Vec arm) const {
  if (shard != remainder) return whole + Screw{no_longer_than(parting_speed, arm)};
  const double kept = std::sqrt(1 - (1 / (excess_ * excess_)));
  return ((1 - kept) * whole) + (kept * blow_.before);
}

}  // namespace alluvium::sand
