#pragma once

#include <alluvium/scene.hpp>

#include "core/text.hpp"
#include "io/scenes/scene_file.hpp"

namespace alluvium {

struct Scene::State {
  io::Scene scene;
  std::string name;

  /// Throws if it is of the other kind.
  template <class Wanted>
  [[nodiscard]] const Wanted& as() const {
    if (const auto* wanted = std::get_if<Wanted>(&scene)) return *wanted;
    throw Error(ErrorCode::bad_value,
                fmt::format("{}{}", name,
                            std::holds_alternative<sand::Scene>(scene)
                                ? ": this is a sand scene; give it to a SandWorld"
                                : ": this is a fluid scene; give it to a FluidWorld"));
  }
};

}  // namespace alluvium
