#include "io/scenes/probe_reader.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace alluvium::io {
namespace {

using Kind = fluid::Probe::Kind;

void read_way(const Value& value, fluid::Probe& probe) {
  static const std::vector<std::string> ways{"x", "y", "z", "-x", "-y", "-z"};
  const auto way = static_cast<int>(value.choice("direction", ways));
  probe.axis = way % 3;
  probe.direction = way < 3 ? 1 : -1;
}

void read_rectangle(const Value& value, fluid::Probe& probe) {
  const auto parts = value.tuple({"x", "y", "z", "width", "height", "depth"});
  int flat = 0;
  for (int axis = 0; axis < 3; ++axis) {
    probe.position[axis] = read_metres(parts[axis]);
    probe.size[axis] = parts[3 + axis].real(0, fluid::max_coordinate);
    if (probe.size[axis] > 0) continue;
    probe.axis = axis;
    ++flat;
  }
  if (flat != 1)
    value.fail(
        ErrorCode::bad_value,
        "'flow' needs a box of which just one side is 0: the liquid goes through along that");
}

void read_body(const Value& name, const Value& what, const fluid::Scene& scene,
               fluid::Probe& probe) {
  std::vector<std::string> names;
  std::vector<int> bodies;
  for (int k = 0; k < std::ssize(scene.bodies); ++k) {
    if (scene.bodies[k].name.empty()) continue;
    names.push_back(lower_case(scene.bodies[k].name));
    bodies.push_back(k);
  }
  if (names.empty())
    name.fail(ErrorCode::bad_value,
              "no [[body]] or [[obstacle]] has a 'name' for this probe to read");
  probe.body = bodies[name.choice("body", names)];
  static const std::vector<std::string> readings{"x", "y", "z", "force_x", "force_y", "force_z"};
  const auto reading = static_cast<int>(what.choice("reading", readings));
  probe.kind = reading < 3 ? Kind::place : Kind::force;
  probe.axis = reading % 3;
}

}  // namespace

fluid::Probe read_probe(const Value& table, const fluid::Scene& scene,
                        const std::vector<std::string>& top_keys) {
  table.allow_keys(
      {"name", "pressure", "height", "front", "velocity", "flow", "body", "read", "of"}, top_keys);
  const Value& name = table.require("name");
  fluid::Probe probe{.name = name.text()};
  if (probe.name.empty() || probe.name == "t" ||
      std::ranges::count(scene.probes, probe.name, &fluid::Probe::name) > 0)
    name.fail(ErrorCode::bad_value,
              "a probe needs a name of its own, other than 't': it heads a column");

  static const std::vector<std::string> kinds{"pressure", "height", "front",
                                              "velocity", "flow",   "body"};
  const Value& what = one_of(table, kinds);
  if (const Value* v = table.find("read");
      v != nullptr && what.key() != "velocity" && what.key() != "body")
    v->fail(ErrorCode::bad_value, "'read' goes only with 'velocity' or 'body'");
  if (what.key() == "pressure") {
    probe.position = read_vector(what, fluid::max_coordinate);
  } else if (what.key() == "height") {
    const auto parts = what.tuple({"x", "z"});
    probe.kind = Kind::height;
    probe.position = {read_metres(parts[0]), 0, read_metres(parts[1])};
  } else if (what.key() == "front") {
    probe.kind = Kind::front;
    read_way(what, probe);
  } else if (what.key() == "velocity") {
    probe.kind = Kind::velocity;
    probe.position = read_vector(what, fluid::max_coordinate);
    read_way(table.require("read"), probe);
  } else if (what.key() == "flow") {
    probe.kind = Kind::flow;
    read_rectangle(what, probe);
  } else {
    read_body(what, table.require("read"), scene, probe);
  }
  if (const Value* v = table.find("of")) {
    static const std::vector<std::string> phases{"liquid", "grains"};
    probe.of_grains = v->choice("phase", phases) == 1;
    if (what.key() == "body")
      v->fail(ErrorCode::bad_value,
              "a body's force is that of liquid and grains together; leave out 'of'");
    if (probe.of_grains && !scene.has_grains())
      v->fail(ErrorCode::bad_value, "this scene has no grains for the probe to read");
  }
  require_in_tank(what, probe.position, scene);
  return probe;
}

}  // namespace alluvium::io
