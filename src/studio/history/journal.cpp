// A journal is stored as rows of numbers: first its length in ticks, and then for each edit the
// tick, the edit's number, its kind and its fields. Later versions must go on reading those.

#include <cmath>

#include "core/checks.hpp"
#include "studio/history/progress.hpp"

namespace alluvium::studio {
namespace {

/// In the order of their kinds' numbers.
using SmallEdit =
    std::variant<Mark, DrawLine, DrawRectangle, Fill, PlaceEmitter, Reshape, Stir, Loosen, PlacePin,
                 RemovePin, GrabBody, DragBody, ReleaseBody, LaunchBody, Click>;

template <class Kind>
constexpr bool is_small = std::is_constructible_v<SmallEdit, std::in_place_type_t<Kind>>;

/// A field that a row may end without. It then keeps its default.
template <class Field>
struct Later {
  Field& field;
};

void write_field(io::Json& row, const auto& field) { row.push_back(field); }
template <class Field>
void write_field(io::Json& row, const Later<Field>& later) {
  row.push_back(later.field);
}
void write_field(io::Json& row, const std::optional<double>& field) {
  row.push_back(field ? io::Json(*field) : io::Json());
}

void read_field(const io::Json& row, std::size_t place, auto& field) {
  row.at(place).get_to(field);
}
void read_field(const io::Json& row, std::size_t place, std::optional<double>& field) {
  if (!row.at(place).is_null()) field = row[place].get<double>();
}
template <class Field>
void read_field(const io::Json& row, std::size_t place, Later<Field>& later) {
  if (place < row.size()) read_field(row, place, later.field);
}

void fields(Mark& /*mark*/, const auto& /*visit*/) {}
void fields(DrawLine& draw, const auto& visit) {
  auto& [line, ink] = draw;
  visit(line.x0, line.y0, line.x1, line.y1, line.width, line.square, ink.material, ink.effect,
        ink.target, ink.fill, Later<bool>{ink.loose}, Later<sand::Facing>{ink.facing});
}
void fields(DrawRectangle& draw, const auto& visit) {
  visit(draw.rect.x, draw.rect.y, draw.rect.width, draw.rect.height, draw.material, draw.border,
        Later<bool>{draw.loose}, Later<sand::Facing>{draw.facing});
}
void fields(Fill& fill, const auto& visit) {
  visit(fill.x, fill.y, fill.material, Later<bool>{fill.loose}, Later<sand::Facing>{fill.facing});
}
void fields(Click& click, const auto& visit) { visit(click.x, click.y); }
void fields(PlaceEmitter& place, const auto& visit) {
  auto& [material, rect, rate, velocity, until, id] = place.emitter;
  visit(material, rect.x, rect.y, rect.width, rect.height, rate, velocity.x, velocity.y, until);
}
void fields(Reshape& shape, const auto& visit) {
  visit(shape.width, shape.height, shape.edges, shape.flutter, shape.levelling,
        Later<bool>{shape.air}, Later<bool>{shape.collapse});
}
void fields(Stir& stir, const auto& visit) {
  auto& [line, velocity] = stir;
  visit(line.x0, line.y0, line.x1, line.y1, line.width, line.square, velocity.x, velocity.y);
}
void fields(Loosen& loosen, const auto& visit) {
  visit(loosen.rect.x, loosen.rect.y, loosen.rect.width, loosen.rect.height);
}
void fields(PlacePin& place, const auto& visit) { visit(place.pin.x, place.pin.y, place.pin.spin); }
void fields(RemovePin& pin, const auto& visit) { visit(pin.x, pin.y); }
void fields(GrabBody& grab, const auto& visit) { visit(grab.x, grab.y); }
void fields(DragBody& drag, const auto& visit) { visit(drag.x, drag.y); }
void fields(ReleaseBody& /*release*/, const auto& /*visit*/) {}
void fields(LaunchBody& launch, const auto& visit) {
  visit(launch.x, launch.y, launch.velocity.x, launch.velocity.y, launch.spin);
}

template <std::size_t index = 0>
SmallEdit small_edit_of(std::size_t kind) {
  if constexpr (index < std::variant_size_v<SmallEdit>) {
    return kind == index ? SmallEdit(std::in_place_index<index>) : small_edit_of<index + 1>(kind);
  } else {
    throw Error(ErrorCode::damaged_save, "a journal has an edit of no known kind");
  }
}

}  // namespace

bool Journal::can_hold(const Entry& entry) {
  if (entry.ticks > 0 && std::holds_alternative<Fill>(entry.edit)) return false;
  return std::visit([]<class Kind>(const Kind&) { return is_small<Kind>; }, entry.edit);
}

io::Json Journal::encode() const {
  io::Json rows = io::Json::array({ticks});
  for (const Entry& entry : entries) {
    std::visit(
        [&]<class Kind>(const Kind& given) {
          if constexpr (is_small<Kind>) {
            Kind edit = given;
            io::Json row{entry.ticks, entry.number, SmallEdit(edit).index()};
            fields(edit, [&](const auto&... values) { (write_field(row, values), ...); });
            rows.push_back(std::move(row));
          }
        },
        entry.edit);
  }
  return rows;
}

Journal Journal::decode(const io::Json& numbers) {
  constexpr double most_ticks = 1e7;
  try {
    Journal journal{.ticks = numbers.at(0).get<std::int64_t>()};
    for (std::size_t i = 1; i < numbers.size(); ++i) {
      const io::Json& row = numbers[i];
      std::size_t next = 3;
      std::visit(
          [&](auto edit) {
            fields(edit, [&](auto&&... values) { (read_field(row, next++, values), ...); });
            journal.entries.push_back(
                {row[0].get<std::int64_t>(), row[1].get<std::int64_t>(), edit});
          },
          small_edit_of(row.at(2).get<std::size_t>()));
      check_range("the tick of a journal's edit", static_cast<double>(journal.entries.back().ticks),
                  0, most_ticks);
    }
    check_range("the length of a journal", static_cast<double>(journal.ticks), 0, most_ticks);
    return journal;
  } catch (const io::Json::exception& error) {
    throw Error(ErrorCode::damaged_save, fmt::format("a journal is damaged: {}", error.what()));
  }
}

Journal Journal::without_ticks() const {
  Journal paused{entries};
  for (Entry& entry : paused.entries) entry.ticks = 0;
  return paused;
}

sand::Scene Journal::replay(const sand::Scene& start) const {
  sand::World world = sand::build_world(start, {.threads = 1});
  std::int64_t done = 0;
  for (const Entry& entry : entries) {
    world.advance(entry.ticks - std::exchange(done, entry.ticks));
    apply_edit(world, entry.edit, salt_of(entry.number));
  }
  world.advance(ticks - done);
  return sand::save(world, start.about, start.speed);
}

}  // namespace alluvium::studio
