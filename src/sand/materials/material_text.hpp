#pragma once

#include <span>
#include <string>

#include "core/document.hpp"
#include "sand/materials/materials.hpp"

// A material as TOML, both ways. `names` are those of the whole table, by id.

namespace alluvium::sand {

/// With 'kind', the table says all there is to the material. Without, it changes one of `known`:
/// the one that it is 'like', or else the one of its name.
[[nodiscard]] Material read_material(const Value& table, int id, std::span<const std::string> names,
                                     std::span<const Material> known);

/// A [[material]] section that reads back as exactly this material.
[[nodiscard]] std::string write_material(const Material& material,
                                         std::span<const std::string> names);

/// "1/20" where that is exact, and otherwise the shortest decimal that is.
[[nodiscard]] std::string chance_text(double chance);

}  // namespace alluvium::sand
