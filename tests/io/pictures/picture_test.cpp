#include <gtest/gtest.h>
#include <zlib.h>

#include <numeric>

#include "core/oklab.hpp"
#include "core/text.hpp"
#include "io/disk/input.hpp"
#include "io/exports/sand_output.hpp"
#include "io/pictures/picture_file.hpp"
#include "io/scenes/sand_scene_file.hpp"
#include "io/scenes/scene_file.hpp"
#include "support/data.hpp"
#include "support/errors.hpp"
#include "support/scratch.hpp"
#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

sand::Scene load_picture(const std::string& input) {
  return std::get<sand::Scene>(io::load_input(input));
}

std::string big_endian(std::uint32_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
          static_cast<char>(value >> 8), static_cast<char>(value)};
}

/// An RGBA PNG with a gamma that must not be applied, put together without libpng.
std::string make_png(int width, int height, const std::vector<Colour>& pixels) {
  const auto chunk = [](const std::string& body) {
    return big_endian(body.size() - 4) + body +
           big_endian(crc32(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
  };
  std::vector<Bytef> rows;
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    if (i % width == 0) rows.push_back(0);
    rows.insert(rows.end(), {pixels[i].r, pixels[i].g, pixels[i].b, pixels[i].a});
  }
  uLongf size = compressBound(rows.size());
  std::string packed(size, '\0');
  compress(reinterpret_cast<Bytef*>(packed.data()), &size, rows.data(), rows.size());
  return "\x89PNG\r\n\x1a\n" +
         chunk("IHDR" + big_endian(width) + big_endian(height) + std::string{8, 6, 0, 0, 0}) +
         chunk("gAMA" + big_endian(100000)) + chunk("IDAT" + packed.substr(0, size)) +
         chunk("IEND");
}

std::string four_pixels() {
  return make_png(2, 2, {{210, 185, 110}, {30, 100, 230}, {210, 185, 110, 0}, {22, 20, 16}});
}

TEST(Picture, GivesExactNearestAndEmpty) {
  Scratch scratch;
  const World world = sand::build_world(load_picture(scratch.write("château.PNG", four_pixels())));
  EXPECT_EQ(whole(world), (Rect{0, 0, 2, 2}));
  EXPECT_EQ(world.cell(0, 0).material, id("sand"));
  EXPECT_EQ(world.cell(1, 0).material, id("water"));
  EXPECT_EQ(world.cell(0, 1).material, sand::empty_id);
  EXPECT_EQ(world.cell(1, 1).material, id("oil"));
}

TEST(Picture, InASceneIsFoundBesideItAndStretchedOrFitted) {
  Scratch scratch;
  scratch.write("art/four.png", four_pixels());
  const auto with = [&](const char* paint) {
    return sand::build_world(load_picture(
        scratch.write("a.toml", fmt::format("kind='sand'\nsize=[40,20]\n[[paint]]\n{}", paint))));
  };
  EXPECT_EQ(count(with("image='art/four.png'\nrect=[4,4,10,6]"), "oil", {9, 7, 5, 3}), 15);
  EXPECT_EQ(count(with("image='art\\four.png'"), "sand", {10, 0, 10, 10}), 100);
  EXPECT_TRUE(fails_with([&] { return with("image='gone.png'"); }, ErrorCode::unreadable_file,
                         {"a.toml:4:", "gone.png"}));
}

TEST(Picture, ABadOneIsRefusedByName) {
  const auto decode = [](const std::string& bytes) {
    return [bytes] { return io::decode_picture(bytes, "bad.png"); };
  };
  const std::string good = four_pixels();
  for (std::size_t size = 0; size < good.size() - 16; ++size)
    EXPECT_TRUE(fails_with(decode(good.substr(0, size)), ErrorCode::bad_picture, {"bad.png"}))
        << size;
  EXPECT_TRUE(fails_with(decode(make_png(20000, 20000, {})), ErrorCode::too_large, {"16384"}));
  EXPECT_TRUE(
      fails_with(decode(make_png(16000, 16000, {})), ErrorCode::bad_picture, {"too short"}));
}

TEST(Picture, OneOfAKindThatIsNotReadIsNamedAsSuchAndNotTakenForAScene) {
  using namespace std::string_literals;
  Scratch scratch;
  const std::vector<std::array<std::string, 3>> cases{
      {"a.bmp", "BM\x46\0\0\0\0\0\0\0\x36\0\0\0"s, "BMP"},
      {"misnamed.png", "II*\0\x08\0\0\0"s, "TIFF"},
      {"large", "MM\0*"s + std::string(io::max_scene_bytes, 'x'), "TIFF"},
      {"b",
       "\0\0\0\x1C"
       "ftypavif\0\0\0\0"s,
       "AVIF"},
      {"c.TGA", "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x18\0abc"s, "TGA"},
      {"d.svg", "<?xml version='1.0'?><svg/>", "SVG"},
      {"e", "<svg xmlns=''/>", "SVG"},
      {"f.pdf", "%PDF-1.7\n%\xE2\xE3", "PDF"},
      {"g.png", "", "the file is empty"},
      {"h.jpg", "<html>Not found</html>", "not a PNG, JPEG"}};
  for (const auto& [name, bytes, cause] : cases) {
    // NOLINTNEXTLINE(modernize-type-traits): it misreads a captured binding.
    EXPECT_TRUE(fails_with([&] { return io::open_input(scratch.write(name, bytes)); },
                           ErrorCode::bad_picture, {name, cause}));
    // The page's way in.
    // NOLINTNEXTLINE(modernize-type-traits): it misreads a captured binding.
    EXPECT_TRUE(fails_with([&] { return io::parse_scene_or_pack(bytes, name); },
                           ErrorCode::bad_picture, {name, cause}));
  }
}

TEST(Picture, EveryKindInThePngSuiteLoadsAndInterlacingChangesNothing) {
  if (public_files("png").empty()) GTEST_SKIP() << "ALLUVIUM_TEST_DATA is not set";
  const auto decode = [](const io::Path& path) {
    return io::decode_picture(io::read_file(path, 1 << 20), path.string());
  };
  int compared = 0;
  for (const auto& entry : std::filesystem::directory_iterator(public_files("png"))) {
    EXPECT_GT(load_picture(entry.path().string()).def.width, 0);
    const std::string name = entry.path().filename().string();
    if (!name.starts_with("basi")) continue;
    EXPECT_EQ(decode(entry.path()).pixels,
              decode(entry.path().parent_path() / replace_all(name, "basi", "basn")).pixels)
        << name;
    ++compared;
  }
  EXPECT_GT(compared, 10);
}

TEST(Picture, AllEightOrientationsOfAPhotographComeOutTheSameWayUp) {
  if (public_files("jpeg").empty()) GTEST_SKIP() << "ALLUVIUM_TEST_DATA is not set";
  const auto grains = [](int orientation) {
    const World world = sand::build_world(load_picture(
        (public_files("jpeg") / fmt::format("Portrait_{}.jpg", orientation)).string()));
    EXPECT_EQ(whole(world), (Rect{0, 0, 682, 1024}));
    return io::photograph(world).pixels;
  };
  const std::vector<Colour> upright = grains(1);
  EXPECT_LT(std::ranges::count(upright, Colour()), upright.size() / 100)
      << "its pale sky is no paper";
  for (int orientation = 2; orientation <= 8; ++orientation) {
    const std::vector<Colour> other = grains(orientation);
    // Each has its own number written on it.
    EXPECT_GT(std::inner_product(upright.begin(), upright.end(), other.begin(), 0.0, std::plus(),
                                 std::equal_to()) /
                  upright.size(),
              0.9)
        << orientation;
  }
}

TEST(Picture, InASceneIsFoundInAnyLetterCaseUnlessThatIsAmbiguous) {
  Scratch scratch;
  scratch.write("Été/Four.PNG", four_pixels());
  const std::string scene =
      scratch.write("a.toml", "kind='sand'\nsize=[2,2]\n[[paint]]\nimage='Été/four.png'");
  EXPECT_EQ(count(sand::build_world(load_picture(scene)), "water"), 1);
  scratch.write("Été/FOUR.png", four_pixels());
  if (scratch.read("Été/four.png").empty()) {
    EXPECT_TRUE(fails_with([&] { return load_picture(scene); }, ErrorCode::unreadable_file,
                           {"a.toml:4", "FOUR.png or Four.PNG"}));
  }
}

Picture plain(Colour colour) {
  Picture picture(64, 64);
  std::ranges::fill(picture.pixels, colour);
  return picture;
}

World imported(const Picture& picture, const sand::PictureStyle& style, int height = 64) {
  return sand::build_world(io::picture_scene(picture, {.width = 64, .height = height}, style),
                           {.threads = 1});
}

TEST(Picture, OklabHasThePublishedValues) {
  const auto expect = [](Colour colour, double lightness, double a, double b) {
    const Oklab lab = Oklab::of(colour);
    EXPECT_NEAR(lab.lightness / 4096.0, lightness, 0.002);
    EXPECT_NEAR(lab.a / 4096.0, a, 0.002);
    EXPECT_NEAR(lab.b / 4096.0, b, 0.002);
  };
  expect({255, 255, 255}, 1, 0, 0);
  expect({255, 0, 0}, 0.628, 0.225, 0.126);
  expect({0, 0, 255}, 0.452, -0.032, -0.312);
}

TEST(Picture, UsesOnlyTheChosenMaterialsAndDitheringMixesThemToTheMean) {
  const sand::Materials& materials = *sand::Materials::built_in();
  const Picture picture =
      plain(along(std::array{materials[id("sand")].colour, materials[id("water")].colour}, 0.25));
  sand::PictureStyle style{.materials = {id("sand"), id("water")}};
  EXPECT_EQ(count(imported(picture, style), "sand"), 4096);
  style.dither = true;
  EXPECT_NEAR(count(imported(picture, style), "sand"), 3072, 60);
  EXPECT_NEAR(count(imported(picture, style), "water"), 1024, 60);
}

TEST(Picture, KeptColoursFallWithTheirGrainsWhichThenSleep) {
  Picture picture = plain({204, 34, 0});
  for (int y = 0; y < 32; ++y) std::ranges::fill(picture.row(y), Colour{0, 153, 255});
  World world = imported(picture, {.keep_colours = id("sand")}, 150);
  ASSERT_TRUE(settle(world));
  EXPECT_EQ(world.counts()[id("sand")], 4096);
  const Picture after = io::photograph(world);
  EXPECT_EQ(std::ranges::count(after.pixels, Colour{204, 34, 0}), 2048);
  EXPECT_EQ(std::ranges::count(after.pixels, Colour{0, 153, 255}), 2048);
  EXPECT_EQ(after.at(30, 149), (Colour{204, 34, 0}));
  EXPECT_TRUE(fails_with([&] { return imported(picture, {.keep_colours = id("smoke")}); },
                         ErrorCode::bad_value, {"for ever"}));
}

TEST(Picture, KeptColoursChangeNothingInHowAWorldRuns) {
  for (const char* name : {"sand", "water", "wood", "gunpowder"}) {
    World tinted = make_world({.width = 90, .height = 70});
    World usual = make_world({.width = 90, .height = 70});
    tinted.paint({20, 5, 50, 30}, {.material = id(name), .tint = sand::Tint::nearest({1, 200, 3})});
    usual.paint({20, 5, 50, 30}, {.material = id(name)});
    for (World* world : {&tinted, &usual}) {
      paint(*world, "fire", Rect{30, 35, 9, 3});
      world->advance(200);
    }
    EXPECT_EQ(tinted.counts(), usual.counts()) << name;
    EXPECT_EQ(tinted.awake_chunks(), usual.awake_chunks()) << name;
  }
}

}  // namespace
}  // namespace alluvium::test
