#include <gtest/gtest.h>

#include <alluvium/fluid.hpp>
#include <alluvium/sand.hpp>

#include "support/errors.hpp"
#include "support/scratch.hpp"

namespace alluvium::test {
namespace {

TEST(LibraryScene, EveryBuiltInOneMakesAWorldWithSomethingInIt) {
  ASSERT_FALSE(Scene::built_in_names().empty());
  for (const std::string& name : Scene::built_in_names()) {
    const Scene scene = Scene::built_in(name);
    EXPECT_FALSE(scene.about().empty()) << name;
    if (scene.kind() == Scene::Kind::sand) {
      SandWorld world(scene);
      world.step(4);
      EXPECT_LT(world.counts()[0], world.width() * world.height()) << name;
    } else {
      FluidWorld world(scene);
      if (world.particle_count() == 0) world.step(0.05);
      EXPECT_GT(world.particle_count(), 0U) << name;
    }
  }
}

TEST(LibraryScene, SaysHowFastItIsToBePlayed) {
  EXPECT_EQ(SandWorld::ticks_per_second, 60);
  EXPECT_EQ(Scene::parse("kind = 'sand'").speed(), 1);
  EXPECT_EQ(Scene::parse("kind = 'sand'\nspeed = 4").speed(), 4);
  EXPECT_EQ(Scene::built_in("dam-break").speed(), 1);
}

TEST(LibraryScene, AFileMayHaveAnyName) {
  Scratch scratch;
  const auto file = std::filesystem::path(scratch.path()) / u8"дюна 砂.toml";
  EXPECT_TRUE(
      fails_with([&] { return Scene::read(file); }, ErrorCode::unreadable_file, {"дюна 砂.toml"}));
  std::ofstream(file) << "kind = 'sand'\nsize = [7, 9]\n";
  EXPECT_EQ(SandWorld(Scene::read(file)).bounds(), (Rect{0, 0, 7, 9}));
}

TEST(LibraryScene, AMistakeIsNamedWithItsPlace) {
  using enum ErrorCode;
  EXPECT_TRUE(fails_with([] { return Scene::parse("kind = 'sand'\nsiez = 1", "level 1"); },
                         unknown_key, {"level 1:2", "'size'"}));
  EXPECT_TRUE(fails_with([] { return Scene::built_in("vulcano"); }, unknown_name, {"'volcano'"}));
  EXPECT_TRUE(fails_with([] { return FluidWorld(Scene::built_in("volcano")); }, bad_value,
                         {"volcano", "SandWorld"}));
  EXPECT_TRUE(fails_with([] { return Scene::parse("kind = 'sand'\n[[paint]]\nimage = 'a.png'"); },
                         unreadable_file, {"scene:3", "a.png", "codecs"}));
}

}  // namespace
}  // namespace alluvium::test
