#pragma once

#include <string>
#include <vector>

#include "desktop/shell.hpp"
#include "studio/editor.hpp"

namespace alluvium::desktop {

/// A card over the dimmed window, which a click beside it closes. `ImGui::End` ends it.
void begin_overlay(Shell& shell, const char* title, float width);

void show_help(Shell& shell, const std::vector<studio::Gesture>& gestures,
               const studio::Actions& actions);
void show_settings(Shell& shell, const std::optional<io::Path>& file);
void show_notice(Shell& shell);

}  // namespace alluvium::desktop
