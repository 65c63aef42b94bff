#pragma once

#include "studio/fluid/things.hpp"
#include "tank/world/world.hpp"

namespace alluvium::studio {

/// What the Add tool puts down.
struct NewThing {
  enum class Kind : std::uint8_t { liquid, grains, body, obstacle, emitter, drain, gauge, sensor };
  enum class Form : std::uint8_t { box, sphere, cylinder, bowl };
  enum class Stuff : std::uint8_t {
    water,
    oil,
    wine,
    milk,
    honey,
    sand,
    damp_sand,
    gravel,
    soil,
    clay,
    mud,
    snow
  };

  Kind kind = Kind::body;
  Form form = Form::box;
  Stuff stuff = Stuff::water;
  double share = 0.3;  ///< Its size, over the tank's shortest side.
  double density = 500;
  Stuff grains = Stuff::sand;  ///< Of the kind `grains`.

  // In the order of the enumerations.
  static const std::vector<std::string>& kind_names();
  static const std::vector<std::string>& form_names();
  static const std::vector<std::string>& stuff_names();
  [[nodiscard]] static fluid::Substance substance_of(Stuff stuff, double spacing);
};

/// One change to a scene, and what becomes of the world that is running. Each call throws if the
/// thing is not there.
class SceneEdit {
 public:
  explicit SceneEdit(fluid::Scene scene);

  /// On a point of a solid or of the water, or over it.
  void add(const NewThing& thing, const fluid::Point& point);
  void place(ThingId id, Placement placement);
  void remove(ThingId id);
  /// Gives a solid a probe of the liquid's force along an axis.
  void watch(ThingId id, int axis);

  [[nodiscard]] const fluid::Scene& scene() const { return scene_; }
  /// What was added or changed. It may have gone to another list.
  [[nodiscard]] const std::optional<ThingId>& touched() const { return touched_; }
  /// The changed scene, going on from a world of the old one. Liquid gives way to what is new.
  /// After a change to the liquid that it began with, or to its solver, it starts again.
  [[nodiscard]] fluid::Scene going_on_from(const fluid::World& world) const;

 private:
  [[nodiscard]] Thing find(ThingId id) const;
  [[nodiscard]] ThingId among_bodies(ThingId id);
  [[nodiscard]] std::uint8_t substance_for(NewThing::Stuff stuff);
  void add_probe(std::string_view stem, fluid::Probe probe);
  void place_shape(fluid::Shape& shape, const Placement& placement, bool on_lattice) const;
  void place_emitter(fluid::Emitter& emitter, const Placement& placement) const;
  void pour_last_liquid(fluid::Snapshot& snapshot, const fluid::Solids& solids) const;

  fluid::Scene scene_;
  std::optional<ThingId> touched_;
  std::vector<int> body_was_;  ///< Each body's index before, or −1 if it starts afresh.
  bool has_new_liquid_ = false;
  bool restarts_ = false;
};

}  // namespace alluvium::studio
