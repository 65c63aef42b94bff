#pragma once

#include <map>
#include <string>

#include "studio/sand/sand_editor.hpp"

namespace alluvium::studio {

/// The material editor: a text in the format of a pack, which a front end lets the user change.
class MaterialForm {
 public:
  /// A reminder, to show under the text.
  static constexpr const char* reminder =
      "Kinds: solid, powder, liquid, gas, fire. Shades, if there are any, are drawn in place of "
      "the colour. "
      "More keys: tags, glow, opacity, heat, life, leaves, viscosity, soaks, faces, electric. "
      "Rules go in a list: "
      R"(reactions = [{ touching = "water", chance = "1/20", becomes = "steam" }]. )"
      "More conditions: toward, when, unless, above, up_to, charged, pressure_above. "
      "More effects: other_becomes, gives_off, blast, swaps, passes, turns, throws, leaps, warms, "
      "gas.";

  /// On the material in hand, or on a new one that is like it. What was typed over the same start
  /// comes back, so closing the form by mistake loses nothing.
  void open(const SandEditor& editor, bool is_new);
  void type(std::string text) { typed_[start_] = std::move(text); }
  /// Back to how the text started.
  void reset();
  /// As `SandEditor::use_pack`. False after a mistake, and then nothing has changed.
  [[nodiscard]] bool apply(SandEditor& editor);

  [[nodiscard]] const std::string& text() const {
    return typed_.contains(start_) ? typed_.at(start_) : start_;
  }
  [[nodiscard]] bool is_changed() const { return text() != start_; }
  [[nodiscard]] const std::string& mistake() const { return mistake_; }
  /// From 1; or 0, if the mistake is on none.
  [[nodiscard]] int mistake_line() const { return mistake_line_; }
  /// Goes up whenever a field is to take the text afresh, and to select that line.
  [[nodiscard]] int version() const { return version_; }

  /// What has been typed, and not applied.
  [[nodiscard]] io::Json remember() const { return typed_; }
  void recall(const io::Json& typed) { typed.get_to(typed_); }

 private:
  void show(std::string mistake, int line);

  std::string start_;
  std::string edited_;  ///< The one name that may exist already.
  std::map<std::string, std::string> typed_;
  std::string mistake_;
  int mistake_line_ = 0;
  int version_ = 0;
};

}  // namespace alluvium::studio
