#pragma once

#include <string>

#include "sand/scene.hpp"

namespace alluvium::desktop {

/// The built-in scene that the window opens on when it is given nothing else.
inline constexpr const char* opening_scene = "valley";

/// Opens the window, and returns when the user closes it.
void play(const std::string& name, const sand::Scene& scene, const sand::Execution& execution);

}  // namespace alluvium::desktop
