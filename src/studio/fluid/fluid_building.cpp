// The part of `FluidSandbox` that changes its scene, and takes changes back.

#include "studio/fluid/fluid_sandbox.hpp"

namespace alluvium::studio {
namespace {

/// Of the particles that undo keeps. The last change can always be taken back.
constexpr std::size_t most_undo_bytes = std::size_t{128} << 20;
constexpr std::size_t most_undo_steps = 50;

}  // namespace

void FluidSandbox::execute(const AddThing& add) {
  using enum NewThing::Kind;
  const Ray ray = in_tank(add.ray, world_->tank());
  double far = distance_to_solid(ray);
  // The others go through the water, to the ground.
  if (add.thing.kind != obstacle && add.thing.kind != drain && add.thing.kind != sensor)
    far = std::min(far, distance_to_water(ray).value_or(far));
  edit([&](SceneEdit& change) { change.add(add.thing, ray.origin + (far * ray.direction)); });
}

ThingId FluidSandbox::find(const Seen& thing) const {
  return thing.find_in(things_of(scene_, world_->solids().bodies()), status_.edits);
}

void FluidSandbox::execute(const PlaceThing& place) {
  edit([&](SceneEdit& change) { change.place(find(place.thing), place.placement); });
}

void FluidSandbox::execute(const RemoveThing& remove) {
  edit([&](SceneEdit& change) { change.remove(find(remove.thing)); });
}

void FluidSandbox::execute(const WatchThing& watch) {
  edit([&](SceneEdit& change) { change.watch(find(watch.thing), watch.axis); });
}

/// Of a liquid that has run away, there is only the start.
FluidSandbox::Moment FluidSandbox::now() {
  return {scene_, std::get<fluid::Scene>(capture().world)};
}

void FluidSandbox::edit(const std::function<void(SceneEdit&)>& change) {
  fluid::Scene scene = scene_;
  scene.settings = status_.controls.settings;
  scene.tank.size = status_.controls.tank_size;
  SceneEdit edited(std::move(scene));
  change(edited);
  Moment before = now();
  const bool is_sound = before.world.saved->effort.steps == world_->effort().steps;
  go_to({edited.scene(), is_sound ? edited.going_on_from(*world_) : edited.scene()},
        edited.touched());
  keep(std::move(before));
}

void FluidSandbox::keep(Moment moment) {
  future_.clear();
  past_.push_back(std::move(moment));
  std::size_t bytes = 0;
  for (std::size_t kept = 0; kept < past_.size(); ++kept) {
    bytes += past_[past_.size() - 1 - kept].world.saved->particles.bytes();
    if (kept > 0 && (bytes > most_undo_bytes || kept == most_undo_steps))
      past_.erase(past_.begin(), past_.end() - static_cast<std::ptrdiff_t>(kept));
  }
}

void FluidSandbox::travel(std::vector<Moment>& from, std::vector<Moment>& to) {
  if (from.empty()) return;
  Moment left = now();
  go_to(from.back(), std::nullopt);
  from.pop_back();
  to.push_back(std::move(left));
}

void FluidSandbox::go_to(const Moment& moment, std::optional<ThingId> touched) {
  start_again(moment.world, suits_gpu_);
  scene_ = moment.scene;
  status_.touched = touched;
  ++status_.edits;
}

}  // namespace alluvium::studio
