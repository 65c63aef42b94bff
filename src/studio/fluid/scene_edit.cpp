#include "studio/fluid/scene_edit.hpp"

#include <numeric>
#include <unordered_set>
#include <utility>

#include "core/text.hpp"
#include "tank/geometry/forms.hpp"
#include "tank/geometry/sparse_lattice.hpp"
#include "tank/world/fill.hpp"

namespace alluvium::studio {
namespace {

using fluid::Point;
using List = ThingId::List;

/// Of a cylinder or a vessel: few enough for a scene to have many.
constexpr std::int64_t form_nodes = 1 << 19;

/// The same field, scaled evenly about a new centre.
fluid::Field moved_field(const fluid::DistanceField& old, const Point& centre, double scale) {
  fluid::DistanceField field = old;
  field.pitch *= scale;
  field.origin = centre - (field.extent() / 2.0);
  field.recipe.size *= scale;
  field.recipe.wall *= scale;
  for (float& distance : field.distances) distance = static_cast<float>(distance * scale);
  return std::make_shared<const fluid::DistanceField>(std::move(field));
}

/// The upright sides that are nearest to those of a turned box.
Point upright_size(const Placement& placement) {
  const glm::dmat3 axes = glm::mat3_cast(placement.turn);
  std::array order{0, 1, 2};
  Point size = placement.size;
  double best = 0;
  for (int tries = 0; tries < 6; ++tries, std::ranges::next_permutation(order)) {
    const double fit =
        std::abs(axes[order[0]].x) + std::abs(axes[order[1]].y) + std::abs(axes[order[2]].z);
    if (fit <= best) continue;
    best = fit;
    size = {placement.size[order[0]], placement.size[order[1]], placement.size[order[2]]};
  }
  return size;
}

/// To the decimal place of a hundredth of a spacing, or a little coarser, as a person would type
/// it.
Point tidy(const Point& lengths, double spacing) {
  const double unit = std::pow(10, std::ceil(std::log10(spacing)) - 2);
  return unit * glm::round(lengths / unit);
}

Point degrees_of(const glm::dquat& turn) {
  return glm::round(1e4 * glm::degrees(glm::eulerAngles(turn))) / 1e4;
}

bool is_clear_of(const fluid::Solids& solids, const fluid::Vec3& point, float reach) {
  return std::ranges::none_of(solids.obstacles(), [&](const fluid::Obstacle& solid) {
    return solid.is_within(point, point, reach) && solid.distance(point).w < reach;
  });
}

}  // namespace

const std::vector<std::string>& NewThing::kind_names() {
  static const std::vector<std::string> names{"liquid",  "grains", "body",  "obstacle",
                                              "emitter", "drain",  "gauge", "sensor"};
  return names;
}

const std::vector<std::string>& NewThing::form_names() {
  static const std::vector<std::string> names{"box", "ball", "post", "bowl"};
  return names;
}

const std::vector<std::string>& NewThing::stuff_names() {
  static const std::vector<std::string> names{"water", "oil",  "wine",      "milk",
                                              "honey", "sand", "damp sand", "gravel",
                                              "soil",  "clay", "mud",       "snow"};
  return names;
}

fluid::Substance NewThing::substance_of(Stuff stuff, double spacing) {
  if (stuff == Stuff::damp_sand) {
    fluid::GrainMaterial damp = fluid::grain_material("sand");
    damp.grains.moisture = 0.5;
    return fluid::made_of(damp);
  }
  if (stuff >= Stuff::sand)
    return fluid::made_of(fluid::grain_material(stuff_names().at(static_cast<std::size_t>(stuff))));
  // Honey is as thick as it must be to seem so at this size.
  const double thick = 1.5 * spacing * std::sqrt(fluid::standard_gravity * spacing);
  const std::array<fluid::Substance, 5> liquids{
      {{},
       {800, std::nullopt, Colour{232, 186, 48}, 0.25},
       {std::nullopt, std::nullopt, Colour{150, 18, 48}, 0.1},
       {std::nullopt, std::nullopt, Colour{250, 248, 240}, 0.95},
       {1400, thick, Colour{235, 150, 20}, 0.3}}};
  return liquids.at(static_cast<std::size_t>(stuff));
}

SceneEdit::SceneEdit(fluid::Scene scene)
    : scene_(std::move(scene)), body_was_(scene_.bodies.size()) {
  scene_.saved = nullptr;
  std::iota(body_was_.begin(), body_was_.end(), 0);
}

Thing SceneEdit::find(ThingId id) const {
  const std::vector<Thing> things = things_of(scene_);
  const auto found = std::ranges::find(things, id, &Thing::id);
  require(found != things.end(), "that is no longer there");
  return *found;
}

/// Grains bring the solver that they need.
std::uint8_t SceneEdit::substance_for(NewThing::Stuff stuff) {
  const fluid::Substance substance = NewThing::substance_of(stuff, scene_.spacing);
  if (substance.grains)
    restarts_ |= std::exchange(scene_.solver, fluid::SolverKind::mpm) != fluid::SolverKind::mpm;
  return fluid::find_or_add(scene_.substances, substance);
}

void SceneEdit::add_probe(std::string_view stem, fluid::Probe probe) {
  probe.name = stem;
  for (int number = 2; std::ranges::count(scene_.probes, probe.name, &fluid::Probe::name) > 0;)
    probe.name = fmt::format("{} {}", stem, number++);
  scene_.probes.push_back(std::move(probe));
}

void SceneEdit::add(const NewThing& thing, const Point& point) {
  using enum NewThing::Kind;
  using Form = NewThing::Form;
  const Point& tank = scene_.tank.size;
  const double side =
      std::clamp(thing.share * fluid::smallest(tank), scene_.spacing, fluid::smallest(tank));
  const bool is_bowl = thing.form == Form::bowl && (thing.kind == body || thing.kind == obstacle);
  const bool is_flat = is_bowl || (thing.kind == body && thing.form == Form::box);
  Point size = side * Point(1, is_flat ? 0.6 : 1, 1);
  if (thing.kind == drain) size.y = 2 * scene_.spacing;
  const double drop = thing.kind == body || thing.kind == liquid ? side / 2 : 0;
  const Point centre =
      glm::clamp(tidy(point + Point(0, drop, 0), scene_.spacing) + Point(0, size.y / 2, 0),
                 size / 2.0, glm::max(tank - (size / 2.0), size / 2.0));

  fluid::Shape shape = fluid::Box{centre - (size / 2.0), size};
  if (thing.kind != drain && thing.form == Form::sphere) {
    shape = fluid::Sphere{centre, side / 2};
  } else if (thing.kind <= obstacle && thing.form != Form::box) {
    shape =
        fluid::field_of({std::get<fluid::Box>(shape), true, is_bowl ? side / 16 : 0}, form_nodes);
  } else if (thing.kind != body) {
    place_shape(shape, {centre, size}, true);
  }

  const auto last_of = [](List list, const auto& items) {
    return ThingId{list, static_cast<int>(items.size()) - 1};
  };
  switch (thing.kind) {
    case liquid:
    case grains:
      scene_.liquids.push_back(
          {.shape = shape,
           .substance = substance_for(thing.kind == grains ? thing.grains : thing.stuff)});
      has_new_liquid_ = true;
      touched_ = last_of(List::liquids, scene_.liquids);
      break;
    case body:
      scene_.bodies.push_back({.shape = shape, .density = thing.density});
      body_was_.push_back(-1);
      touched_ = last_of(List::bodies, scene_.bodies);
      break;
    case obstacle:
      scene_.obstacles.push_back(shape);
      touched_ = last_of(List::obstacles, scene_.obstacles);
      break;
    case drain:
      scene_.drains.push_back(shape);
      touched_ = last_of(List::drains, scene_.drains);
      break;
    case emitter:
      scene_.emitters.push_back(
          {.position = {centre.x, 0.85 * tank.y, centre.z},
           .radius = std::max(side / 4, scene_.spacing),
           .velocity = {0, -0.4 * std::sqrt(fluid::standard_gravity * tank.y), 0},
           .substance = substance_for(thing.stuff)});
      touched_ = last_of(List::emitters, scene_.emitters);
      break;
    case gauge:
    case sensor:
      add_probe(
          thing.kind == gauge ? "level" : "pressure",
          {.kind = thing.kind == gauge ? fluid::Probe::Kind::height : fluid::Probe::Kind::pressure,
           .position = glm::clamp(tidy(point, scene_.spacing), Point(0), tank)});
      touched_ = last_of(List::probes, scene_.probes);
      break;
  }
}

/// A box `on_lattice` holds whole particles, and leaves no gap that is too narrow for one.
void SceneEdit::place_shape(fluid::Shape& shape, const Placement& placement,
                            bool on_lattice) const {
  const Point old = fluid::own_bounds(shape).size;
  const Point& size = placement.size;
  const Point& centre = placement.centre;
  // The side that has changed most speaks for those that must change with it.
  const auto scale_of = [&](const Point& counts) {
    const Point ratios = glm::mix(Point(1), size / glm::max(old, 1e-12), counts);
    const double least = fluid::smallest(ratios);
    return least * fluid::largest(ratios) < 1 ? least : fluid::largest(ratios);
  };
  if (auto* sphere = std::get_if<fluid::Sphere>(&shape)) {
    *sphere = {centre, sphere->radius * scale_of(Point(1))};
  } else if (auto* box = std::get_if<fluid::Box>(&shape)) {
    const double spacing = scene_.spacing;
    const auto snapped = [&](const Point& lengths) {
      return spacing * glm::round(lengths / spacing);
    };
    // A plate stays as thin as it is.
    box->size =
        on_lattice ? glm::mix(snapped(size), size, glm::lessThan(size, Point(spacing))) : size;
    box->corner = centre - (box->size / 2.0);
    if (on_lattice) box->corner = snapped(box->corner);
  } else if (auto& field = std::get<fluid::Field>(shape); field->recipe.is_form() && size != old) {
    const fluid::Recipe& recipe = field->recipe;
    const double wider = scale_of({1, 0, 1});
    const Point sides = recipe.is_round ? Point(wider * old.x, size.y, wider * old.z) : size;
    field = fluid::field_of({{centre - (sides / 2.0), sides},
                             recipe.is_round,
                             recipe.wall * fluid::largest(sides / old),
                             recipe.heights},
                            form_nodes);
  } else {
    field = moved_field(*field, centre, scale_of(Point(1)));
  }
}

void SceneEdit::place_emitter(fluid::Emitter& emitter, const Placement& placement) const {
  const Point& size = placement.size;
  if (emitter.motion.pivot) *emitter.motion.pivot += placement.centre - emitter.position;
  emitter.position = glm::clamp(placement.centre, Point(0), scene_.tank.size);
  emitter.velocity = glm::round(1e6 * (placement.turn * Point(0, -placement.amount, 0))) / 1e6;
  if (emitter.is_round()) {
    emitter.radius = (size.x != 2 * emitter.radius ? size.x : size.z) / 2;
  } else {
    emitter.size = {size.x, size.z};
  }
}

ThingId SceneEdit::among_bodies(ThingId id) {
  if (id.list != List::obstacles) return id;
  scene_.bodies.push_back({.shape = scene_.obstacles[id.index], .colour = fluid::obstacle_colour});
  scene_.obstacles.erase(scene_.obstacles.begin() + id.index);
  body_was_.push_back(-1);
  return {List::bodies, static_cast<int>(scene_.bodies.size()) - 1};
}

void SceneEdit::place(ThingId id, Placement placement) {
  const Thing old = find(id);
  const Placement& was = old.placement;
  placement.size = was.size + tidy(placement.size - was.size, 2 * scene_.spacing);
  placement.centre = glm::clamp(
      was.centre + (tidy(2.0 * (placement.centre - was.centre), 2 * scene_.spacing) / 2.0),
      Point(0), scene_.tank.size);
  placement.size = glm::max(placement.size, glm::min(old.placement.size, scene_.spacing / 2));
  const Point degrees = degrees_of(placement.turn);
  touched_ = id = degrees != Point(0) ? among_bodies(id) : id;
  // Liquid and drains turn only by quarters.
  const Placement upright{placement.centre, upright_size(placement)};
  switch (id.list) {
    case List::liquids:
      place_shape(scene_.liquids[id.index].shape, old.is_even ? placement : upright, true);
      if (auto* box = std::get_if<fluid::Box>(&scene_.liquids[id.index].shape))
        *box = fluid::clipped(*box, scene_.tank.size);
      scene_.liquids[id.index].place.clear();
      restarts_ = true;
      break;
    case List::drains: place_shape(scene_.drains[id.index], upright, true); break;
    case List::obstacles: place_shape(scene_.obstacles[id.index], placement, true); break;
    case List::emitters: place_emitter(scene_.emitters[id.index], placement); break;
    case List::bodies: {
      fluid::BodyDef& body = scene_.bodies[id.index];
      place_shape(body.shape, placement, false);
      body.rotation = degrees;
      body.place.clear();
      if (body.density) body.density = placement.amount;
      if (body.motion.pivot) *body.motion.pivot += placement.centre - old.placement.centre;
      body_was_[id.index] = -1;
      break;
    }
    case List::probes: {
      fluid::Probe& probe = scene_.probes[id.index];
      if (probe.kind == fluid::Probe::Kind::flow) probe.size = placement.size;
      if (probe.kind == fluid::Probe::Kind::flow) probe.size[probe.axis] = 0;
      probe.position = glm::max(placement.centre - (probe.size / 2.0), 0.0);
      break;
    }
  }
}

void SceneEdit::remove(ThingId id) {
  (void)find(id);
  const auto erase = [&](auto& items) { items.erase(items.begin() + id.index); };
  switch (id.list) {
    case List::liquids:
      erase(scene_.liquids);
      restarts_ = true;
      break;
    case List::obstacles: erase(scene_.obstacles); break;
    case List::emitters: erase(scene_.emitters); break;
    case List::drains: erase(scene_.drains); break;
    case List::probes: erase(scene_.probes); break;
    case List::bodies:
      erase(scene_.bodies);
      erase(body_was_);
      std::erase_if(scene_.probes, [&](const fluid::Probe& probe) {
        return probe.kind >= fluid::Probe::Kind::place && probe.body == id.index;
      });
      for (fluid::Probe& probe : scene_.probes) probe.body -= probe.body > id.index ? 1 : 0;
      break;
  }
}

void SceneEdit::watch(ThingId id, int axis) {
  require(find(id).is_solid(), "only a body or an obstacle feels a force");
  touched_ = id = among_bodies(id);
  const auto is_taken = [&](const std::string& name) {
    return std::ranges::any_of(
        scene_.bodies, [&](const fluid::BodyDef& body) { return lower_case(body.name) == name; });
  };
  fluid::BodyDef& body = scene_.bodies[id.index];
  for (int number = 1; body.name.empty(); ++number) {
    const std::string name = fmt::format("{} {}", body.density ? "body" : "obstacle", number);
    if (!is_taken(name)) body.name = name;
  }
  add_probe(fmt::format("force {} on {}", "xyz"[axis], body.name),
            {.kind = fluid::Probe::Kind::force, .axis = axis, .body = id.index});
}

/// Only where there is nothing yet.
void SceneEdit::pour_last_liquid(fluid::Snapshot& snapshot, const fluid::Solids& solids) const {
  fluid::Scene alone = scene_;
  alone.liquids = {scene_.liquids.back()};
  std::vector<std::string> warnings;
  const fluid::Particles fresh = fluid::fill(alone, solids.bodies(), warnings);
  const fluid::Box around = fluid::bounds(alone.liquids.front().shape);
  const fluid::Box near{around.corner - scene_.spacing, around.size + (2 * scene_.spacing)};
  std::unordered_set<fluid::Site, fluid::SiteHash> taken;
  for (const fluid::Record& position : snapshot.particles.position) {
    if (!fluid::contains(near, Point(position))) continue;
    const Point place = (Point(position) / scene_.spacing) - 0.5;
    for (int k = 0; k < 8; ++k) {
      const fluid::Site site = fluid::Site(glm::floor(place)) + fluid::cell_corner(k);
      if (glm::distance(Point(site), place) < 0.9) taken.insert(site);
    }
  }
  for (int i = 0; i < fresh.size(); ++i) {
    const fluid::Vec3 position(fresh.position[i]);
    if (solids.is_free(position) && !taken.contains(fluid::Site(Point(position) / scene_.spacing)))
      snapshot.particles.add(position, fluid::Vec3(0), snapshot.next_id++, fresh.substance[i]);
  }
}

fluid::Scene SceneEdit::going_on_from(const fluid::World& world) const {
  fluid::Solids solids(world.tank().size(), scene_.obstacles, scene_.spacing);
  fluid::check(scene_, std::numeric_limits<std::size_t>::max());
  fluid::Bodies bodies(scene_.bodies, scene_.spacing, solids, world.time());
  std::vector<std::string> warnings;
  fluid::check_bodies(scene_, bodies, warnings);
  if (restarts_ || world.effort().steps == 0) return scene_;

  fluid::Snapshot snapshot = world.snapshot();
  std::vector<fluid::BodyState> states = bodies.states();
  for (std::size_t k = 0; k < states.size(); ++k) {
    if (body_was_[k] >= 0) states[k] = snapshot.bodies[body_was_[k]];
    // They were of the old neighbours, and a new one may have been put into it.
    states[k].grips.clear();
    states[k].has_been_clear = false;
  }
  bodies.restore(snapshot.bodies = states, solids);

  fluid::Particles& particles = snapshot.particles;
  const auto reach = static_cast<float>(0.35 * scene_.spacing);
  int kept = 0;
  for (int i = 0; i < particles.size(); ++i) {
    const fluid::Vec3 position(particles.position[i]);
    if (is_clear_of(solids, position, reach) ||
        (solids.is_free(position) && !is_clear_of(world.solids(), position, reach)))
      particles.copy(kept++, particles, i);
  }
  particles.resize(kept);
  if (has_new_liquid_) pour_last_liquid(snapshot, solids);

  fluid::Scene scene = scene_;
  scene.saved = std::make_shared<const fluid::Snapshot>(std::move(snapshot));
  return scene;
}

}  // namespace alluvium::studio
