#pragma once

#include <optional>
#include <string>
#include <vector>

#include "desktop/mode.hpp"

namespace alluvium::desktop {

struct SceneEntry {
  std::string name;
  std::string about;
  bool fluid = false;
};

/// The help or the list of scenes, if one is open. Returns the scene that was picked.
[[nodiscard]] std::optional<std::string> show_overlay(Shell& shell, std::span<const HelpRow> help,
                                                      const std::vector<SceneEntry>& scenes);

}  // namespace alluvium::desktop
