#pragma once

#include <alluvium/fluid.hpp>
#include <alluvium/sand.hpp>
#include <mutex>
#include <variant>

// The bindings use nothing but the library's own headers.

namespace alluvium::bindings {

template <class Kind>
inline constexpr const char* name_of = nullptr;
template <>
inline constexpr const char* name_of<Scene> = "scene";
template <>
inline constexpr const char* name_of<SandWorld> = "sand world";
template <>
inline constexpr const char* name_of<FluidWorld> = "fluid world";
template <>
inline constexpr const char* name_of<SandSnapshot> = "snapshot of sand";
template <>
inline constexpr const char* name_of<FluidSnapshot> = "snapshot of fluid";

/// What another language holds a handle to.
struct Object {
  using Value = std::variant<Scene, SandWorld, FluidWorld, SandSnapshot, FluidSnapshot>;

  explicit Object(Value held) : value(std::move(held)) {}

  [[noreturn]] void refuse(std::string_view wanted) const {
    const char* const own =
        std::visit([]<class Kind>(const Kind&) { return name_of<Kind>; }, value);
    throw Error(ErrorCode::usage, "this needs a " + std::string(wanted) + ", not a " + own);
  }

  template <class Kind>
  [[nodiscard]] Kind& as() {
    if (!std::holds_alternative<Kind>(value)) refuse(name_of<Kind>);
    return std::get<Kind>(value);
  }

  template <class Use>
  auto as_world(const Use& use) {
    if (auto* const sand = std::get_if<SandWorld>(&value)) return use(*sand);
    if (!std::holds_alternative<FluidWorld>(value)) refuse("world");
    return use(std::get<FluidWorld>(value));
  }

  /// Itself, or a world as it is now.
  [[nodiscard]] Scene as_scene() {
    if (const auto* const scene = std::get_if<Scene>(&value)) return *scene;
    return as_world([](auto& world) { return world.capture(); });
  }

  Value value;
  std::recursive_mutex mutex;  ///< A monitor may read the world that it watches.
};

[[nodiscard]] inline Object::Value world_of(const Scene& scene, const Execution& execution) {
  if (scene.kind() == Scene::Kind::sand) return SandWorld(scene, execution);
  return FluidWorld(scene, execution);
}

}  // namespace alluvium::bindings
