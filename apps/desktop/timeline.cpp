#include "desktop/timeline.hpp"

#include <algorithm>
#include <cmath>

#include "desktop/drawing.hpp"

namespace alluvium::desktop {

void show_timeline(studio::SandEditor& editor, float width) {
  const studio::Timeline line = editor.status().timeline;
  ImGui::InvisibleButton("timeline", {width, scaled(28)});
  const float left = ImGui::GetItemRectMin().x + scaled(14);
  const float right = std::max(ImGui::GetItemRectMax().x - scaled(62), left + 1);
  const float y = std::round(ImGui::GetItemRectMin().y + scaled(14));
  const auto x_of = [&](double position) {
    return left + (static_cast<float>(position) * (right - left));
  };

  studio::Seek now{line.now, line.edits};
  if (ImGui::IsMousePosValid() && (ImGui::IsItemHovered() || ImGui::IsItemActive())) {
    const studio::Seek pointed = line.at((ImGui::GetIO().MousePos.x - left) / (right - left));
    if (ImGui::IsItemActive()) {
      if (ImGui::IsItemActivated() || ImGui::GetIO().MouseDelta.x != 0) editor.seek(pointed);
      now = pointed;
    } else {
      ImGui::SetTooltip("%s: drag to go back in time", line.text(pointed).c_str());
    }
  }

  const double position = line.position_of(now);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({left, y - scaled(2)}, {right, y + scaled(2)}, packed(theme::hovered),
                     scaled(2));
  list.AddRectFilled({left, y - scaled(2)}, {x_of(position), y + scaled(2)},
                     IM_COL32(150, 126, 78, 255), scaled(2));
  for (const double mark : line.marks()) {
    list.AddRectFilled({std::round(x_of(mark)), y - scaled(6)},
                       {std::round(x_of(mark) + scaled(1.5F)), y + scaled(6)},
                       packed(mark <= position ? theme::text : theme::disabled));
  }
  list.AddCircleFilled({x_of(position), y}, scaled(6.5F), packed(theme::accent));
  const TextSize size(theme::small_text_size);
  draw_label(line.text(now), position >= 1 ? theme::dim_text : theme::accent, 0,
             right - ImGui::GetItemRectMin().x + scaled(12));
}

}  // namespace alluvium::desktop
