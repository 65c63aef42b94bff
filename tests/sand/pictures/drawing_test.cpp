#include <gtest/gtest.h>

#include <map>
#include <numbers>

#include "core/resample.hpp"
#include "core/text.hpp"
#include "sand/materials/palette.hpp"
#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

constexpr Colour white{255, 255, 255};
constexpr Colour black{0, 0, 0};
constexpr Colour nothing{0, 0, 0, 0};

/// It is drawn at four times its size and then averaged, which smooths its edges.
class Sheet {
 public:
  explicit Sheet(Colour ground) : large_(4 * side, 4 * side) {
    std::ranges::fill(large_.pixels, ground);
  }

  Sheet& ring(Colour colour, double x, double y, double inner, double outer) {
    for (int row = 0; row < large_.height; ++row) {
      for (int column = 0; column < large_.width; ++column) {
        const double far = std::hypot(((column + 0.5) / 4) - x, ((row + 0.5) / 4) - y);
        if (far >= inner && far < outer) large_.at(column, row) = colour;
      }
    }
    return *this;
  }

  [[nodiscard]] Picture picture() const { return averaged(large_, side, side); }

  static constexpr int side = 120;

 private:
  Picture large_;
};

World world_of(const Picture& picture, const sand::PictureStyle& style = {},
               int side = Sheet::side) {
  const sand::WorldDef def{.width = side, .height = side};
  return sand::build_world(
      {.def = def, .coats = {{sand::stamp_of(picture, {0, 0, side, side}, *def.materials, style)}}},
      {.threads = 1});
}

/// Those materials and no others, with so many cells each, and the rest empty.
void expect_areas(const World& world, const std::map<std::string, double>& areas, double share) {
  for (const std::string& name : world.materials().names().subspan(1)) {
    const double area = areas.contains(name) ? areas.at(name) : 0;
    EXPECT_NEAR(world.counts()[id(name)], area, share * area) << name;
  }
}

double ring_area(double inner, double outer) {
  return std::numbers::pi * ((outer * outer) - (inner * inner));
}

TEST(Drawing, InkIsWallAndAColouredShapeIsItsMaterialWithNoFringe) {
  for (const Colour ground : {white, nothing, Colour{244, 238, 220}}) {
    for (const Colour ink : {black, Colour{40, 40, 44}, Colour{120, 120, 120}}) {
      SCOPED_TRACE(fmt::format("on {} in {}", int{ground.b}, int{ink.r}));
      const Picture picture = Sheet(ground)
                                  .ring(ink, 35, 35, 24, 29)
                                  .ring({0, 60, 255}, 35, 35, 0, 24)
                                  .ring({235, 205, 60}, 88, 88, 0, 22)
                                  .picture();
      expect_areas(
          world_of(picture),
          {{"wall", ring_area(24, 29)}, {"water", ring_area(0, 24)}, {"sand", ring_area(0, 22)}},
          0.04);
    }
  }
}

TEST(Drawing, APenOfAnyShadeMeansTheMaterialOfItsHueAlsoOnAYellowPad) {
  for (const auto& [pen, name] :
       std::vector<std::pair<Colour, std::string>>{{{185, 122, 87}, "wood"},
                                                   {{139, 69, 19}, "wood"},
                                                   {{153, 217, 234}, "water"},
                                                   {{0, 162, 232}, "water"},
                                                   {{255, 242, 0}, "sand"},
                                                   {{237, 28, 36}, "fire"}}) {
    SCOPED_TRACE(int{pen.r});
    expect_areas(world_of(Sheet(white).ring(pen, 60, 60, 0, 30).picture()),
                 {{name, ring_area(0, 30)}}, 0.06);
  }
  expect_areas(world_of(Sheet({255, 250, 190}).ring(black, 60, 60, 24, 29).picture()),
               {{"wall", ring_area(24, 29)}}, 0.04);
}

TEST(Drawing, AScanIsReadThroughItsGrainAndItsUnevenLight) {
  Picture scan =
      Sheet(white).ring({50, 50, 50}, 35, 35, 24, 29).ring({40, 110, 210}, 88, 88, 0, 22).picture();
  Picker pick(1);
  for (int y = 0; y < scan.height; ++y) {
    for (int x = 0; x < scan.width; ++x) {
      const int grain = pick.between(-8, 8);
      const auto lit = [&](int value, int paper) {
        return static_cast<std::uint8_t>((value * (paper - (2 * x / 3)) / 255) + grain +
                                         pick.between(-2, 2));
      };
      Colour& pixel = scan.at(x, y);
      pixel = {lit(pixel.r, 240), lit(pixel.g, 234), lit(pixel.b, 216)};
    }
  }
  expect_areas(world_of(scan), {{"wall", ring_area(24, 29)}, {"water", ring_area(0, 22)}}, 0.04);
}

