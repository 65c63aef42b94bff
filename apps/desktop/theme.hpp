#pragma once

#include <imgui.h>

#include "studio/controls/draw_list.hpp"

/// Dark and nearly grey, so that the world has the colours. Sand's own marks what is chosen.
namespace alluvium::desktop::theme {

using studio::backdrop;
inline constexpr Colour panel{26, 28, 35};
inline constexpr Colour raised{33, 36, 45};
inline constexpr Colour control{42, 45, 56};
inline constexpr Colour hovered{57, 61, 76};
inline constexpr Colour pressed{72, 77, 95};
inline constexpr Colour text{228, 229, 234};
inline constexpr Colour dim_text{152, 157, 171};
inline constexpr Colour disabled{92, 96, 110};
inline constexpr Colour accent{232, 190, 104};
inline constexpr Colour chosen{80, 70, 52};

inline constexpr float text_size = 17;
inline constexpr float small_text_size = 15;

[[nodiscard]] ImGuiStyle make_style(float scale);

}  // namespace alluvium::desktop::theme
