#include "io/scenes/fluid_values.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace alluvium::io {

using fluid::Point;

double read_metres(const Value& value) {
  return value.real(-fluid::max_coordinate, fluid::max_coordinate);
}

double read_length(const Value& value) {
  const double size = value.real(0, fluid::max_coordinate);
  if (size == 0)
    value.fail(ErrorCode::bad_value, fmt::format("'{}' needs a size above 0", value.key()));
  return size;
}

Point read_vector(const Value& value, double limit) {
  const auto parts = value.tuple({"x", "y", "z"});
  return {parts[0].real(-limit, limit), parts[1].real(-limit, limit), parts[2].real(-limit, limit)};
}

const Value& one_of(const Value& table, std::span<const std::string> keys) {
  const Value* found = nullptr;
  for (const Value& member : table.members()) {
    if (std::ranges::count(keys, member.key()) == 0) continue;
    if (found != nullptr) {
      member.fail(ErrorCode::bad_value,
                  fmt::format("this {} already has a '{}'; start another [[{}]] for the '{}'",
                              table.key(), found->key(), table.key(), member.key()));
    }
    found = &member;
  }
  if (found == nullptr)
    table.fail(ErrorCode::missing_key,
               fmt::format("this {} needs one of: {}", table.key(), join(keys, ", ")));
  return *found;
}

fluid::Box read_box(const Value& value) {
  const auto parts = value.tuple({"x", "y", "z", "width", "height", "depth"});
  return {{read_metres(parts[0]), read_metres(parts[1]), read_metres(parts[2])},
          {read_length(parts[3]), read_length(parts[4]), read_length(parts[5])}};
}

fluid::Shape read_box_or_sphere(const Value& shape) {
  if (shape.key() == "sphere") {
    const auto parts = shape.tuple({"x", "y", "z", "radius"});
    return fluid::Sphere{{read_metres(parts[0]), read_metres(parts[1]), read_metres(parts[2])},
                         read_length(parts[3])};
  }
  return read_box(shape);
}

std::vector<std::string> with_motion_keys(std::vector<std::string> keys) {
  keys.insert(keys.end(), {"pivot", "spin", "swing", "rock", "period", "path"});
  return keys;
}

fluid::Motion read_motion(const Value& table) {
  fluid::Motion motion;
  if (const Value* v = table.find("pivot")) motion.pivot = read_vector(*v, fluid::max_coordinate);
  if (const Value* v = table.find("spin")) motion.spin = read_vector(*v, fluid::max_degrees);
  if (const Value* v = table.find("swing")) motion.swing = read_vector(*v, fluid::max_coordinate);
  if (const Value* v = table.find("rock")) motion.rock = read_vector(*v, 180);
  if (const Value* v = table.find("period")) {
    if (table.find("swing") == nullptr && table.find("rock") == nullptr)
      v->fail(ErrorCode::bad_value, "'period' goes only with 'swing' or 'rock'");
    motion.period = v->real(0.01, fluid::max_seconds);
  }
  // It starts where it was given, and each row keeps what it does not say.
  fluid::Keyframe key;
  for (const Value& row : table.sections("path")) {
    row.allow_keys({"time", "move", "turn"});
    const Value& time = row.require("time");
    if (motion.path.empty() && time.real(0, fluid::max_seconds) >= 1e-9) motion.path.push_back(key);
    if (!motion.path.empty() && time.real(0, fluid::max_seconds) < key.time + 1e-9)
      time.fail(ErrorCode::bad_value,
                fmt::format("the times of a path must rise, and the one before is {:g}", key.time));
    if (motion.path.size() == fluid::max_keyframes)
      row.fail(ErrorCode::too_large, fmt::format("a path may have {} rows", fluid::max_keyframes));
    key.time = time.real(0, fluid::max_seconds);
    if (const Value* v = row.find("move")) key.move = read_vector(*v, fluid::max_coordinate);
    if (const Value* v = row.find("turn")) key.turn = read_vector(*v, fluid::max_degrees);
    motion.path.push_back(key);
  }
  return motion;
}

void require_in_tank(const Value& value, const Point& point, const fluid::Scene& scene) {
  const Point& size = scene.tank.size;
  if (fluid::smallest(glm::min(point, size - point)) < -1e-6 * scene.spacing) {
    value.fail(ErrorCode::bad_value,
               fmt::format("this '{}' is outside the tank, which spans 0 to [{:g}, {:g}, {:g}]",
                           value.key(), size.x, size.y, size.z));
  }
}

}  // namespace alluvium::io
