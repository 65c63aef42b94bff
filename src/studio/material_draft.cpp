#include "studio/material_draft.hpp"

#include <sstream>

#include "core/error.hpp"
#include "core/text.hpp"
#include "sand/materials/material_text.hpp"

namespace alluvium::studio {

std::string material_draft(const SandEditor& editor, bool is_new) {
  const sand::Materials& materials = editor.materials();
  if (!is_new) return materials.text_of(editor.material());
  sand::Material draft = materials[editor.material()];
  draft.about = fmt::format("Like {}.", draft.name);
  draft.name = "my material";
  for (int number = 2; materials.find(draft.name); ++number)
    draft.name = fmt::format("my material {}", number);
  return sand::write_material(draft, materials.names());
}

std::optional<DraftMistake> apply_draft(SandEditor& editor, const std::string& text) {
  try {
    editor.use_pack({"material", text});
    return std::nullopt;
  } catch (const Error& error) {
    // It reads "material:line:column: cause", but the user sees no file.
    const std::string message = error.what();
    int line = 0;
    if (!(std::istringstream(message.substr(message.find(':') + 1)) >> line))
      return DraftMistake{0, message};
    return DraftMistake{line, fmt::format("Line {}{}", line, message.substr(message.find(": ")))};
  }
}

}  // namespace alluvium::studio
