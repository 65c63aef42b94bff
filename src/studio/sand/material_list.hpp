#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sand/materials/materials.hpp"

namespace alluvium::studio {

struct MaterialGroup {
  std::string title;
  std::vector<sand::MaterialId> members;
};

/// By kind, without `empty`. Each word of the search must be in a material's name, kind or note.
[[nodiscard]] std::vector<MaterialGroup> list_materials(const sand::Materials& materials,
                                                        std::string_view search = {});

/// The same, with those that have a shelf taken out of their kinds, and the common ones first. The
/// hidden ones are there only for a search.
[[nodiscard]] std::vector<MaterialGroup> palette_groups(const sand::Materials& materials,
                                                        std::string_view search = {});

/// The match whose name starts with the search or else holds it, or else the first.
[[nodiscard]] std::optional<sand::MaterialId> best_match(const sand::Materials& materials,
                                                         std::string_view search);

/// The one that stands so many places further down the list, which wraps round.
[[nodiscard]] sand::MaterialId next_material(const sand::Materials& materials,
                                             sand::MaterialId from, int places);

/// In at most four characters: "950", "9.5k", "95k", "9.5M".
[[nodiscard]] std::string short_count(std::int64_t count);

}  // namespace alluvium::studio
