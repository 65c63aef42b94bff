#include "studio/sand/material_form.hpp"

#include <sstream>

#include "core/document.hpp"
#include "core/text.hpp"
#include "sand/materials/material_text.hpp"

namespace alluvium::studio {

void MaterialForm::open(const SandEditor& editor, bool is_new) {
  const sand::Materials& materials = editor.materials();
  sand::Material draft = materials[editor.material()];
  edited_ = is_new ? "" : draft.name;
  if (is_new) {
    draft.about = fmt::format("Like {}.", draft.name);
    draft.name = "my material";
    for (int number = 2; materials.find(draft.name); ++number)
      draft.name = fmt::format("my material {}", number);
  }
  start_ = sand::write_material(draft, materials.names());
  show("", 0);
}

void MaterialForm::reset() {
  typed_.erase(start_);
  show("", 0);
}

void MaterialForm::show(std::string mistake, int line) {
  mistake_ = std::move(mistake);
  mistake_line_ = line;
  ++version_;
}

bool MaterialForm::apply(SandEditor& editor) {
  try {
    const Value root = Value::parse_toml(text(), "material");
    for (const Value& table : root.sections("material")) {
      const Value& name = table.require("name");
      if (lower_case(name.text()) == edited_ || !editor.materials().find(name.text())) continue;
      name.fail(ErrorCode::bad_value,
                fmt::format("there is already a material '{}'; choose another name, or take that "
                            "one in hand and edit it",
                            name.text()));
    }
    editor.use_pack({"material", text()});
    reset();
    return true;
  } catch (const Error& error) {
    // It reads "material:line:column: cause", but the user sees no file.
    const std::string message = error.what();
    if (int line = 0; std::istringstream(message.substr(message.find(':') + 1)) >> line) {
      show(fmt::format("Line {}{}", line, message.substr(message.find(": "))), line);
    } else {
      show(message, 0);
    }
    return false;
  }
}

}  // namespace alluvium::studio
