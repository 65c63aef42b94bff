#pragma once

#include "io/saves/sections.hpp"
#include "sand/world/tile_planes.hpp"

// A save carries its whole table of materials, but the built-in ones go on being improved. So those
// that a save had not changed take their present rows, and any that it lacks are added at its end.
// All its materials keep their ids, which its cells, its emitters and a journal of edits refer to.

namespace alluvium::io {

/// The table, and which of its rows are the built-in ones.
void write_materials(ByteWriter& payload, const sand::Materials& table);

class SavedMaterials {
 public:
  SavedMaterials(const Sections& sections, const std::shared_ptr<const sand::Materials>& built_in);

  /// Just as it was saved, if that was with the same built-in materials.
  [[nodiscard]] const std::shared_ptr<const sand::Materials>& table() const { return table_; }
  /// Checks the materials of a tile as it was saved, and makes its bytes mean the same under
  /// `table()`.
  void carry_over(sand::TilePlanes& tile) const;

 private:
  std::shared_ptr<const sand::Materials> stored_;
  std::shared_ptr<const sand::Materials> table_;
};

}  // namespace alluvium::io
