#include "desktop/timeline.hpp"

#include <algorithm>
#include <cmath>

#include "desktop/drawing.hpp"

namespace alluvium::desktop {

using studio::seconds_back;

void show_timeline(studio::SandEditor& editor, float width) {
  const studio::Timeline line = editor.status().timeline;
  ImGui::InvisibleButton("timeline", {width, scaled(28)});
  const float left = ImGui::GetItemRectMin().x + scaled(14);
  const float right = std::max(ImGui::GetItemRectMax().x - scaled(62), left + 1);
  const float y = std::round(ImGui::GetItemRectMin().y + scaled(14));
  const auto span = static_cast<double>(std::max<std::int64_t>(line.latest - line.earliest, 1));
  const auto x_of = [&](std::int64_t time) {
    return right -
           static_cast<float>(static_cast<double>(line.latest - time) / span * (right - left));
  };

  std::int64_t now = line.now;
  if (ImGui::IsMousePosValid() && (ImGui::IsItemHovered() || ImGui::IsItemActive())) {
    const double back =
        std::clamp((right - ImGui::GetIO().MousePos.x) / (right - left), 0.0F, 1.0F);
    const std::int64_t time =
        std::max<std::int64_t>(line.latest - std::llround(back * span), line.earliest);
    if (ImGui::IsItemActive()) {
      if (ImGui::IsItemActivated() || ImGui::GetIO().MouseDelta.x != 0) editor.seek(time);
      now = time;
    } else {
      ImGui::SetTooltip("%s: drag to go back in time", seconds_back(line.latest - time).c_str());
    }
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({left, y - scaled(2)}, {right, y + scaled(2)}, packed(theme::hovered),
                     scaled(2));
  list.AddRectFilled({left, y - scaled(2)}, {x_of(now), y + scaled(2)}, IM_COL32(150, 126, 78, 255),
                     scaled(2));
  for (const std::int64_t time : line.actions) {
    list.AddRectFilled({std::round(x_of(time)), y - scaled(6)},
                       {std::round(x_of(time) + scaled(1.5F)), y + scaled(6)},
                       packed(time <= now ? theme::text : theme::disabled));
  }
  list.AddCircleFilled({x_of(now), y}, scaled(6.5F), packed(theme::accent));
  const TextSize size(theme::small_text_size);
  draw_label(seconds_back(line.latest - now), now == line.latest ? theme::dim_text : theme::accent,
             0, right - ImGui::GetItemRectMin().x + scaled(12));
}

}  // namespace alluvium::desktop
