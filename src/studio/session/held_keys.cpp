#include "studio/session/held_keys.hpp"

namespace alluvium::studio {

void HeldKeys::set(const std::string& key, bool down, Editor* editor) {
  down ? (void)down_.insert(key) : (void)down_.erase(key);
  if (key == "Enter" && !down && std::exchange(holds_tool_, false) && editor != nullptr)
    editor->release();
}

void HeldKeys::release_all(Editor* editor) {
  set("Enter", false, editor);
  down_.clear();
}

Actions HeldKeys::actions(Editor& editor, gpu::Region canvas, double scale) {
  const auto move = [this, &editor, canvas, scale](double dx, double dy) {
    const Pixel half{canvas.width / 2.0, canvas.height / 2.0};
    cursor_ = {std::clamp(cursor_.x + (8 * scale * dx), -half.x, half.x),
               std::clamp(cursor_.y + (8 * scale * dy), -half.y, half.y)};
    moved_tool_ = true;
    editor.move({canvas.x + half.x + cursor_.x, canvas.y + half.y + cursor_.y}, {});
  };
  Actions all;
  for (const auto& [keys, way] :
       std::to_array<std::pair<const char*, Pixel>>({{"Shift+Left", {-1, 0}},
                                                     {"Shift+Right", {1, 0}},
                                                     {"Shift+Up", {0, -1}},
                                                     {"Shift+Down", {0, 1}}}))
    all.push_back({.name = "Move the tool",
                   .keys = {keys},
                   .perform = [move, to = way] { move(to.x, to.y); },
                   .repeats = true});
  all.push_back({.name = "Hold the tool down",
                 .keys = {"Enter", "Shift+Enter"},
                 .perform = [this, move, &editor] {
                   move(0, 0);
                   holds_tool_ = true;
                   editor.press(Button::left);
                 }});
  return all;
}

fluid::Point HeldKeys::way_to_fly() const {
  const auto axis = [&](const char* more, const char* less) {
    return int{down_.contains(more)} - int{down_.contains(less)};
  };
  return {axis("D", "A"), axis("E", "Q"), axis("W", "S")};
}

}  // namespace alluvium::studio
