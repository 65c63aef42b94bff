#include <gmock/gmock.h>

#include "core/text.hpp"
#include "support/errors.hpp"
#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

std::shared_ptr<const sand::Materials> with_pack(std::string_view text) {
  return sand::Materials::built_in()->with_pack(text, "pack.toml");
}

TEST(Packs, AddMaterialsAndChangeOnlyTheKeysThatTheyGive) {
  const auto materials = with_pack(R"(
    [[material]]
    name = "Slime"
    like = "water"
    colour = [1, 200, 3]
    reactions = [{ touching = "powders", other_becomes = "jelly" }]
    [[material]]
    name = "jelly"
    kind = "solid"
    colour = [9, 9, 200]
    [[material]]
    name = "water"
    spread = 2)");
  EXPECT_TRUE(materials->extends(*sand::Materials::built_in()));
  EXPECT_EQ((*materials)[id("water")].spread, 2);
  EXPECT_EQ((*materials)[id("water")].reactions.size(), 2);

  World world = make_world({.width = 20, .height = 40, .materials = materials});
  paint(world, "sand", Rect{0, 35, 20, 5});
  paint(world, "slime", Rect{0, 0, 20, 5});
  ASSERT_TRUE(settle(world));
  EXPECT_EQ(count(world, "jelly"), 20);
  EXPECT_EQ(count(world, "slime"), 100);
}

TEST(Packs, AMistakeIsReportedByFileAndLine) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"name='goo'", "pack.toml:1:1: 'goo' is a new material, so it needs 'kind' or 'like'"},
           {"name='goo'\nlike='watr'", "pack.toml:3:6: unknown material 'watr'"},
           {"name='goo'\nlike='goo'", "pack.toml:3:6: 'goo' must come before"},
           {"name='steam'\nconduction='high'", "pack.toml:3:12: only a solid"},
           {"name='sand'\nreactions=[{touching='flamable', swaps=true}]",
            "did you mean 'flammable'"},
           {"name='sand'\nreactions=[{touching='empty', toward='ahead', swaps=true}]",
            "'ahead' needs the material to have 'faces'"},
           {"name='sand'\nreactions=[{when={over='water'}, becomes='ash'}]", "pack.toml:3:"},
           {"name='sand'\nreactions=[{swaps=true}]", "'swaps' needs 'touching'"},
           {"name='sand'\nreactions=[{latent=5, becomes='ash'}]", "'latent' needs either"},
           {"name='sand'\nreactions=[{charged=true, warms=1}]",
            "needs the material to have 'electric'"},
           {"name='stone'\nelectric='diode'", "pack.toml:3:10: this part needs 'faces'"},
           {"name='heater'\nelectric='none'", "must stay 'electric'"},
           {"name='sand'\ncopies=1", "only a solid that lives for ever"},
           {"name='wall'\nheat=90", "both inert"},
           {"name='gases'\nlike='sand'", "pack.toml:2:6: 'gases' stands for a whole kind"},
           {"name='ice'\n[[material]]\nname='ICE'", "pack.toml:4:6: there is already"}}) {
    const std::string pack = "[[material]]\n" + text;
    EXPECT_THAT([&] { (void)with_pack(pack); },
                testing::ThrowsMessage<Error>(testing::HasSubstr(message)));
  }
}

TEST(Packs, ATablesTextReadsBackAsTheSameWorlds) {
  const auto written = with_pack(
      "[[material]]\nname = \"a \\\"é\\\\\\n\"\nlike = 'fire'\nleaves = {ash = 0.3333}\nglow = "
      "0.1");
  const auto read = sand::Materials::parse(written->text(), "saved");
  EXPECT_EQ(read->with({})->text(), written->text());
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    World world =
        sand::build_world(sand::with_materials(random_scene(seed), written), {.threads = 1});
    World copy = sand::build_world(sand::with_materials(random_scene(seed), read), {.threads = 1});
    world.advance(100);
    copy.advance(100);
    ASSERT_EQ(copy.hash(), world.hash()) << seed;
  }
}

