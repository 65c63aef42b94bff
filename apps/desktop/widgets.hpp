#pragma once

#include "desktop/drawing.hpp"
#include "studio/controls/controls.hpp"

// The controls that the studio describes, as widgets.

namespace alluvium::desktop {

/// The width of each of `count` controls that share what is left of a row.
[[nodiscard]] float share_of_row(int count);

/// The background of a button. Returns whether it was clicked.
bool press_area(const std::string& id, ImVec2 size, bool chosen, bool flat = false);

/// Its icon or, if it has none, its name.
void show_action(const studio::Action& action, ImVec2 size, bool flat = false);
/// Icons side by side, of the size that the bars use.
void show_icons(const studio::Actions& actions);
/// A row of buttons of which one is chosen. Returns the one that is now.
[[nodiscard]] int show_tabs(const std::vector<std::string>& names, int chosen, ImVec2 size);
void show_control(const studio::Control& control, float width);
void show_rows(const studio::Section& section);
/// The buttons of a dialog. The one that Enter gives stands out.
void show_answers(const studio::Actions& answers);

struct Thumbnail {
  ImTextureID texture = ImTextureID_Invalid;
  int width = 0;
  int height = 0;
};
struct Card {
  std::string id;
  Thumbnail picture;
  std::string title;
  std::string note;
};
/// With room for so many lines of its note. Returns whether it was clicked.
bool show_card(const Card& card, float width, int lines);

}  // namespace alluvium::desktop
