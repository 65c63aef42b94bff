#pragma once

#include "desktop/shell.hpp"

namespace alluvium::desktop {

/// A card over the dimmed window, which a click beside it closes. `ImGui::End` ends it.
void begin_overlay(Shell& shell, const char* title, float width);

void show_help(Shell& shell);
void show_question(Shell& shell);
void show_settings(Shell& shell, const std::optional<io::Path>& file);
void show_tip(Shell& shell);
void show_notice(Shell& shell);

}  // namespace alluvium::desktop
