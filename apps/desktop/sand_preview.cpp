#include "desktop/sand_preview.hpp"

#include <algorithm>
#include <cmath>

#include "desktop/drawing.hpp"

namespace alluvium::desktop {
namespace {

/// Draws in the cells of a viewport.
class Pen {
 public:
  explicit Pen(const studio::Viewport& view)
      : view_(view), seen_(view.visible(2)), thickness_(std::max(std::floor(scaled(1)), 1.0F)) {}

  [[nodiscard]] ImVec2 at(int x, int y) const {
    const studio::Pixel pixel = view_.pixel_of(x, y);
    return point(std::round(pixel.x), std::round(pixel.y));
  }
  [[nodiscard]] ImVec2 from(sand::Rect rect) const { return at(rect.x, rect.y); }
  [[nodiscard]] ImVec2 to(sand::Rect rect) const {
    return at(rect.x + rect.width, rect.y + rect.height);
  }

  void fill(sand::Rect rect, Colour colour) const {
    rect = intersection(rect, seen_);
    if (!rect.empty()) list_.AddRectFilled(from(rect), to(rect), packed(colour));
  }

  /// Dark under light, so that it shows on anything. Its sides are level or upright.
  void outline(std::span<const studio::Spot> corners, Colour colour) const {
    for (const auto& [ink, spread] :
         {std::pair(Colour{0, 0, 0, 110}, thickness_), {colour, 0.0F}}) {
      for (std::size_t i = 0; i < corners.size(); ++i) {
        const studio::Spot next = corners[(i + 1) % corners.size()];
        const ImVec2 a = at(corners[i].x, corners[i].y);
        const ImVec2 b = at(next.x, next.y);
        list_.AddRectFilled(
            {std::min(a.x, b.x) - spread, std::min(a.y, b.y) - spread},
            {std::max(a.x, b.x) + thickness_ + spread, std::max(a.y, b.y) + thickness_ + spread},
            packed(ink));
      }
    }
  }
  void outline(sand::Rect rect, Colour colour) const {
    outline(studio::outline_of({&rect, 1}), colour);
  }

 private:
  const studio::Viewport& view_;
  sand::Rect seen_;
  float thickness_;
  ImDrawList& list_ = *ImGui::GetBackgroundDrawList();
};

void draw_map_frame(const studio::SandEditor& editor, gpu::Region map) {
  const sand::WorldDef& def = editor.status().def;
  const sand::Rect seen = intersection(editor.viewport().visible(), {0, 0, def.width, def.height});
  const double scale = static_cast<double>(map.width) / def.width;
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddRect(point(map.x - 1, map.y - 1), point(map.x + map.width + 1, map.y + map.height + 1),
               packed(theme::dim_text), 0, scaled(1));
  list.AddRect(point(map.x + (seen.x * scale) - 1, map.y + (seen.y * scale) - 1),
               point(map.x + ((seen.x + seen.width) * scale) + 1,
                     map.y + ((seen.y + seen.height) * scale) + 1),
               packed(theme::accent), 0, scaled(1.5F));
}

void draw_tag(const std::string& text) {
  const TextSize size(theme::small_text_size);
  const ImVec2 corner(ImGui::GetIO().MousePos.x + scaled(22),
                      ImGui::GetIO().MousePos.y + scaled(18));
  ImDrawList& list = *ImGui::GetForegroundDrawList();
  list.AddRectFilled(
      {corner.x - scaled(6), corner.y - scaled(3)},
      {corner.x + width_of(text) + scaled(6), corner.y + ImGui::GetFontSize() + scaled(3)},
      packed(theme::raised), scaled(4));
  list.AddText(corner, packed(theme::text), text.c_str());
}

}  // namespace

void draw_preview(const studio::SandEditor& editor, ImTextureID clipboard, float scale) {
  const studio::Preview preview = editor.preview();
  const gpu::Region canvas = editor.viewport().area();
  const Pen pen(editor.viewport());
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.PushClipRect(point(canvas.x, canvas.y),
                    point(canvas.x + canvas.width, canvas.y + canvas.height));

  const sand::Rect world{0, 0, editor.status().def.width, editor.status().def.height};
  list.AddRect({pen.from(world).x - 1, pen.from(world).y - 1},
               {pen.to(world).x + 1, pen.to(world).y + 1}, packed(theme::control));
  for (const sand::Rect rect : preview.cells) pen.fill(intersection(rect, world), preview.tint);
  for (const sand::Rect rect : preview.emitters) pen.outline(rect, {110, 220, 255});
  pen.outline(preview.outline, {255, 255, 255, 220});
  if (preview.selection) pen.outline(*preview.selection, theme::accent);
  if (preview.clip) {
    list.AddImage(clipboard, pen.from(*preview.clip), pen.to(*preview.clip), {0, 0}, {1, 1},
                  IM_COL32(255, 255, 255, 190));
    pen.outline(*preview.clip, theme::accent);
  }
  if (const auto map = editor.viewport().map(scale)) draw_map_frame(editor, *map);
  list.PopClipRect();
  if (!preview.label.empty() && ImGui::IsMousePosValid()) draw_tag(preview.label);
}

}  // namespace alluvium::desktop
