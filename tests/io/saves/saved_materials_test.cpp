#include <gtest/gtest.h>
#include <zlib.h>

#include "io/disk/save_codecs.hpp"
#include "io/saves/format_1.hpp"
#include "io/saves/sand_save.hpp"
#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

using sand::Materials;
using Table = std::shared_ptr<const Materials>;

/// In sections, whatever its format.
std::string payload_of_sample(const char* name) {
  const std::string file = io::read_file(io::Path(ALLUVIUM_SAMPLE_SAVES) / name, 1 << 20);
  const io::SaveParts parts = io::split_save(file, name);
  std::string payload(parts.payload_bytes, '\0');
  uLongf size = payload.size();
  EXPECT_EQ(uncompress(reinterpret_cast<Bytef*>(payload.data()), &size,
                       reinterpret_cast<const Bytef*>(parts.packed.data()), parts.packed.size()),
            Z_OK);
  return parts.version == 1 ? io::migrate_format_1(payload) : payload;
}

Table stored_table(const std::string& payload) {
  std::string text;
  io::Sections(payload).read("MATS", [&](io::ByteReader& stream) { stream.text(text); });
  return Materials::parse(text, "stored");
}

World opened_with(const Table& built_in, const std::string& payload) {
  return sand::build_world(io::read_sand(io::Sections(payload), built_in), {.threads = 1});
}

/// What a later release might have: every row differs, and one names a material that is new.
Table later_built_ins(const std::string& more = "") {
  std::string pack = "[[material]]\nname='soot'\nlike='ash'\n";
  for (const std::string& name : Materials::built_in()->names()) {
    pack += fmt::format("[[material]]\nname='{}'\nvariation=77\n{}", name,
                        name == "wood" ? "torched='soot'\n" : "");
  }
  return Materials::built_in()->with_pack(pack, "later")->with_pack(more, "more");
}

std::string row_of(const Materials& table, const std::string& name) {
  return table.text_of(table.id(name));
}

/// The materials named in `own` have their stored rows, and all others the built-in ones.
void expect_up_to_date(const std::string& payload, const Table& built_in,
                       const std::vector<std::string>& own) {
  const Table stored = stored_table(payload);
  const World before = opened_with(stored, payload);
  const World after = opened_with(built_in, payload);
  ASSERT_TRUE(after.materials().extends(*stored));
  for (const std::string& name : own)
    EXPECT_EQ(row_of(after.materials(), name), row_of(*stored, name));
  for (const std::string& name : built_in->names()) {
    if (std::ranges::count(own, name) > 0) continue;
    EXPECT_EQ(row_of(after.materials(), name), row_of(*built_in, name));
  }
  for (int y = 0; y < before.height(); ++y) {
    for (int x = 0; x < before.width(); ++x) {
      ASSERT_EQ(after.cell(x, y).material, before.cell(x, y).material);
      ASSERT_EQ(after.cell(x, y).shade, before.cell(x, y).shade);
      ASSERT_EQ(after.heat(x, y), before.heat(x, y));
    }
  }
}

std::string payload_with(const Table& table) {
  World world = sand::build_world(random_scene(5, table), {.threads = 1});
  world.advance(10);
  return io::write_payload(sand::save(world));
}

TEST(SavedMaterials, ThoseThatAnEarlySaveHadNotChangedTakeThePresentRows) {
  for (const Table& built_in : {Materials::built_in(), later_built_ins()}) {
    for (const char* name : {"v1-sand.alv", "v2-sand.alv", "v2-whole-table.alv"})
      expect_up_to_date(payload_of_sample(name), built_in, {});
    expect_up_to_date(payload_of_sample("v2-own-materials.alv"), built_in,
                      {"stone", "mist", "brick"});
  }
}

TEST(SavedMaterials, ThoseThatASaveOfTodayHasNotChangedTakeALaterReleasesRows) {
  expect_up_to_date(payload_with(Materials::built_in()), later_built_ins(), {});
  const Table own = Materials::built_in()->with_pack(
      "material=[{name='oil',top_speed=2},{name='jam',like='mud'}]", "own");
  expect_up_to_date(payload_with(own), later_built_ins(), {"oil", "jam"});
}

TEST(SavedMaterials, AUsersOwnKeepsANameThatALaterReleaseTakes) {
  const Table own = Materials::built_in()->with_pack("material=[{name='soot',like='oil'}]", "own");
  expect_up_to_date(payload_with(own), later_built_ins(), {"soot"});
}

TEST(SavedMaterials, ATableThatIsSavedTodayComesBackAsItIsEvenIfItLooksLikeAnEarlyOne) {
  const Table early = stored_table(payload_of_sample("v1-sand.alv"));
  const std::string payload = payload_with(early);
  World world = opened_with(Materials::built_in(), payload);
  EXPECT_EQ(world.materials().text(), early->text());
  EXPECT_EQ(io::write_payload(sand::save(world)), payload);
}

TEST(SavedMaterials, AFullTableStillOpensWithTheRowsThatFit) {
  std::string pack;
  for (int id = Materials::built_in()->size(); id < sand::max_materials; ++id)
    pack += fmt::format("[[material]]\nname='own {}'\nlike='stone'\n", id);
  const Table full = Materials::built_in()->with_pack(pack, "own");
  const Table later = later_built_ins();
  const World world = opened_with(later, payload_with(full));
  EXPECT_TRUE(world.materials().extends(*full));
  EXPECT_EQ(row_of(world.materials(), "sand"), row_of(*later, "sand"));
  EXPECT_EQ(row_of(world.materials(), "wood"), row_of(*full, "wood"));  // It would name soot.
}

TEST(SavedMaterials, ACellKeepsItsShareOfALifeThatHasChangedAndNeverTakesThatForAColour) {
  const std::string payload = payload_of_sample("v2-own-materials.alv");
  const World before = opened_with(stored_table(payload), payload);
  const World after = opened_with(later_built_ins(R"(material = [
    { name = "steam", life = [3200, 8200] },
    { name = "smoke", kind = "gas", colour = [9, 9, 9], top_speed = 1 },
    { name = "wood", life = [200, 200] }])"),
                                  payload);
  const auto ticks_left = [](const World& world, Place at) {
    return world.cell(at.x, at.y).ticks_left;
  };
  for (const char* name : {"steam", "mist", "wood", "smoke"}) {
    ASSERT_GE(count(before, name), 36);
    EXPECT_EQ(find_all(after, name), find_all(before, name));
  }
  for (const Place at : find_all(before, "steam"))
    EXPECT_NEAR(ticks_left(after, at), 2 * ticks_left(before, at), 50);
  for (const Place at : find_all(before, "mist"))
    EXPECT_EQ(ticks_left(after, at), ticks_left(before, at));
  for (const Place at : find_all(before, "wood")) EXPECT_EQ(ticks_left(after, at), 200);
  for (const Place at : find_all(before, "smoke")) {
    sand::PackedCell cell;
    after.read_cells(at.x, at.y, {&cell, 1});
    EXPECT_EQ(cell.life, 0);
  }
}

}  // namespace
}  // namespace alluvium::test
