// The part of `World` that only a game uses: actors, bombs, impulses and rays.

#include <limits>

#include "core/handles.hpp"
#include "sand/cells/checks.hpp"
#include "sand/cells/shapes.hpp"
#include "sand/cells/stillness.hpp"
#include "sand/world/stepper.hpp"
#include "sand/world/world.hpp"

namespace alluvium::sand {
namespace {

/// Cells, in one move.
constexpr int longest_move = 1024;

void check_room(std::size_t count, int most, std::string_view what) {
  if (std::cmp_greater_equal(count, most))
    throw Error(ErrorCode::too_large, fmt::format("a world can have at most {} {}", most, what));
}

/// Each of a node's cells brings its share, and a face lies between two nodes.
void impel_node(const NodeGrid& nodes, Faces& faces, ChunkSet& astir, Point place, Vec gain) {
  constexpr float share = 1.0F / (2 * node_size * node_size);
  for (const int axis : {0, 1}) {
    for (const int side : {0, 1}) {
      const int column = (place.x / node_size) + (axis == 0 ? side : 0);
      const int row = (place.y / node_size) + (axis == 1 ? side : 0);
      if (column >= nodes.columns || row >= nodes.rows) continue;
      float& face = faces[axis][nodes.index(column, row)];
      face = std::clamp<float>(face + (share * static_cast<float>(axis == 0 ? gain.x : gain.y)),
                               -max_speed, max_speed);
      mark_faces(astir, column, row);
    }
  }
}

void impel_cell(State& state, Point place, Vec gain) {
  const auto [x, y] = place;
  const Site site = state.grid().site(x, y);
  Field& field = state.flow.field;
  if (state.def.levelling && (is_settled(state.grid(), x, y) || state.carries(x, y))) {
    field.carry(x / strip_width, y, bit(x % strip_width));
    field.calm[field.nodes.index_of_cell(x, y)] = 0;
    impel_node(field.nodes, field.velocity, field.astir, place, gain);
  } else if (matter::is_loose(site.matter())) {
    const Speed speed({gain.x, gain.y});
    state.cells.rules.set_speed(site, site.vx() + speed.vx, site.vy() + speed.vy);
    state.cells.wake(x / strip_width, y, bit(x % strip_width));
  } else if (state.def.air && !matter::is_solid(site.matter())) {
    Wind& wind = state.flow.wind;
    impel_node(wind.nodes, wind.velocity, wind.astir, place, gain);
  }
}

}  // namespace

const Props& World::props() const { return state_->props; }

Handle World::add_actor(Actor actor) {
  check(actor);
  Props& props = state_->props;
  check_room(props.actors.size(), max_actors, "actors");
  actor.id = props.new_handle();
  state_->direct().arrive(props.actors.emplace_back(actor));
  state_->note_active();
  return actor.id;
}

void World::replace_actor(const Actor& actor) {
  check(actor);
  Actor& old = *find_by_handle(state_->props.actors, actor.id, "actor");
  state_->direct().leave(old);
  state_->direct().arrive(old = actor);
  state_->note_active();
}

void World::move_actor(Handle id, Vec by) {
  for (const double part : {by.x, by.y})
    check_range("an actor's move", part, -longest_move, longest_move);
  state_->direct().move(*find_by_handle(state_->props.actors, id, "actor"), by);
  state_->note_active();
}

void World::remove_actor(Handle id) {
  const auto actor = find_by_handle(state_->props.actors, id, "actor");
  state_->direct().leave(*actor);
  state_->props.actors.erase(actor);
}

Vicinity World::look_around(const Actor& actor) const { return state_->troupe.look_around(actor); }

void World::add_bomb(const Bomb& bomb) {
  check(bomb, def());
  // From outside, what is left of it at the border goes off there.
  Bomb within = bomb;
  within.x = std::clamp(bomb.x, 0, def().width - 1);
  within.y = std::clamp(bomb.y, 0, def().height - 1);
  const double away = length(to_vec(Point{bomb.x, bomb.y}) - to_vec(Point{within.x, within.y}));
  if (away > bomb.radius - 1) return;
  within.radius -= static_cast<int>(std::ceil(away));
  check_room(state_->props.bombs.size(), max_bombs, "blasts in one tick");
  state_->props.bombs.push_back(within);
}

void World::impel(std::span<const Rect> rects, const std::function<Vec(Point)>& velocity_at) {
  State& state = *state_;
  take_edits(state);
  Fleet& fleet = state.mechanics.fleet;
  std::vector<Screw> impulses(fleet.roster.bodies.size() + 1);
  for (const Rect rect : rects) {
    for_each_block(intersection(rect, bounds()), [&](int strip, int y, Lanes lanes) {
      for (const int lane : SetBits(lanes)) {
        const Point place{(strip * strip_width) + lane, y};
        const Vec gain = velocity_at(place);
        if (const BodyId id = fleet.owner(place); id != 0) {
          const double mass = state.cells.rules[state.grid().material_at(place.x, y)].mass;
          impulses[id] += Screw::of(mass * gain, to_vec(place) - fleet[id].pose.place);
        } else if (gain.x != 0 || gain.y != 0) {
          impel_cell(state, place, gain);
        }
      }
    });
  }
  fleet.for_each([&](BodyId id, Body& body) {
    if (dot(impulses[id], impulses[id]) == 0) return;
    body.velocity += body.heft().response_to(impulses[id]);
    body.velocity = {
        no_longer_than(max_speed, body.velocity.along),
        std::clamp(body.velocity.about, -max_speed / body.radius, max_speed / body.radius)};
    body.still.ticks = 0;
    ++fleet.revision;
  });
  state.note_active();
}

/// It crosses one face at a time (Amanatides and Woo, 1987).
std::optional<RayHit> World::cast_ray(Vec from, Vec to, const MaterialMask& stops) const {
  for (const double part : {from.x, from.y, to.x, to.y})
    check_range("a ray's coordinate", part, -max_coordinate, max_coordinate);
  const Grid& grid = state_->grid();
  const Vec way = to - from;
  const Point step{way.x < 0 ? -1 : 1, way.y < 0 ? -1 : 1};
  const auto share_to_face = [](int cell, double start, double span) {
    return span == 0 ? std::numeric_limits<double>::infinity()
                     : (cell + (span > 0 ? 1 : 0) - start) / span;
  };
  Point cell{round_down(from.x), round_down(from.y)};
  Point normal;
  for (double share = 0; share <= 1;) {
    if (stops[grid.material_at(cell.x, std::clamp(cell.y, -1, grid.height))])
      return RayHit{cell, from + (share * way), normal, share * length(way)};
    const double across = share_to_face(cell.x, from.x, way.x);
    const double down = share_to_face(cell.y, from.y, way.y);
    normal = across < down ? Point{-step.x, 0} : Point{0, -step.y};
    cell = cell - normal;
    share = std::min(across, down);
  }
  return std::nullopt;
}

void World::count(Rect rect, std::span<std::int64_t> counts) const {
  for_each_block(intersection(rect, bounds()), [&](int strip, int y, Lanes lanes) {
    const Site block = state_->grid().block(strip, y);
    for (const int lane : SetBits(lanes)) ++counts[block.right(lane).material()];
  });
}

}  // namespace alluvium::sand
