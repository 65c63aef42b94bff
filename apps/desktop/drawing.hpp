#pragma once

#include <imgui.h>

#include <string>
#include <string_view>

#include "desktop/theme.hpp"
#include "gpu/gpu.hpp"

// Windows, text and icons: what shows, but takes no input.

namespace alluvium::desktop {

[[nodiscard]] inline float scaled(float length) { return length * ImGui::GetStyle().FontScaleDpi; }
[[nodiscard]] inline ImU32 packed(Colour colour) {
  return IM_COL32(colour.r, colour.g, colour.b, colour.a);
}
[[nodiscard]] inline ImVec2 point(double x, double y) {
  return {static_cast<float>(x), static_cast<float>(y)};
}
[[nodiscard]] inline float width_of(const std::string& text) {
  return ImGui::CalcTextSize(text.c_str()).x;
}

/// Text has that size for as long as this lives.
class TextSize {
 public:
  explicit TextSize(float size) { ImGui::PushFont(nullptr, size); }
  ~TextSize() { ImGui::PopFont(); }
  TextSize(const TextSize&) = delete;
  TextSize& operator=(const TextSize&) = delete;
};

/// `ImGui::End` closes each of these windows.
void begin_bar(const char* name, gpu::Region region);
/// As large as its content, with the given point of itself at that point of a region.
void begin_card(const char* name, gpu::Region region, ImVec2 pivot, ImGuiWindowFlags flags = 0);

void heading(const std::string& text);
/// Small and dim.
void caption(const std::string& text);
/// The same, wrapped.
void note(const std::string& text);

/// In the last item, centred from top to bottom. `align` goes from 0, the left, to 1.
void draw_label(const std::string& text, Colour colour, float align, float inset);
void draw_icon(std::string_view path, ImVec2 centre, float side, Colour colour);

/// As large as fits, in the middle of a dark box. With no texture there is only the box.
void draw_picture(ImTextureID texture, int width, int height, ImVec2 corner, ImVec2 box);

}  // namespace alluvium::desktop
