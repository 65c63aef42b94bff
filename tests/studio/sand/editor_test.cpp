#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "core/error.hpp"
#include "studio/fluid/fluid_editor.hpp"
#include "studio/sand/material_form.hpp"
#include "studio/sand/material_list.hpp"
#include "studio/sand/sand_editor.hpp"
#include "studio/sandboxes.hpp"
#include "studio/session/gallery.hpp"
#include "support/fluids.hpp"
#include "support/scratch.hpp"

namespace alluvium::test {
namespace {

using studio::Button;
using studio::Spot;
using testing::HasSubstr;

/// An editor that is wired straight to a paused sandbox, at ten pixels a cell.
class Editing : public testing::Test {
 protected:
  Editing() {
    editor.set_canvas({0, 0, 1000, 600}, 1);
    key("Space");
  }

  void sync() { editor.receive(sandbox.take_update()); }
  void key(std::string_view keys) {
    ASSERT_TRUE(studio::press_keys(editor.controls().all_actions(), keys, false)) << keys;
    sync();
  }
  void point_at(Spot spot, studio::Modifiers modifiers = {}) {
    editor.move({(10.0 * spot.x) + 5, (10.0 * spot.y) + 5}, modifiers);
    sync();
  }
  void begin_drag(Spot from, Spot to, studio::Modifiers modifiers = {},
                  Button button = Button::left) {
    point_at(from, modifiers);
    editor.press(button);
    point_at(to, modifiers);
  }
  void drag(Spot from, Spot to, studio::Modifiers modifiers = {}, Button button = Button::left) {
    begin_drag(from, to, modifiers, button);
    editor.release();
    sync();
  }

