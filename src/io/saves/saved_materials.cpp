#include "io/saves/saved_materials.hpp"

#include "io/saves/early_rows.hpp"
#include "io/scenes/scene_file.hpp"

namespace alluvium::io {
namespace {

using sand::MaterialId;
using SharedTable = std::shared_ptr<const sand::Materials>;

constexpr const char* table_in_messages = "its materials";

/// What the section `stck` holds.
struct Stock {
  std::uint64_t built_in_hash = 0;
  std::vector<MaterialId> unchanged;
};

void transfer_stock(auto& stream, auto& stock) {
  stream.numbers(stock.built_in_hash);
  stream.list(stock.unchanged, sand::max_materials, [](auto& part, auto& id) { part.numbers(id); });
}

bool has_row(const sand::Materials& table, const sand::Materials& other, int id) {
  const auto own = table.find(other[id].name);
  return own && table.text_of(*own) == other.text_of(id);
}

std::vector<MaterialId> unchanged_early_rows(const std::string& text) {
  const Value root = Value::parse_toml(text, table_in_messages);
  const auto rows = root.sections("material");
  std::vector<MaterialId> ids;
  for (std::size_t id = 0; id < rows.size(); ++id) {
    if (is_early_built_in_row(rows[id])) ids.push_back(static_cast<MaterialId>(id));
  }
  return ids;
}

/// The sections to lay over the stored table: those of new materials, in the built-in order, and
/// those that have changed.
std::vector<std::string> newer_rows(const sand::Materials& stored,
                                    const std::vector<MaterialId>& unchanged,
                                    const sand::Materials& built_in) {
  std::vector<std::string> rows;
  for (int id = 0; id < built_in.size(); ++id) {
    const auto own = stored.find(built_in[id].name);
    if (!own || (std::ranges::count(unchanged, *own) > 0 && !has_row(stored, built_in, id)))
      rows.push_back(built_in.text_of(id));
  }
  return rows;
}

/// The user's materials may have taken the room for more, or for another density of liquid. The
/// world must open all the same, so a row that does not fit is left out.
SharedTable with_rows_that_fit(SharedTable table, std::vector<std::string> rows) {
  const auto fits = [&](const std::string& text) {
    try {
      table = table->with_pack(text, table_in_messages);
      return true;
    } catch (const Error&) {
      return false;
    }
  };
  // All at once if that can be done, since they may name each other.
  if (rows.empty() || fits(join(rows, ""))) return table;
  while (std::erase_if(rows, fits) > 0) {
  }
  return table;
}

/// What the byte of a cell's life holds at the longest.
int most_life(const sand::Material& material) {
  return material.longest_life / divide_up(material.longest_life, 255);
}

}  // namespace

void write_materials(ByteWriter& payload, const sand::Materials& table) {
  const sand::Materials& built_in = *sand::Materials::built_in();
  Stock stock{built_in.hash()};
  for (int id = 0; id < table.size(); ++id) {
    if (&table == &built_in || has_row(built_in, table, id))
      stock.unchanged.push_back(static_cast<MaterialId>(id));
  }
  write_section(payload, "MATS", [&](ByteWriter& stream) { stream.text(table.text()); });
  write_section(payload, "stck", [&](ByteWriter& stream) { transfer_stock(stream, stock); });
}

SavedMaterials::SavedMaterials(const Sections& sections, const SharedTable& built_in)
    : stored_(built_in), table_(built_in) {
  std::string text;
  sections.read("MATS", [&](ByteReader& stream) { stream.text(text); });
  require(text.size() <= max_scene_bytes, "its materials are longer than the limit");
  if (text == built_in->text()) return;
  table_ = stored_ = sand::Materials::parse(text, table_in_messages);

  Stock stock;
  if (auto stream = sections.find("stck")) {
    transfer_stock(*stream, stock);
    if (stock.built_in_hash == built_in->hash()) return;
  } else {
    stock.unchanged = unchanged_early_rows(text);
  }
  table_ = with_rows_that_fit(stored_, newer_rows(*stored_, stock.unchanged, *built_in));
}

void SavedMaterials::carry_over(sand::TilePlanes& tile) const {
  const sand::PlaneRow<sand::Plane> cells = tile.row(sand::Cells::group);
  require(std::ranges::max(cells.planes[0]) < stored_->size(), "there is no material with that id");
  if (table_ == stored_) return;
  for (int i = 0; i < sand::tile_cells; ++i) {
    sand::PackedCell cell = sand::cell_in(cells, i);
    const sand::Material& was = (*stored_)[cell.material];
    const sand::Material& is = (*table_)[cell.material];
    if (was.mortal() && is.mortal()) {
      // It keeps its share of the longest life, which is also what a fading cell looks by.
      const int life = divide_up(cell.life * most_life(is), most_life(was));
      cell.life = static_cast<std::uint8_t>(std::min(life, 255));
    } else if (is.mortal() || was.mortal() || was.takes_tint() != is.takes_tint()) {
      // The byte was a life, a tint or a source's memory, and is now another of those.
      cell.life = is.mortal() ? 255 : 0;
    }
    sand::set_cell(cells, i, cell);
  }
}

}  // namespace alluvium::io
