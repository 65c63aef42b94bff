#pragma once

#include <imgui.h>

#include <string>

#include "desktop/mode.hpp"

// What the panels and overlays are made of.

namespace alluvium::desktop {

inline constexpr ImGuiWindowFlags fixed_window =
    ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
    ImGuiWindowFlags_NoSavedSettings;

[[nodiscard]] inline float scaled(float length) { return length * ImGui::GetStyle().FontScaleDpi; }
[[nodiscard]] inline ImU32 packed(Colour colour) {
  return IM_COL32(colour.r, colour.g, colour.b, 255);
}

/// The width of each of `count` controls that share a row.
[[nodiscard]] float share_of_row(int count);

void heading(const char* text);
void note(const std::string& text);

/// `ImGui::End` closes it.
void begin_panel();
void show_overlay_buttons(Shell& shell);

}  // namespace alluvium::desktop
