#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "io/scenes/assets.hpp"
#include "sand/world/scene.hpp"
#include "tank/world/scene_checks.hpp"

namespace alluvium::io {

using Scene = std::variant<sand::Scene, fluid::Scene>;

inline constexpr std::size_t max_scene_bytes = std::size_t{16} << 20;

/// A file of materials to add or change. Without a text, it changes nothing.
struct Pack {
  std::string file;
  std::string text;

  [[nodiscard]] static Pack read(const Path& path);
  [[nodiscard]] std::shared_ptr<const sand::Materials> over(
      std::shared_ptr<const sand::Materials> materials = sand::Materials::built_in()) const;
};

/// Reads the TOML of a scene. Messages name `file`. A sand
/// scene's own materials go over the pack's.
[[nodiscard]] Scene parse_scene(std::string_view text, const Path& file, const Pack& pack = {},
                                const Assets& assets = Assets::refused());
/// The same, but a text that has nothing but materials is a pack. Those are checked when it is
/// used.
[[nodiscard]] std::variant<Scene, Pack> parse_scene_or_pack(
    std::string_view text, const Path& file, const Pack& pack = {},
    const Assets& assets = Assets::refused());

/// In alphabetical order.
[[nodiscard]] std::vector<std::string> built_in_scene_names();
[[nodiscard]] Scene built_in_scene(std::string_view name, const Pack& pack = {});

/// For a name whose kind is known.
template <class Kind>
[[nodiscard]] Kind built_in(std::string_view name) {
  return std::get<Kind>(built_in_scene(name));
}

[[nodiscard]] inline bool is_saved(const Scene& scene) {
  return std::visit([](const auto& kind) { return kind.saved != nullptr; }, scene);
}

}  // namespace alluvium::io
