#pragma once

#include <algorithm>

#include "bindings/c/calls.hpp"

// The sand world's values: `from_c` one way, and `to_c` the other.

namespace alluvium::bindings::c {

enum AreaKind : std::uint8_t { rect_area = 1, circle_area, line_area };

inline Rect from_c(alv_rect rect) { return {rect.x, rect.y, rect.width, rect.height}; }
inline alv_rect to_c(Rect rect) { return {rect.x, rect.y, rect.width, rect.height}; }
inline CellVelocity from_c(alv_vec2 vector) { return {vector.x, vector.y}; }
inline alv_vec2 to_c(CellVelocity velocity) { return {velocity.x, velocity.y}; }

inline Area from_c(alv_area area) {
  if (area.kind == rect_area) return Rect{area.x, area.y, area.a, area.b};
  if (area.kind == circle_area) return Circle{area.x, area.y, area.size};
  if (area.kind == line_area && std::abs(area.size) < 0x1p31)
    return Line{area.x, area.y, area.a, area.b, static_cast<int>(area.size)};
  throw Error(ErrorCode::bad_value, "make an area with alv_area_rect, _circle or _line");
}

inline MaterialFilter from_c(const alv_filter& given) {
  MaterialFilter filter;
  for (std::size_t id = 0; id < filter.size(); ++id)
    filter[id] = ((given.bits[id / 8] >> (id % 8)) & 1) != 0;
  return filter;
}

inline std::optional<MaterialFilter> from_c(const alv_filter* given) {
  return given != nullptr ? std::optional(from_c(*given)) : std::nullopt;
}

inline alv_filter to_c(const MaterialFilter& filter) {
  alv_filter made{};
  for (std::size_t id = 0; id < filter.size(); ++id)
    made.bits[id / 8] |= static_cast<std::uint8_t>(int{filter[id]} << (id % 8));
  return made;
}

inline alv_counts to_c(const std::vector<std::int64_t>& counts) {
  alv_counts made{};
  std::ranges::copy(counts, made.of);
  return made;
}

inline Brush from_c(const alv_brush& brush) {
  return {brush.material,         brush.fill,  brush.only_empty,
          from_c(brush.velocity), brush.loose, choice(brush.facing, Facing::usual, "facing")};
}

inline SandEmitterDef from_c(const alv_sand_emitter_def& def) {
  return {def.material, from_c(def.rect), def.rate, from_c(def.velocity),
          def.duration != -1 ? std::optional(def.duration) : std::nullopt};
}

inline alv_sand_emitter_def to_c(const SandEmitterDef& def) {
  return {to_c(def.rect), def.rate, to_c(def.velocity), def.duration.value_or(-1), def.material};
}

inline ActorDef from_c(const alv_actor_def& def) {
  return {def.x,
          def.y,
          def.width,
          def.height,
          def.step_height,
          def.shove,
          def.mass != 0 ? std::optional(def.mass) : std::nullopt};
}

inline alv_actor_def to_c(const ActorDef& def) {
  return {def.x, def.y, def.width, def.height, def.step_height, def.shove, def.mass.value_or(0)};
}

inline alv_actor to_c(const SandActor& actor) {
  return {to_c(actor.def),
          to_c(actor.cells),
          actor.immersion,
          actor.heat,
          to_c(actor.ground_velocity),
          to_c(actor.touching),
          static_cast<std::uint32_t>(actor.id),
          actor.on_ground,
          actor.blocked_up,
          actor.blocked_left,
          actor.blocked_right};
}

inline alv_sand_body to_c(const SandBody& body) {
  return {to_c(body.bounds),   body.x,    body.y,     body.angle,
          to_c(body.velocity), body.spin, body.cells, body.asleep};
}

inline alv_ray_hit to_c(const std::optional<RayHit>& hit) {
  if (!hit) return {};
  return {hit->x,        hit->y,        hit->distance, hit->cell_x, hit->cell_y,
          hit->normal_x, hit->normal_y, hit->material, true};
}

inline alv_event to_c(const SandEvent& event) {
  return {event.tick,     event.speed, static_cast<std::int32_t>(event.kind),
          event.x,        event.y,     event.cells,
          event.material, event.result};
}

}  // namespace alluvium::bindings::c
