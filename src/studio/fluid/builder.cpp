#include "studio/fluid/builder.hpp"

#include <utility>

#include "core/text.hpp"

namespace alluvium::studio {
namespace {

using fluid::Point;
using List = ThingId::List;

constexpr double turn_step = 5;  ///< Degrees.

/// The axis of the tank that is level, and most nearly points away from the eye.
Point axis_away(const Ray& ray) {
  const Point& way = ray.direction;
  return std::abs(way.x) > std::abs(way.z) ? Point(glm::sign(way.x), 0, 0)
                                           : Point(0, 0, way.z < 0 ? -1 : 1);
}

/// How far a point must go to be on a ray: on its level, or else straight up or down.
Point slide_onto(const Ray& ray, const Point& point, bool upright) {
  const Point level = Point(1, 0, 1) * (point - ray.origin);
  // Seen edge on, the level is too steep a lever, and only the way across the picture counts.
  const bool is_flat = std::abs(glm::normalize(point - ray.origin).y) < 0.1;
  const Point normal = upright || is_flat ? level : Point(0, point.y - ray.origin.y, 0);
  const double approach = glm::dot(ray.direction, normal);
  const double far =
      glm::dot(point - ray.origin, normal) / std::max(approach, 0.02 * glm::length(normal) + 1e-12);
  return (ray.origin + (far * ray.direction) - point) * (upright ? Point(0, 1, 0) : Point(1, 0, 1));
}

void draw_box(DrawList& list, const Sight& sight, const Placement& box, bool is_nozzle,
              Colour colour, double thickness) {
  const auto line = [&](const Point& a, const Point& b) {
    const auto from = sight.see(sight.tank.to_world(box.centre + (box.turn * a)));
    const auto to = sight.see(sight.tank.to_world(box.centre + (box.turn * b)));
    if (from && to)
      list.paths.push_back({{from->first, to->first}, thickness * sight.scale, colour});
  };
  const auto corner = [&](int k) { return box.size * (Point(k & 1, (k >> 1) & 1, k >> 2) - 0.5); };
  for (int k = 0; k < 8; ++k) {
    for (const int bit : {1, 2, 4}) {
      if ((k & bit) == 0) line(corner(k), corner(k | bit));
    }
    if (is_nozzle && (k & 2) == 0) line(corner(k), {0, -1.5 * fluid::largest(box.size), 0});
  }
}

Colour colour_of(const Thing& thing) {
  switch (thing.id.list) {
    case List::liquids: return {120, 190, 255, 150};
    case List::emitters: return {90, 255, 170, 220};
    case List::drains: return {255, 110, 110, 220};
    default: return {255, 255, 255, 200};
  }
}

}  // namespace

std::optional<std::pair<Pixel, double>> Sight::see(const Point& point) const {
  const render::Eye eye = camera.eye();
  const Point seen = glm::conjugate(eye.orientation) * (point - eye.position);
  if (seen.z >= 0) return std::nullopt;
  const double pixels = eye.focal_length(canvas.width, canvas.height) / -seen.z;
  return std::pair(Pixel{canvas.x + (canvas.width / 2.0) + (seen.x * pixels),
                         canvas.y + (canvas.height / 2.0) - (seen.y * pixels)},
                   pixels);
}

void Builder::follow() {
  const std::pair now(status_.document, status_.edits);
  const auto before = std::exchange(seen_, now);
  if (before == now) return;
  if (before.first != now.first) {
    picked_.reset();
    selection_.reset();
  } else {
    // What was picked while a change was on its way stays picked.
    selection_ = picked_ ? picked_->find_in(status_.things, status_.edits) : status_.touched;
  }
  if (!picked_) drag_.reset();
}

void Builder::send(const FluidCommand& command) {
  picked_.reset();
  send_(command);
}

const Thing* Builder::selected() const {
  const auto found = std::ranges::find(status_.things, selection_,
                                       [](const Thing& thing) { return std::optional(thing.id); });
  return found != status_.things.end() ? &*found : nullptr;
}

void Builder::press(Tool tool, const Sight& sight, Pixel pixel) {
  if (tool == Tool::add) {
    send(AddThing{new_thing_, sight.ray_through(pixel)});
    return;
  }
  const Ray ray = in_tank(sight.ray_through(pixel), sight.tank);
  const Thing* thing = pick(status_.things, ray);
  selection_.reset();
  picked_.reset();
  if (thing == nullptr) return;
  picked_ = as_seen(*thing);
  selection_ = thing->id;
  const Placement& box = thing->placement;
  drag_ = {tool, pixel, ray.origin + (box.hit_by(ray).value_or(0) * ray.direction), box, box};
}

void Builder::drag(const Sight& sight, Pixel pixel, bool upright) {
  const Thing* thing = selected();
  if (!drag_ || thing == nullptr) return;
  const glm::dvec2 way = glm::dvec2(pixel.x - drag_->from.x, drag_->from.y - pixel.y) / sight.scale;
  drag_->has_moved |= glm::length(way) > 4;
  const Ray ray = in_tank(sight.ray_through(pixel), sight.tank);
  Placement& box = drag_->now = drag_->before;
  if (drag_->tool == Tool::move) {
    // It stays in the tank, if it was.
    const Point& tank = sight.tank.size();
    const Point half = glm::min(box.size, tank) / 2.0;
    box.centre = glm::clamp(box.centre + slide_onto(ray, drag_->grabbed, upright),
                            glm::min(half, box.centre), glm::max(tank - half, box.centre));
  } else if (drag_->tool == Tool::turn) {
    const bool tips = std::abs(way.y) > std::abs(way.x);
    const double degrees = turn_step * std::round((tips ? -way.y : way.x) / (2 * turn_step));
    box.turn =
        glm::angleAxis(glm::radians(degrees), tips ? axis_away(ray) : Point(0, 1, 0)) * box.turn;
  } else {
    const double factor = std::exp2((way.x + way.y) / 150);
    const Point size =
        glm::min(box.size * (upright && !thing->is_even ? Point(1, factor, 1) : Point(factor)),
                 glm::max(box.size, 2 * fluid::largest(sight.tank.size())));
    // What stands on something goes on doing so.
    if (thing->id.list != List::emitters) box.centre.y += (size.y - box.size.y) / 2;
    box.size = size;
  }
}

void Builder::release() {
  const std::optional<Drag> drag = std::exchange(drag_, std::nullopt);
  const Thing* thing = selected();
  if (drag && thing != nullptr && drag->has_moved && drag->now != drag->before)
    send(PlaceThing{as_seen(*thing), drag->now});
}

bool Builder::cancel() {
  picked_.reset();
  return std::exchange(drag_, std::nullopt) || std::exchange(selection_, std::nullopt);
}

void offer_stuffs(Section& section, NewThing::Stuff& chosen,
                  std::optional<NewThing::Stuff> last_liquid, bool with_grains) {
  constexpr std::size_t in_a_row = 3;
  const std::vector<std::string>& names = NewThing::stuff_names();
  Actions row;
  for (std::size_t k = 0; k < names.size(); ++k) {
    const auto each = static_cast<NewThing::Stuff>(k);
    const bool is_grain = each >= NewThing::Stuff::sand;
    if (is_grain ? !with_grains : !last_liquid || each > *last_liquid) continue;
    if (row.size() == in_a_row) section.rows.emplace_back(std::exchange(row, {}));
    row.push_back({.name = as_title(names[k]),
                   .help = is_grain
                               ? "Grains need the solver mpm: a scene under another starts again."
                               : "Oil floats, and honey creeps.",
                   .perform = [&chosen, each] { chosen = each; },
                   .active = each == chosen});
  }
  section.rows.emplace_back(std::move(row));
}

Section Builder::new_thing_options() {
  using enum NewThing::Kind;
  const NewThing::Kind kind = new_thing_.kind;
  Section section{"Add"};
  const auto& names = NewThing::kind_names();
  for (const auto& row :
       {std::vector{liquid, grains, body, obstacle}, {emitter, drain, gauge, sensor}}) {
    Actions buttons;
    for (const NewThing::Kind each : row) {
      buttons.push_back(
          {.name = as_title(names.at(static_cast<std::size_t>(each))),
           .help = each < gauge ? "" : "A gauge plots the level, and a sensor the pressure.",
           .perform = [this, each] { new_thing_.kind = each; },
           .active = each == kind});
    }
    section.rows.emplace_back(std::move(buttons));
  }
  const auto offer = [&](bool offered, Setting setting, auto& field) {
    if (offered) section.rows.emplace_back(Control::of(std::move(setting), field));
  };
  offer(kind <= obstacle,
        Setting::one_of("Shape", "A bowl is open on top.", NewThing::form_names()),
        new_thing_.form);
  using Stuff = NewThing::Stuff;
  if (kind == liquid && new_thing_.stuff >= Stuff::sand) new_thing_.stuff = Stuff::water;
  if (kind == liquid || kind == emitter)
    offer_stuffs(section, new_thing_.stuff, Stuff::honey, kind == emitter);
  if (kind == grains) offer_stuffs(section, new_thing_.grains, std::nullopt, true);
  offer(
      kind <= drain,
      {"Size", "Over the tank's shortest side.", Setting::Kind::linear, 0.05, 1, NewThing().share},
      new_thing_.share);
  offer(kind == body,
        {"Density", "Water has 1000.", Setting::Kind::logarithmic, 50, 20000, NewThing().density,
         "kg/m³"},
        new_thing_.density);
  return section;
}

void Builder::add_sliders(Section& section, Tool tool, const Thing& thing) {
  const Placement& box = thing.placement;
  const auto add = [&](Setting setting, double value,
                       const std::function<void(Placement&, double)>& change) {
    setting.on_release = true;
    setting.initial = value;
    section.rows.emplace_back(Control{std::move(setting), value, [this, thing, change](double to) {
                                        Placement changed = thing.placement;
                                        change(changed, to);
                                        send(PlaceThing{as_seen(thing), changed});
                                      }});
  };
  const Point& tank = status_.controls.tank_size;
  const Point degrees = glm::degrees(glm::eulerAngles(box.turn));
  for (int axis = 0; axis < 3; ++axis) {
    if (tool == Tool::move) {
      add({.name = fmt::format("Centre {}", "xyz"[axis]), .max = tank[axis], .unit = "m"},
          box.centre[axis], [axis](Placement& changed, double to) { changed.centre[axis] = to; });
    } else if (tool == Tool::turn) {
      add({.name = fmt::format("About {}", "xyz"[axis]),
           .min = -180,
           .max = 180,
           .unit = "°",
           .whole = true},
          degrees[axis], [axis, degrees](Placement& changed, double to) {
            Point wanted = degrees;
            wanted[axis] = to;
            changed.turn = fluid::from_degrees(wanted);
          });
    } else {
      add({.name = std::array{"Width", "Height", "Depth"}[axis],
           .min = tank[axis] / 100,
           .max = 1.2 * tank[axis],
           .unit = "m"},
          box.size[axis], [axis](Placement& changed, double to) {
            if (axis == 1) changed.centre.y += (to - changed.size.y) / 2;
            changed.size[axis] = to;
          });
    }
  }
  if (box.amount == 0) return;
  const auto set = [](Placement& changed, double to) { changed.amount = to; };
  if (thing.is_free) {
    add({"Density", "Water has 1000.", Setting::Kind::logarithmic, 50, 20000, 0, "kg/m³"},
        box.amount, set);
  } else {
    add({"Speed", "Of the jet.", Setting::Kind::logarithmic, 0.05, 20, 0, "m/s"}, box.amount, set);
  }
}

Section Builder::options(Tool tool) {
  const Thing* thing = selected();
  Section section =
      tool == Tool::add
          ? new_thing_options()
          : Section{std::array{"Add", "Move", "Turn", "Size"}.at(static_cast<std::size_t>(tool))};
  if (thing == nullptr) return section;
  if (tool != Tool::add) {
    section.title = thing->name;
    add_sliders(section, tool, *thing);
  }
  const Seen id = as_seen(*thing);
  section.rows.emplace_back(Actions{{"Delete",
                                     "Takes the selected thing out of the scene.",
                                     {"Delete", "Backspace"},
                                     {},
                                     [this, id] {
                                       selection_.reset();
                                       send(RemoveThing{id});
                                     }}});
  if (!thing->is_solid()) return section;
  Actions forces;
  for (int axis = 0; axis < 3; ++axis) {
    forces.push_back({.name = fmt::format("Force {}", "xyz"[axis]),
                      .help = "Plots the liquid's force on it along that axis.",
                      .perform = [this, id, axis] { send(WatchThing{id, axis}); }});
  }
  section.rows.emplace_back(std::move(forces));
  return section;
}

void Builder::draw(DrawList& list, const Sight& sight, Pixel pointer) const {
  const Thing* under =
      drag_ ? nullptr : pick(status_.things, in_tank(sight.ray_through(pointer), sight.tank));
  for (const Thing& thing : status_.things) {
    const bool is_nozzle = thing.id.list == List::emitters;
    if (thing.id == selection_) {
      draw_box(list, sight, drag_ ? drag_->now : thing.placement, is_nozzle, {255, 200, 60}, 2);
    } else if (!thing.is_solid() || &thing == under) {
      draw_box(list, sight, thing.placement, is_nozzle, colour_of(thing), &thing == under ? 2 : 1);
    }
  }
}

}  // namespace alluvium::studio
