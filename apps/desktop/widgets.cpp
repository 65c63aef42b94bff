#include "desktop/widgets.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

#include "core/text.hpp"

namespace alluvium::desktop {
namespace {

using studio::Setting;

void show_tooltip(const std::string& title, const std::string& keys, const std::string& help) {
  if (ImGui::IsItemActive() || !ImGui::BeginItemTooltip()) return;
  ImGui::PushTextWrapPos(scaled(300));
  if (!title.empty()) ImGui::TextUnformatted(title.c_str());
  if (!keys.empty()) {
    ImGui::SameLine(0, scaled(10));
    ImGui::TextColored(ImColor(packed(theme::accent)), "%s", keys.c_str());
  }
  if (!help.empty()) caption(help);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

/// The field that a slider becomes after a click with Ctrl.
void show_typing(const studio::Control& control, float width, int& frames) {
  if (frames++ == 1) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(width);
  // What is being typed is kept here, and takes effect only at the end.
  static double typed = 0;
  if (!ImGui::GetIO().WantTextInput) typed = frames <= 2 ? control.value : typed;
  ImGui::InputDouble("##typed", &typed, 0, 0, "%g", ImGuiInputTextFlags_AutoSelectAll);
  if (ImGui::IsItemDeactivatedAfterEdit()) control.set(typed);
  if (frames > 4 && !ImGui::IsItemActive()) frames = 0;
}

/// A bar with its name on the left and its value on the right.
void show_slider(const studio::Control& control, float width) {
  const Setting& setting = control.setting;
  const ImGuiID typing = ImGui::GetID("typing");
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  if (int frames = storage.GetInt(typing); frames > 0) {
    show_typing(control, width, frames);
    storage.SetInt(typing, frames);
    return;
  }
  press_area("slider", {width, ImGui::GetFrameHeight()}, false);
  const ImVec2 from = ImGui::GetItemRectMin();
  const ImVec2 to = ImGui::GetItemRectMax();
  double value = control.value;
  if (ImGui::IsItemActivated() && ImGui::GetIO().KeyCtrl) {
    storage.SetInt(typing, 1);
  } else if (ImGui::IsItemActive() || ImGui::IsItemDeactivated()) {
    const float inset = scaled(6);
    if (ImGui::IsMousePosValid())
      value =
          setting.value_at((ImGui::GetIO().MousePos.x - from.x - inset) / (width - (2 * inset)));
    if (value != control.value && (ImGui::IsItemDeactivated() || !setting.on_release))
      control.set(value);
  } else if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
    control.set(setting.initial);
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float rounding = ImGui::GetStyle().FrameRounding;
  const float end =
      from.x + scaled(5) + (static_cast<float>(setting.position_of(value)) * (width - scaled(5)));
  list.PushClipRect(from, {end, to.y}, true);
  list.AddRectFilled(from, to, packed(theme::pressed), rounding);
  list.AddRectFilled({from.x + (rounding / 2), to.y - scaled(2)}, {to.x - (rounding / 2), to.y},
                     packed(theme::accent));
  list.PopClipRect();
  draw_label(setting.name, theme::text, 0, scaled(8));
  draw_label(setting.text_of(value), theme::text, 1, scaled(8));
  show_tooltip("", "", setting.help + "\nCtrl+click to type; right-click to reset.");
}

void show_choice(const studio::Control& control, float width) {
  const Setting& setting = control.setting;
  ImGui::BeginGroup();
  if (!setting.name.empty()) {
    const float label = std::max(scaled(68), width_of(setting.name) + scaled(16));
    ImGui::Dummy({label, ImGui::GetFrameHeight()});
    draw_label(setting.name, theme::text, 0, scaled(8));
    ImGui::SameLine(0, 0);
    width -= label;
  }
  const auto before = static_cast<int>(control.value);
  const int after = show_tabs(setting.choices, before, {width, ImGui::GetFrameHeight()});
  ImGui::EndGroup();
  show_tooltip("", "", setting.help);
  if (after != before) control.set(after);
}

void show_toggle(const studio::Control& control, float width) {
  const bool on = control.value != 0;
  if (press_area("toggle", {width, ImGui::GetFrameHeight()}, false, true)) control.set(on ? 0 : 1);
  draw_label(control.setting.name, theme::text, 0, scaled(8));
  const ImVec2 to = ImGui::GetItemRectMax();
  const float y = to.y - (ImGui::GetFrameHeight() / 2);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({to.x - scaled(38), y - scaled(8)}, {to.x - scaled(6), y + scaled(8)},
                     packed(on ? theme::accent : theme::pressed), scaled(8));
  list.AddCircleFilled({to.x - scaled(on ? 14 : 30), y}, scaled(6),
                       packed(on ? theme::panel : theme::text));
  show_tooltip("", "", control.setting.help);
}

}  // namespace

float share_of_row(int count) {
  const auto parts = static_cast<float>(count);
  return std::floor(
      (ImGui::GetContentRegionAvail().x - (ImGui::GetStyle().ItemSpacing.x * (parts - 1))) / parts);
}

bool press_area(const std::string& id, ImVec2 size, bool chosen, bool flat) {
  const bool clicked = ImGui::InvisibleButton(id.c_str(), {std::max(size.x, 1.0F), size.y});
  const bool hovered = ImGui::IsItemHovered() || ImGui::IsItemActive();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float rounding = ImGui::GetStyle().FrameRounding;
  if (chosen || hovered || !flat) {
    list.AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                       packed(chosen ? theme::chosen : (hovered ? theme::hovered : theme::control)),
                       rounding);
  }
  return clicked;
}

void show_action(const studio::Action& action, ImVec2 size, bool flat) {
  ImGui::BeginDisabled(!action.enabled);
  ImGui::PushItemFlag(ImGuiItemFlags_ButtonRepeat, action.repeats);
  const bool clicked = press_area(action.keys.empty() ? action.name : action.keys.front(), size,
                                  action.active, flat);
  ImGui::PopItemFlag();
  ImGui::EndDisabled();
  const Colour ink =
      !action.enabled ? theme::disabled : (action.active ? theme::accent : theme::text);
  const ImVec2 corner = ImGui::GetItemRectMin();
  const bool named = action.icon.empty() || size.x > 2.2F * size.y;
  if (named)
    draw_label(action.name, ink, action.icon.empty() ? 0.5F : 0,
               action.icon.empty() ? 0 : size.y + scaled(2));
  if (!action.icon.empty()) {
    draw_icon(action.icon,
              {corner.x + (named ? size.y * 0.6F : size.x / 2), corner.y + (size.y / 2)},
              std::min(size.y * 0.7F, scaled(22)), ink);
  }
  show_tooltip(action.name, action.keys.empty() ? "" : action.keys.front(), action.help);
  if (clicked) action.perform();
}

void show_icons(const studio::Actions& actions) {
  for (const studio::Action& action : actions) {
    show_action(action, {scaled(32), scaled(28)}, true);
    ImGui::SameLine(0, scaled(2));
  }
}

int show_tabs(const std::vector<std::string>& names, int chosen, ImVec2 size) {
  const auto count = static_cast<float>(names.size());
  const float gap = scaled(2);
  int picked = chosen;
  for (int i = 0; i < std::ssize(names); ++i) {
    if (i > 0) ImGui::SameLine(0, gap);
    if (press_area(names[i], {(size.x - (gap * (count - 1))) / count, size.y}, i == chosen))
      picked = i;
    draw_label(names[i], i == chosen ? theme::accent : theme::text, 0.5F, 0);
  }
  return picked;
}

void show_control(const studio::Control& control, float width) {
  ImGui::PushID(control.setting.name.c_str());
  switch (control.setting.kind) {
    case Setting::Kind::choice: show_choice(control, width); break;
    case Setting::Kind::toggle: show_toggle(control, width); break;
    default: show_slider(control, width);
  }
  ImGui::PopID();
}

void show_rows(const studio::Section& section) {
  ImGui::PushID(section.title.c_str());
  bool shares_row = false;
  for (const auto& row : section.rows) {
    if (const auto* control = std::get_if<studio::Control>(&row)) {
      if (shares_row) ImGui::SameLine();
      shares_row = !shares_row && control->setting.narrow;
      show_control(*control, share_of_row(shares_row ? 2 : 1));
      continue;
    }
    const auto& actions = std::get<studio::Actions>(row);
    const ImVec2 size(share_of_row(static_cast<int>(actions.size())), ImGui::GetFrameHeight());
    for (const studio::Action& action : actions) {
      if (&action != &actions.front()) ImGui::SameLine();
      show_action(action, size);
    }
  }
  ImGui::PopID();
}

void show_answers(const studio::Actions& answers) {
  ImGui::Dummy({1, scaled(6)});
  const ImVec2 size(share_of_row(static_cast<int>(answers.size())), scaled(32));
  for (studio::Action answer : answers) {
    answer.active = !answer.keys.empty() && answer.keys.front().ends_with("Enter");
    show_action(answer, size);
    ImGui::SameLine();
  }
}

bool show_card(const Card& card, float width, int lines) {
  const float margin = scaled(6);
  const ImVec2 box(width - (2 * margin), std::round((width - (2 * margin)) * 9 / 16));
  const bool clicked = press_area(
      card.id, {width, box.y + scaled(36) + (scaled(16) * static_cast<float>(lines))}, false, true);
  const ImVec2 corner(ImGui::GetItemRectMin().x + margin, ImGui::GetItemRectMin().y + margin);
  draw_picture(card.picture.texture, card.picture.width, card.picture.height, corner, box);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(corner, ImGui::GetItemRectMax(), true);
  list.AddText({corner.x, corner.y + box.y + scaled(4)}, packed(theme::text), card.title.c_str());
  list.AddText(nullptr, scaled(theme::small_text_size), {corner.x, corner.y + box.y + scaled(24)},
               packed(theme::dim_text), card.note.c_str(), nullptr, box.x);
  list.PopClipRect();
  return clicked;
}

}  // namespace alluvium::desktop
