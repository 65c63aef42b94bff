#pragma once

#include <alluvium/scene.hpp>

#include "core/text.hpp"
#include "io/scenes/scene_file.hpp"

namespace alluvium {

struct Scene::State {
  io::Scene scene;
  std::string name;
};

/// The way behind a `Scene`, for the library's own files.
struct SceneAccess {
  [[nodiscard]] static Scene wrap(io::Scene scene, std::string_view name) {
    return Scene({std::move(scene), std::string(name)});
  }

  /// Throws if it is of the other kind.
  template <class Wanted>
  [[nodiscard]] static const Wanted& as(const Scene& scene) {
    if (const auto* wanted = std::get_if<Wanted>(&scene.state_->scene)) return *wanted;
    throw Error(ErrorCode::bad_value,
                fmt::format("{}{}", scene.state_->name,
                            scene.kind() == Scene::Kind::sand
                                ? ": this is a sand scene; give it to a SandWorld"
                                : ": this is a fluid scene; give it to a FluidWorld"));
  }

  /// As its world is before the first step, which is all that a save can hold.
  [[nodiscard]] static io::Scene started(const Scene& scene);
};

}  // namespace alluvium
