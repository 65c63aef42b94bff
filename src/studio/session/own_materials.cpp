#include "studio/session/own_materials.hpp"

#include "core/error.hpp"

namespace alluvium::studio {

void OwnMaterials::note(const sand::Materials& before, const sand::Materials& after) {
  for (int id = 0; id < after.size(); ++id) {
    const auto known =
        std::ranges::find(sections_, after[id].name, &decltype(sections_)::value_type::first);
    if (known != sections_.end()) {
      known->second = after.text_of(id);
    } else if (id >= before.size()) {
      sections_.emplace_back(after[id].name, after.text_of(id));
    }
  }
}

sand::Scene OwnMaterials::added_to(sand::Scene scene) const {
  std::shared_ptr<const sand::Materials>& table = scene.def.materials;
  const auto add = [&](const std::string& text) {
    try {
      if (!text.empty()) table = table->with_pack(text, "your materials");
      return true;
    } catch (const Error&) {
      return false;
    }
  };
  // All at once if that can be done, since they may name each other.
  std::string all;
  for (const auto& [name, text] : sections_) all += table->find(name) ? "" : text;
  if (add(all)) return scene;
  for (const auto& [name, text] : sections_) {
    if (!table->find(name)) add(text);
  }
  return scene;
}

}  // namespace alluvium::studio