TEST(Drawing, ARedSpeckOnARimIsNoiseAndARedDotIsMeant) {
  Sheet sheet(white);
  sheet.ring({130, 80, 20}, 60, 60, 0, 40);
  Picture speckled = sheet.picture();
  speckled.at(60, 20) = speckled.at(61, 20) = {225, 55, 5};
  expect_areas(world_of(speckled), {{"wood", ring_area(0, 40)}}, 0.02);
  EXPECT_NEAR(count(world_of(sheet.ring({225, 55, 5}, 60, 20, 0, 3).picture()), "fire"),
              ring_area(0, 3), 6);
}

TEST(Drawing, AThinLineHoldsWaterAtAnySize) {
  for (const Colour ground : {white, nothing}) {
    for (const int side : {120, 77, 30}) {
      World world = world_of(Sheet(ground).ring(black, 60.3, 50, 40, 40.8).picture(), {}, side);
      paint(world, "water", sand::Circle{side / 2, side * 5 / 12, side / 4.0});
      world.advance(300);
      EXPECT_EQ(count(world, "water", {0, side * 4 / 5, side, side / 5}), 0) << side;
      EXPECT_LT(count(world, "wall"), 3 * side) << "one cell thick";
    }
  }
}

TEST(Drawing, AShapeInAMaterialsOwnColourIsThatMaterialHoweverPaleOrDark) {
  const sand::Materials& materials = *sand::Materials::built_in();
  for (const Colour ground : {white, nothing}) {
    for (const std::string& name : materials.names().subspan(2)) {
      SCOPED_TRACE(name);
      const Picture picture = Sheet(ground)
                                  .ring(materials[id(name)].colour, 40, 40, 0, 30)
                                  .ring(black, 95, 95, 12, 18)
                                  .picture();
      expect_areas(world_of(picture), {{name, ring_area(0, 30)}, {"wall", ring_area(12, 18)}},
                   0.06);
    }
  }
}

TEST(Drawing, WhiteIsPaperInsideALineAndInkWhenItIsAllThereIs) {
  expect_areas(
      world_of(Sheet(nothing).ring(white, 60, 60, 0, 40).ring(black, 60, 60, 36, 41).picture()),
      {{"wall", ring_area(36, 41)}}, 0.04);
  expect_areas(world_of(Sheet(nothing).ring(white, 60, 60, 36, 41).picture()),
               {{"wall", ring_area(36, 41)}}, 0.04);
}

TEST(Drawing, BlackIsInkUnderAWhiteSkyAndOtherwiseTheGround) {
  const World hill = world_of(Sheet(white).ring(black, 60, 150, 0, 130).picture());
  EXPECT_EQ(hill.cell(60, 5).material, sand::empty_id);
  EXPECT_EQ(hill.cell(60, 60).material, sand::wall_id);
  const World moon = world_of(Sheet(black).ring(white, 60, 60, 0, 35).picture());
  EXPECT_EQ(moon.cell(5, 5).material, sand::empty_id);
  EXPECT_EQ(moon.cell(60, 60).material, id("steam"));
}

TEST(Drawing, TakesOnlyTheChosenMaterialsAndIsLeftAloneIfItsColoursAreKept) {
  const Picture picture =
      Sheet(white).ring(black, 35, 35, 24, 29).ring({0, 170, 0}, 88, 88, 0, 22).picture();
  expect_areas(world_of(picture, {.materials = {id("stone"), id("plant")}}),
               {{"stone", ring_area(24, 29)}, {"plant", ring_area(0, 22)}}, 0.04);
  EXPECT_EQ(count(world_of(picture, {.keep_colours = id("sand")}), "empty"), 0);
}

TEST(Drawing, APictureOfAWorldIsNoneHoweverMuchOfItIsPale) {
  for (const char* name : {"snow", "salt", "cement", "flare"}) {
    World world = make_world({.width = Sheet::side, .height = Sheet::side});
    paint(world, name, whole(world));
    paint(world, "empty", sand::Circle{60, 60, 20});
    const sand::Palette palette(world.materials());
    Picture picture(Sheet::side, Sheet::side);
    std::vector<sand::Look> row(Sheet::side);
    for (int y = 0; y < Sheet::side; ++y) {
      world.read_looks(0, y, row);
      std::ranges::transform(row, picture.row(y).begin(),
                             [&](sand::Look look) { return palette.colour(look); });
    }
    EXPECT_EQ(world_of(picture).counts(), world.counts()) << name;
  }
}

}  // namespace
}  // namespace alluvium::test
