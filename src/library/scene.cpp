#include <alluvium/fluid.hpp>
#include <alluvium/sand.hpp>

#include "library/scene_state.hpp"

namespace alluvium {

Scene::Scene(State state) : state_(std::make_shared<const State>(std::move(state))) {}

Scene Scene::parse(std::string_view toml, std::string_view name) {
  return Scene({io::parse_scene(toml, io::to_path(name)), std::string(name)});
}

io::Scene SceneAccess::started(const Scene& scene) {
  if (io::is_saved(scene.state_->scene)) return scene.state_->scene;
  const Execution alone{.threads = 1};
  return (scene.kind() == Scene::Kind::sand ? SandWorld(scene, alone).capture()
                                            : FluidWorld(scene, alone).capture())
      .state_->scene;
}

Scene Scene::built_in(std::string_view name) {
  return Scene({io::built_in_scene(name), std::string(name)});
}

std::vector<std::string> Scene::built_in_names() { return io::built_in_scene_names(); }

Scene::Kind Scene::kind() const {
  return std::holds_alternative<sand::Scene>(state_->scene) ? Kind::sand : Kind::fluid;
}

std::string Scene::about() const {
  return std::visit([](const auto& scene) { return scene.about; }, state_->scene);
}

double Scene::speed() const {
  const auto* const sand = std::get_if<sand::Scene>(&state_->scene);
  return sand != nullptr ? sand->speed : 1;
}

}  // namespace alluvium