TEST(Packs, AWorldKeepsItsCellsWhenItsMaterialsChange) {
  World world = make_world({.width = 30, .height = 30});
  paint(world, "stone", Rect{0, 0, 10, 10});
  paint(world, "wood", Rect{20, 20, 10, 10});
  sand::WorldDef def = world.def();
  def.materials = with_pack(
      "[[material]]\nname='stone'\nlike='sand'\n[[material]]\nname='wood'\nlife=[400,400]");
  world.reshape(def);
  world.advance(300);
  EXPECT_EQ(count(world, "stone", {0, 15, 30, 15}), 100);
  EXPECT_EQ(count(world, "wood"), 100);
  world.advance(120);
  EXPECT_EQ(count(world, "wood"), 0);
}

TEST(Conduction, MetalCarriesHeatAndWallStopsIt) {
  const auto heat_at_end = [](std::string_view name, int length) {
    World world = make_world({.width = 100, .height = 21});
    paint(world, "concrete", Rect{0, 0, 5, 21});
    paint(world, "wall", Rect{5, 0, 1, 21});
    paint(world, name, Rect{5, 9, length, 3});
    paint(world, "concrete", Rect{5 + length, 10, 1, 1});
    for (int tick = 0; tick < 600; ++tick, world.advance()) world.add_heat({0, 0, 5, 21}, 255);
    const double heat = world.heat(5 + length, 10);
    EXPECT_TRUE(settle(world));
    return heat;
  };
  EXPECT_GT(heat_at_end("metal", 60), 40);
  EXPECT_LT(heat_at_end("stone", 60), 21);
  EXPECT_GT(heat_at_end("stone", 1), 60);
  EXPECT_EQ(heat_at_end("wall", 1), sand::ambient_heat);
}

TEST(MoreMaterials, ASourceCopiesWhatFirstTouchedItAndADrainSwallowsIt) {
  World world = make_world({.width = 60, .height = 60});
  paint(world, "source", Rect{20, 20, 20, 3});
  paint(world, "drain", Rect{0, 59, 60, 1});
  ASSERT_TRUE(settle(world, 10));
  world.place(30, 19, id("oil"));
  world.advance(20);
  paint(world, "sand", Rect{0, 0, 60, 2});
  World resumed = sand::build_world(sand::save(world), {.threads = 1});
  resumed.advance(400);
  EXPECT_GT(count(resumed, "oil", {34, 23, 6, 30}), 0);
  EXPECT_LE(count(resumed, "sand"), 120);
  paint(resumed, "empty", Rect{0, 0, 60, 24});
  ASSERT_TRUE(settle(resumed));
  EXPECT_EQ(count(resumed, "empty"), 60 * 59);
}

TEST(MoreMaterials, EachRecipeGivesWhatItsNoteSays) {
  EXPECT_GE(sand::Materials::built_in()->size(), 81);
  for (const auto& [under, over, made] :
       std::vector<std::array<const char*, 3>>{{"salt", "water", "brine"},
                                               {"lava", "brine", "salt"},
                                               {"soil", "water", "mud"},
                                               {"mud", "seed", "flower"},
                                               {"water", "snow", "water"},
                                               {"metal", "brine", "rust"},
                                               {"wall", "molten metal", "metal"},
                                               {"wall", "molten glass", "glass"},
                                               {"cinder", "rust", "molten metal"},
                                               {"coal", "lava", "cinder"},
                                               {"lava", "wax", "molten wax"},
                                               {"wall", "molten wax", "wax"},
                                               {"lava", "methane", "fire"},
                                               {"fuse", "lava", "spark"},
                                               {"thermite", "lava", "flare"},
                                               {"metal", "flare", "molten metal"},
                                               {"water", "liquid nitrogen", "ice"},
                                               {"cement", "water", "concrete"},
                                               {"dynamite", "lava", "fire"},
                                               {"metal", "acid", "hydrogen"},
                                               {"lava", "hydrogen", "fire"},
                                               {"wall", "dry ice", "carbon dioxide"},
                                               {"fireworks", "fire", "red star"},
                                               {"burning wood", "water", "charcoal"}}) {
    World world = make_world({.width = 40, .height = 60});
    paint(world, under, Rect{0, 50, 40, 10});
    paint(world, over, Rect{0, 48, 40, 2});
    const int before = count(world, made);
    while (world.counts()[id(made)] <= before && world.ticks() < 4000) world.advance();
    EXPECT_GT(count(world, made), before) << over << " on " << under;
  }
}

}  // namespace
}  // namespace alluvium::test
