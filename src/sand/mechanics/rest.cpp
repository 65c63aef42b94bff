#include "sand/mechanics/rest.hpp"

#include <numbers>

#include "core/hash.hpp"

namespace alluvium::sand {
namespace {

/// Cells. A body of which no part goes further is still.
constexpr double leeway = 0.2;

/// A shard that is wedged under something heavy may rattle for ever. So one that goes no further
/// than this for so many ticks, while it touches something, counts as still too.
constexpr double jam_leeway = 2;
constexpr int jam_patience = 240;

void count_stay(const Body& body, Stay& stay, double distance, int most) {
  const double strayed = length(body.pose.place - stay.pose.place) +
                         (body.radius * length(body.pose.heading - stay.pose.heading));
  stay = strayed > distance ? Stay{body.pose} : Stay{stay.pose, std::min(stay.ticks + 1, most)};
}

Rect surroundings_of(const Grid& grid, const Body& body) {
  return inside(grid, grown(body.bounds, 3));
}

std::uint64_t hash_surroundings(const Grid& grid, const Flow& flow, const Body& body) {
  Hasher hasher;
  for_each_block(surroundings_of(grid, body), [&](int strip, int y, Lanes lanes) {
    const Census census = flow.zone.kernels.take_census(grid.block(strip, y), 0);
    hasher.add(mix(census.solid & lanes) + mix(~census.air & lanes) + (census.powder & lanes));
  });
  std::int64_t pressures = 0;
  for (const Figure::Edge& edge : body.figure->outline) {
    const auto [x, y] = body.frame.to_world(edge.outside());
    if (!flow.pockets.is_bubble(x, y))
      pressures += static_cast<std::int64_t>(4 * flow.pockets.pressure_at(x, y));
  }
  hasher.add(static_cast<std::uint64_t>(pressures));
  return hasher.value();
}

bool is_in_current(const Grid& grid, const Flow& flow, const Body& body) {
  const Field& field = flow.field;
  bool is_found = false;
  for_each_block(surroundings_of(grid, body), [&](int strip, int y, Lanes lanes) {
    lanes &= field.carried[grid.index(strip, y)];
    if (lanes == 0 || is_found) return;
    const int home = field.nodes.index_of_cell(strip * strip_width, y);
    is_found = (nodes_of(lanes) & flow.zone.kernels.find_fast(&field.velocity[0][home],
                                                              &field.velocity[1][home],
                                                              field.nodes.stride, calm_speed)) != 0;
  });
  return is_found;
}

}  // namespace

void count_stillness(const Tick& tick, const Flow& flow, Fleet& fleet, const Island& island) {
  bool is_still = true;
  for (const BodyId id : island.bodies) {
    Body& body = fleet[id];
    count_stay(body, body.still, leeway, Body::patience);
    count_stay(body, body.jammed, jam_leeway, jam_patience);
    if (body.grips.empty() && length(body.support.along) == 0)
      body.jammed.ticks = std::max(body.jammed.ticks - 2, 0);
    if (body.jammed.ticks == jam_patience) body.still.ticks = Body::patience;
    is_still &= body.still.ticks == Body::patience && !body.is_stale;
  }
  for (const Joint* joint : island.joints) {
    // A slow motor would seem still. One that is stalled may sleep.
    const double wanted = std::abs(joint->spin()) * std::numbers::pi / 180;
    is_still &= !joint->is_hand() &&
                (wanted == 0 || std::abs(fleet[joint->body].velocity.about) < wanted / 2);
  }
  if (!is_still) return;
  for (const BodyId id : island.bodies) {
    Body& body = fleet[id];
    body.still.ticks = Body::patience + 1;
    body.velocity = {};
    body.jammed.ticks = std::min(body.jammed.ticks, jam_patience - Body::patience);
    body.still.pose = body.pose;
    body.surroundings = hash_surroundings(tick.grid, flow, body);
  }
}

bool is_disturbed(const Tick& tick, const Flow& flow, const Body& body) {
  const Rect rect = surroundings_of(tick.grid, body);
  bool is_stirred = false;
  for (int band = rect.y / chunk_size; band * chunk_size < rect.y + rect.height; ++band) {
    for (int column = rect.x / chunk_size; column * chunk_size < rect.x + rect.width; ++column) {
      is_stirred |= tick.awake.has_chunk(column, band) ||
                    flow.field.astir.has_tile(column * chunk_size / strip_width, band);
    }
  }
  return is_stirred && (is_in_current(tick.grid, flow, body) ||
                        hash_surroundings(tick.grid, flow, body) != body.surroundings);
}

}  // namespace alluvium::sand
