#pragma once

#include <span>
#include <string>

#include "core/document.hpp"
#include "sand/materials/materials.hpp"

// A material as TOML, both ways. `names` are those of the whole table, by id.

namespace alluvium::sand {

/// The words that a rule may use.
struct Vocabulary {
  std::span<const std::string> names;
  std::span<const std::string> tags;
};

/// Before a tag in a rule, this says that no material need have it yet.
inline constexpr char tag_sign = '#';

[[nodiscard]] MaterialId read_id(const Value& value, const Vocabulary& words);
[[nodiscard]] Outcome read_outcome(const Value& value, const Vocabulary& words);
[[nodiscard]] Selection read_selection(const Value& value, const Vocabulary& words);
/// Of that material, all of whose other keys have been read.
[[nodiscard]] Reaction read_reaction(const Value& table, const Material& subject,
                                     const Vocabulary& words);

/// With 'kind', the table says all there is to the material. Without, it changes one of `known`:
/// the one that it is 'like', or else the one of its name.
[[nodiscard]] Material read_material(const Value& table, int id, const Vocabulary& words,
                                     std::span<const Material> known);

/// A [[material]] section that reads back as exactly this material.
[[nodiscard]] std::string write_material(const Material& material,
                                         std::span<const std::string> names);

/// "1/20" where that is exact, and otherwise the shortest decimal that is.
[[nodiscard]] std::string chance_text(double chance);

}  // namespace alluvium::sand
