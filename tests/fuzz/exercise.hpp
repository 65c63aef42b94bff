#pragma once

#include <cstdlib>

#include "core/error.hpp"
#include "io/saves/save_file.hpp"
#include "io/saves/thumbnail.hpp"
#include "tank/world/world.hpp"

// What a reader accepts must also run, and save as something that opens again. Worlds that would
// only be slow are left out.

namespace alluvium::test {

inline void insist(bool holds) {
  if (!holds) std::abort();
}

inline io::Scene reopened(const io::Scene& saved) {
  (void)io::thumbnail_of(saved);
  return io::read_payload(io::write_payload(saved), "again");
}

inline void exercise(const sand::Scene& scene) {
  if (std::int64_t{scene.def.width} * scene.def.height > 20000) return;
  sand::World world = sand::build_world(scene, {.threads = 1});
  world.chronicle().set_limit(16);
  for (const sand::Actor& actor : std::vector(world.props().actors))
    world.move_actor(actor.id, {1, 2});
  world.advance(3);
  if (scene.saved) world.implant(*scene.saved, 3, -2);
  world.scroll(0, world.height() > 64 ? 64 : 0);
  world.advance(1);
  const io::Scene again = reopened(sand::save(world));
  insist(sand::build_world(std::get<sand::Scene>(again), {.threads = 1}).hash() == world.hash());
}

inline void exercise(const fluid::Scene& scene) {
  std::optional<io::Scene> saved;
  try {
    fluid::check(scene, std::size_t{300} << 10);
    const bool wide_jets = std::ranges::any_of(scene.emitters, [&](const fluid::Emitter& emitter) {
      return emitter.radius > 5 * scene.spacing;
    });
    if (wide_jets) return;
    fluid::World world(scene, {.threads = 1, .memory = std::size_t{300} << 10});
    world.step();
    (void)world.read_probes();
    saved = world.save();
  } catch (const Error&) {
    return;
  }
  (void)reopened(*saved);
}

/// `read` may refuse its input, but only with an `Error`.
template <class Read>
void read_and_exercise(const Read& read) {
  std::optional<io::Scene> scene;
  try {
    scene = read();
  } catch (const Error& error) {
    insist(error.is_bad_input());
    return;
  }
  std::visit([](const auto& kind) { exercise(kind); }, *scene);
}

}  // namespace alluvium::test
