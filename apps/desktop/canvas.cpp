#include "desktop/canvas.hpp"

#include "desktop/drawing.hpp"

namespace alluvium::desktop {
namespace {

ImVec2 point_of(studio::Pixel pixel) { return point(pixel.x, pixel.y); }

void paint_tag(const studio::DrawList::Tag& tag) {
  const TextSize size(theme::small_text_size);
  const ImVec2 corner = point_of(tag.corner);
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddRectFilled(
      corner,
      {corner.x + width_of(tag.text) + scaled(12), corner.y + ImGui::GetFontSize() + scaled(6)},
      packed(theme::raised), scaled(4));
  list.AddText({corner.x + scaled(6), corner.y + scaled(3)}, packed(theme::text), tag.text.c_str());
}

void paint(const studio::DrawList& drawn, gpu::Region canvas, ShownPicture& shown) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.PushClipRect(point(canvas.x, canvas.y),
                    point(canvas.x + canvas.width, canvas.y + canvas.height));
  if (const auto& image = drawn.image) {
    list.AddImage(shown.texture_of(image->picture), point_of(image->from), point_of(image->to),
                  {0, 0}, {1, 1}, ImColor(1.0F, 1.0F, 1.0F, static_cast<float>(image->opacity)));
  }
  for (const auto& [from, to, colour] : drawn.boxes)
    list.AddRectFilled(point_of(from), point_of(to), packed(colour));
  for (const auto& [points, thickness, colour] : drawn.paths) {
    for (const studio::Pixel pixel : points) list.PathLineTo(point_of(pixel));
    list.PathStroke(packed(colour), static_cast<float>(thickness));
  }
  for (const auto& [centre, radius, thickness, colour] : drawn.rings)
    list.AddCircle(point_of(centre), static_cast<float>(radius), packed(colour), 0,
                   static_cast<float>(thickness));
  std::ranges::for_each(drawn.tags, paint_tag);
  list.PopClipRect();
}

void show_message(gpu::Region canvas, const std::string& message) {
  begin_card("message", canvas, {0, 0}, ImGuiWindowFlags_NoInputs);
  ImGui::PushTextWrapPos(static_cast<float>(canvas.width) - scaled(60));
  ImGui::TextColored(ImColor(packed(theme::accent)), "%s", message.c_str());
  ImGui::PopTextWrapPos();
  ImGui::End();
}

void show_legend(gpu::Region canvas, const studio::Legend& legend) {
  const auto& [title, colour_at, labels] = legend;
  begin_card("legend", canvas, {1, 1}, ImGuiWindowFlags_NoInputs);
  ImGui::TextUnformatted(title.c_str());
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size(scaled(240), scaled(10));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  constexpr int pieces = 51;
  for (int i = 0; i < pieces; ++i) {
    const double from = static_cast<double>(i) / pieces;
    const double to = from + (1.0 / pieces);
    list.AddRectFilledMultiColor(point(corner.x + (from * size.x), corner.y),
                                 point(corner.x + (to * size.x), corner.y + size.y),
                                 packed(colour_at(from)), packed(colour_at(to)),
                                 packed(colour_at(to)), packed(colour_at(from)));
  }
  ImGui::Dummy(size);
  {
    const TextSize small(theme::small_text_size);
    ImGui::Dummy({size.x, ImGui::GetFontSize()});
    for (std::size_t i = 0; i < labels.size(); ++i)
      draw_label(labels[i], theme::dim_text,
                 static_cast<float>(i) / static_cast<float>(labels.size() - 1), 0);
  }
  ImGui::End();
}

}  // namespace

void show_over_canvas(const Shell& shell, ShownPicture& image) {
  const studio::Editor& editor = shell.session.view().editor();
  const gpu::Region canvas = shell.layout().canvas;
  paint(editor.draw_list(), canvas, image);
  if (const std::string message = editor.message(); !message.empty()) show_message(canvas, message);
  if (const auto legend = editor.legend()) show_legend(canvas, *legend);
}

}  // namespace alluvium::desktop