  studio::Preferences preferences;
  Sandbox sandbox = make_sandbox();
  studio::SandEditor editor{shelf().def, preferences, [this](const studio::Command& command) {
                              perform(sandbox, {command});
                            }};
};

TEST_F(Editing, EachToolChangesJustTheCellsThatItsPreviewShowed) {
  editor.choose_material(id("wood"));
  for (const char* tool : {"B", "L", "R", "F"}) {
    for (const bool shift : {false, true}) {
      SCOPED_TRACE(tool);
      key(tool);
      const bool brush = tool[0] == 'B';
      point_at({20, 12});
      if (!brush) begin_drag({20, 12}, {61, 20}, {.shift = shift});
      const studio::Preview preview = editor.preview();
      EXPECT_EQ(count(sandbox.world(), "wood"), 0);
      if (brush) editor.press(Button::left);
      editor.release();

      int previewed = 0;
      for (Rect rect : preview.cells) {
        rect = intersection(rect, sandbox.world().bounds());
        previewed += rect.width * rect.height;
        ASSERT_EQ(count(sandbox.world(), "wood", rect), rect.width * rect.height);
      }
      EXPECT_GT(previewed, 100);
      EXPECT_EQ(count(sandbox.world(), "wood"), previewed);
      sync();
      key("Ctrl+Z");
    }
  }
}

TEST_F(Editing, ALateAnswerToAPickLeavesWhatWasChosenSince) {
  const auto pick_the_wall = [&] {
    key("I");
    begin_drag({5, 30}, {5, 30});
    editor.release();
  };
  pick_the_wall();
  editor.choose_material(id("acid"));
  sync();
  EXPECT_EQ(editor.material(), id("acid"));

  pick_the_wall();
  key("E");
  EXPECT_EQ(editor.material(), sand::wall_id);
  EXPECT_EQ(editor.remember()["tool"], "Eraser");

  pick_the_wall();
  sync();
  EXPECT_EQ(editor.remember()["tool"], "Brush");
}

TEST_F(Editing, TheRightButtonErasesAltPicksAndEscDropsADrag) {
  drag({5, 30}, {5, 30}, {.alt = true});
  EXPECT_EQ(editor.material(), sand::wall_id);
  key("R");
  drag({0, 25}, {9, 35}, {}, Button::right);
  EXPECT_EQ(count(sandbox.world(), "wall"), 180);
  begin_drag({0, 0}, {9, 9});
  EXPECT_EQ(editor.preview().label, "10 × 10");
  EXPECT_TRUE(editor.cancel());
  editor.release();
  EXPECT_EQ(count(sandbox.world(), "wall"), 180);
  EXPECT_FALSE(editor.cancel());
}

TEST_F(Editing, ASelectionIsMovedCutAndPastedWhereItsPreviewIs) {
  key("S");
  drag({10, 28}, {19, 31});
  drag({12, 30}, {12, 10});
  EXPECT_EQ(count(sandbox.world(), "wall", {10, 10, 10, 2}), 20);
  key("Ctrl+X");
  EXPECT_EQ(count(sandbox.world(), "wall"), 180);
  key("Ctrl+V");
  key("Shift+V");
  point_at({50, 50});
  EXPECT_EQ(editor.preview().clip, (Rect{45, 48, 10, 4}));
  drag({50, 50}, {50, 50});
  EXPECT_EQ(count(sandbox.world(), "wall", {45, 48, 10, 2}), 20);
}

TEST_F(Editing, ASelectionLeavesWhatItLayOnAndComesBackWholeFromOverTheEdge) {
  perform(sandbox, {DrawRectangle{{10, 5, 10, 4}, id("wood")},
                    studio::PlaceEmitter{{id("water"), {12, 9, 3, 1}}}});
  key("S");
  drag({10, 5}, {19, 9});
  for (const auto& [from, to] :
       {std::pair<Spot, Spot>({15, 6}, {15, 30}), {{15, 30}, {0, 0}}, {{0, 0}, {55, 6}}})
    drag(from, to);
  EXPECT_EQ(count(sandbox.world(), "wall"), 200);
  EXPECT_EQ(count(sandbox.world(), "wood"), 40);
  EXPECT_EQ(count(sandbox.world(), "wood", {50, 5, 10, 4}), 40);
  key("Ctrl+C");
  key("Ctrl+V");
  drag({75, 42}, {75, 42});
  ASSERT_EQ(sandbox.world().emitters().size(), 2U);
  EXPECT_EQ(sandbox.world().emitters()[0].rect, (Rect{52, 9, 3, 1}));
  EXPECT_EQ(sandbox.world().emitters()[1].rect, (Rect{72, 44, 3, 1}));
}

TEST_F(Editing, ASecondFingerTakesBackWhatTheFirstBegan) {
  begin_drag({20, 10}, {22, 10});
  ASSERT_GT(count(sandbox.world(), "sand"), 100);
  editor.abandon();
  EXPECT_EQ(count(sandbox.world(), "sand"), 0);
  EXPECT_FALSE(sandbox.history().can_undo() || sandbox.history().can_redo());
}

TEST_F(Editing, AnEmitterShowsWithTheToolsThatActOnIt) {
  key("M");
  drag({50, 2}, {50, 2});
  EXPECT_EQ(editor.preview().emitters, (std::vector<Rect>{{44, 2, 13, 1}}));
  key("B");
  EXPECT_TRUE(editor.preview().emitters.empty());
}

TEST_F(Editing, GrainsGlideOnlyWhenLargeAndSlow) {
  drag({50, 8}, {50, 8});
  const auto glides = [&] {
    return sandbox.take_update().picture.value_or(studio::PictureChanges{}).glides.size();
  };
  editor.controls().speed.set(2);
  key("Space");
  EXPECT_EQ(glides(), 0U);
  editor.controls().speed.set(0.25);
  sync();
  EXPECT_GT(glides(), 100U);
  sandbox.step();
  sync();
  EXPECT_NEAR(editor.view(editor.status().stepped + std::chrono::microseconds(8333)).phase, 0.375,
              1e-3);
  editor.set_canvas({0, 0, 200, 120}, 1);
  EXPECT_EQ(glides(), 0U);
}

TEST_F(Editing, TheSpeedStaysAsItWasSetWhileAnEarlierUpdateArrives) {
  editor.controls().speed.set(2);
  const Sandbox::Update late = sandbox.take_update();
  editor.controls().speed.set(8);
  editor.receive(late);
  EXPECT_EQ(editor.controls().speed.value, 8);
}

TEST_F(Editing, TheWorldTabTurnsTheAirOffWhichWakesTheWorldAndCanBeUndone) {
  const auto choose = [&](const std::string& name, double value) {
    const studio::Controls controls = editor.controls();
    for (const auto& row : controls.sections.at(0).rows) {
      const auto* control = std::get_if<studio::Control>(&row);
      if (control != nullptr && control->setting.name == name) control->set(value);
    }
    sync();
  };
  perform(sandbox, {studio::StepOnce{100}});
  ASSERT_EQ(sandbox.world().awake_chunks(), 0);
  choose("Air", 1);
  EXPECT_FALSE(sandbox.world().def().air);
  EXPECT_GT(sandbox.world().awake_chunks(), 0);
  choose("Width", 120);
  EXPECT_FALSE(sandbox.world().def().air);
  key("Ctrl+Z");
  key("Ctrl+Z");
  EXPECT_TRUE(sandbox.world().def().air);
}

void expect_well_described(const studio::Controls& controls) {
  std::vector<studio::Section> sections = controls.sections;
  sections.insert(sections.end(), {controls.tool_options, {"", {controls.speed}}});
  for (const studio::Section& section : sections) {
    for (const auto& row : section.rows) {
      const auto* control = std::get_if<studio::Control>(&row);
      if (control == nullptr) continue;
      const studio::Setting& setting = control->setting;
      SCOPED_TRACE(setting.name);
      EXPECT_FALSE(setting.help.empty());
      EXPECT_EQ(setting.allowed(setting.initial), setting.initial);
      for (int i = 0; i < 50; ++i) {
        const double value = setting.value_at(i / 50.0);
        EXPECT_LE(value, setting.value_at((i + 1) / 50.0));
        EXPECT_TRUE(setting.next_after(value, 1) > value || value == setting.max);
        EXPECT_TRUE(setting.next_after(value, -1) < value || value == setting.min);
        EXPECT_NEAR(setting.value_at(setting.position_of(value)), value,
                    0.011 * (setting.max - setting.min));
      }
    }
  }
}

TEST_F(Editing, EverySliderRunsOneWayAndAKeyMovesIt) {
  for (int tool = 0; tool <= static_cast<int>(studio::Tool::paste); ++tool) {
    editor.choose_tool(static_cast<studio::Tool>(tool));
    expect_well_described(editor.controls());
  }
  studio::FluidEditor fluid(tank_of(SolverKind::relaxed, 0.05, {1, 1, 1}, {1, 0.2, 1}), {},
                            {0, 0, 800, 600}, preferences, [](const studio::FluidCommand&) {});
  expect_well_described(fluid.controls());
}

TEST(Viewport, CentresTheWorldAndFindsTheCellUnderAPixel) {
  studio::Viewport view;
  view.set_area({200, 0, 1000, 800});
  view.set_world(480, 270);
  EXPECT_EQ(view.scale(), 2);
  EXPECT_EQ(view.cell_at({219.5, 130}), (Spot{-1, 0}));
  EXPECT_EQ(view.cell_at({223, 669}), (Spot{1, 269}));
  EXPECT_FALSE(view.map(1));
}

TEST(Viewport, ZoomsAboutThePointerAndNeverLosesTheWorld) {
  studio::Viewport view;
  view.set_area({288, 44, 992, 608});
  view.set_world(4096, 4096);
  const studio::Pixel pointer{1000, 100};
  const Spot under = view.cell_at(pointer);
  int notches = 0;
  for (; view.scale() < studio::Viewport::max_scale; ++notches) {
    view.zoom(1, pointer);
    EXPECT_NEAR(view.cell_at(pointer).x, under.x, 4);
    EXPECT_NEAR(view.cell_at(pointer).y, under.y, 4);
  }
  EXPECT_LT(notches, 20);
  EXPECT_TRUE(view.map(1));
  const Spot before = view.cell_at(pointer);
  view.pan(-128, 64);
  EXPECT_EQ(view.cell_at({pointer.x - 128, pointer.y + 64}), before);
  view.pan(1e9, -1e9);
  EXPECT_TRUE(overlap(view.visible(), {0, 0, 4096, 4096}));
  view.zoom(-50, pointer);
  EXPECT_TRUE(view.fitted());
}

TEST_F(Editing, ANewMaterialIsTakenInHandOutlivesARestartAndIsUndone) {
  const std::uint64_t before = sandbox.world().hash();
  const int materials = editor.materials().size();
  EXPECT_THROW(editor.use_pack({"pack.toml", "[[material]]\nname = 'goo'"}), Error);
  studio::MaterialForm form;
  form.open(editor, true);
  for (const auto& [text, line, message] :
       {std::tuple("name = 'goo'\nlike = 'watr'", 3, "Line 3: unknown .*'water'.*"),
        std::tuple("name = goo", 2, "Line 2: .*quotes.*"),
        std::tuple("name = 'Water'\nlike = 'oil'", 2, "Line 2: .*already a material.*")}) {
    form.type(fmt::format("[[material]]\n{}", text));
    EXPECT_FALSE(form.apply(editor));
    EXPECT_EQ(form.mistake_line(), line);
    EXPECT_THAT(form.mistake(), testing::MatchesRegex(message));
  }
  form.reset();
  EXPECT_TRUE(form.apply(editor));
  sync();
  EXPECT_EQ(editor.materials()[editor.material()].name, "my material");
  drag({50, 10}, {50, 10});
  EXPECT_GT(count(sandbox.world(), "my material"), 0);
  key("Ctrl+R");
  EXPECT_EQ(count(sandbox.world(), "my material"), 0);
  for (int i = 0; i < 3; ++i) key("Ctrl+Z");
  EXPECT_EQ(editor.materials().size(), materials);
  EXPECT_EQ(sandbox.world().hash(), before);
}

TEST(MaterialList, HoldsEachOnceAndFindsByNameKindOrNote) {
  const sand::Materials& materials = *sand::Materials::built_in();
  std::set<MaterialId> seen;
  MaterialId material = id("sand");
  for (int i = 1; i < materials.size(); ++i)
    seen.insert(material = studio::next_material(materials, material, -1));
  for (int other = 1; other < materials.size(); ++other)
    EXPECT_EQ(seen.contains(static_cast<MaterialId>(other)),
              materials[other].shelf != sand::Shelf::hidden)
        << other;
  EXPECT_EQ(studio::best_match(materials, "burning w"), id("burning wood"));
  const auto groups = studio::palette_groups(materials);
  EXPECT_EQ(groups.front().title, "Common");
  EXPECT_EQ(groups.front().members.front(), id("sand"));
  EXPECT_EQ(groups.back().title, "Machines");
  EXPECT_EQ(studio::best_match(materials, "WAT"), id("water"));
  EXPECT_EQ(studio::best_match(materials, "liquid floats burns"), id("oil"));
  EXPECT_FALSE(studio::best_match(materials, "cheese"));
  EXPECT_EQ(studio::short_count(9999), "9.9k");
  EXPECT_EQ(studio::short_count(16777216), "16M");
}

TEST(Preferences, AreKeptFromOneRunToTheNext) {
  Scratch scratch;
  const std::string path = scratch.path("new/settings.toml");
  studio::PreferencesFile file(path);
  file.values = {150, true, true, false, false, 77, true, false, 45, 2, 900, 700};
  file.save();
  studio::PreferencesFile again(path);
  EXPECT_EQ(again.values, file.values);
  EXPECT_EQ(again.take_problem(), "");
}

TEST(Preferences, ThoseThatNameNoLookOpenWithTheStudioLook) {
  Scratch scratch;
  studio::PreferencesFile file(scratch.write("settings.toml", "glow = false\nglide = true\n"));
  EXPECT_EQ(file.take_problem(), "");
  EXPECT_EQ(file.values, (studio::Preferences{.plain_cells = false, .glow = false}));
}

TEST(Preferences, AMistakeIsNamedTheRestIsUsedAndTheFileIsLeftAlone) {
  Scratch scratch;
  const std::string text =
      "\xEF\xBB\xBFGlow = false\r\ninterface_scale = 9000\r\nbrush_size = 5.0\r\n";
  studio::PreferencesFile file(scratch.write("settings.toml", text));
  EXPECT_THAT(file.take_problem(), HasSubstr("settings.toml:2:"));
  EXPECT_EQ(file.values, (studio::Preferences{.glow = false, .brush_size = 5}));
  file.values.glide = false;
  file.save();
  EXPECT_EQ(scratch.read("settings.toml"), text);
}

TEST(Gallery, HasEightSandScenesBesideTheBenchmarksAndEachHasSomethingToShow) {
  int sand_scenes = 0;
  for (const studio::GalleryEntry& entry : studio::gallery()) {
    if (entry.shelf != studio::Shelf::sand) continue;
    ++sand_scenes;
    EXPECT_GT(std::get<studio::Still::Sand>(studio::make_still(entry.name).content).patches.size(),
              10U)
        << entry.name;
  }
  EXPECT_GE(sand_scenes, 8);
}

TEST(Gallery, TheMakingOfAThumbnailCanStopAfterAnyStepOfItsWorld) {
  studio::StillMaker maker(std::chrono::milliseconds(0));
  for (const char* const name : {"settled", "still-water"}) {
    maker.apply(name);
    maker.step();
    maker.drop_world();
    int steps = 0;
    for (; !maker.idle(); maker.step(), ++steps) ASSERT_TRUE(maker.take_update().empty());
    EXPECT_GT(steps, 10) << name;
    EXPECT_EQ(maker.take_update().at(0).name, name);
  }
}

}  // namespace
}  // namespace alluvium::test
