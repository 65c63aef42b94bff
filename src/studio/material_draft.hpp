#pragma once

#include <optional>
#include <string>

#include "studio/sand_editor.hpp"

// The material editor: a text in the format of a pack, which a front end lets the user change.

namespace alluvium::studio {

/// A reminder, to show under the text.
inline constexpr const char* material_keys =
    "Kinds: solid, powder, liquid, gas, fire. If there are shades, they are drawn in place of the "
    "colour. More keys: glow, heat, conduction, life, leaves, period. A reaction reads { touching "
    "= \"water\", above = 60, chance = \"1/20\", becomes = \"steam\", other_becomes = \"empty\" "
    "}; gives_off and blast are effects too.";

struct DraftMistake {
  int line = 0;  ///< From 1; or 0, if it is on none.
  std::string message;
};

/// What the text starts as: the material in hand, or a new one that is like it.
[[nodiscard]] std::string material_draft(const SandEditor& editor, bool is_new);

/// As `SandEditor::use_pack`. After a mistake, nothing has changed.
[[nodiscard]] std::optional<DraftMistake> apply_draft(SandEditor& editor, const std::string& text);

}  // namespace alluvium::studio
