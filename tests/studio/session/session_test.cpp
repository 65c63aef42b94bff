#include "studio/tab.hpp"
#include "support/fluids.hpp"

namespace alluvium::test {
namespace {

void expect_one_meaning_each(const studio::Actions& key_map) {
  std::set<std::string> keys;
  for (const studio::Action& action : key_map) {
    for (const std::string& key : action.keys) EXPECT_TRUE(keys.insert(key).second) << key;
  }
}

TEST(Session, NoKeyHasTwoMeanings) {
  Disk disk;
  Tab tab(disk, trickle("first"));
  for (int tool = 0; tool <= static_cast<int>(studio::Tool::paste); ++tool) {
    tab.sand().choose_tool(static_cast<studio::Tool>(tool));
    expect_one_meaning_each(tab.session.key_map());
  }
  tab.session.open({"pool", tank_of(SolverKind::relaxed, 0.1, Point(1), Point(0.5))});
  expect_one_meaning_each(tab.session.key_map());
}

TEST(Session, EachWorldHasItsOwnSpeedWhichStartsAsItsScenesAndIsSavedAndKept) {
  const auto at_speed = [](double speed) {
    studio::Opening opening = trickle("scene");
    std::get<sand::Scene>(opening.scene).speed = speed;
    opening.paused = true;
    return opening;
  };
  Disk disk;
  auto tab = std::make_unique<Tab>(disk, at_speed(4));
  const auto expect_speed = [&](double speed) {
    tab->wait(1s);
    EXPECT_EQ(std::get<sand::Scene>(tab->shown()).speed, speed);
    EXPECT_EQ(tab->session.controls().speed.value, speed);
  };
  expect_speed(4);
  tab->press(">");
  tab->press("Ctrl+R");
  expect_speed(6);
  tab->session.open(at_speed(0.5));
  expect_speed(0.5);
  tab->press("Ctrl+Z");
  expect_speed(6);
  tab->press("Ctrl+Y");
  expect_speed(0.5);
  tab->draw(10, 10);
  tab->wait();
  tab->press("<");
  tab->wait();
  reload(tab, disk);
  expect_speed(0.25);
}

TEST(Session, HintsComeOneByOneAndThenNoMore) {
  Disk disk;
  Tab tab(disk, trickle("first"));
  std::set<std::string> seen;
  for (; !tab.session.tip().empty(); tab.session.next_tip())
    ASSERT_TRUE(seen.insert(tab.session.tip()).second);
  EXPECT_GE(seen.size(), 3);

  Tab other(disk, trickle("second"));
  other.session.end_tips();
  EXPECT_EQ(other.session.tip(), "");
}

TEST(Session, EnterHoldsTheToolDownWhereShiftAndTheArrowsTakeIt) {
  Disk disk;
  Tab tab(disk, trickle("first"));
  tab.sand().choose_material(sand::wall_id);
  tab.press("Enter");
  for (int stride = 0; stride < 5; ++stride) tab.press("Shift+Right");
  tab.session.hold("Enter", false);
  tab.press("Shift+Down");
  tab.press("Shift+Down");
  EXPECT_EQ(tab.walls(), 5);
}

TEST(Session, NoKeyReachesASandWorldThatIsCovered) {
  Disk disk;
  Tab tab(disk, trickle("first"), "", false);
  tab.draw(10, 10);
  for (const char* cover : {"F2", "G", "O"}) {
    tab.press(cover);
    EXPECT_FALSE(tab.session.takes_pointer());
    tab.press("Ctrl+N");
    tab.press("Esc");
    EXPECT_TRUE(tab.session.takes_pointer());
    EXPECT_EQ(tab.walls(), 1) << cover;
  }
}

TEST(Session, AsksForEachTurnThatKeepingWorkNeeds) {
  Disk disk;
  Tab tab(disk, trickle("first"));
  tab.press("Space");
  tab.draw(10, 10);
  for (std::optional due = tab.now; due;) {
    tab.now = *due;
    (void)tab.session.turn();
    do due = tab.session.catch_up(tab.now);
    while (tab.storage.serve(true) || tab.storage.serve(false));
  }
  EXPECT_EQ(tab.session.documents().library().worlds().size(), 1U);
}

TEST(Session, AnImportedPictureWaitsForPlayAndIsKept) {
  Disk disk;
  Tab tab(disk, trickle("first"));
  Picture picture(64, 20);
  for (int x = 0; x < 64 * 20; ++x) picture.pixels[x] = {static_cast<std::uint8_t>(x), 102, 255};
  tab.session.import("sky.png", picture);
  tab.press("Enter");
  EXPECT_EQ(tab.session.title(), "sky");
  EXPECT_TRUE(tab.sand().status().paused);
  EXPECT_EQ(tab.sand().status().ticks, 0);
  EXPECT_THAT(tab.names(), testing::ElementsAre("sky"));
}

TEST(Session, AMaterialThatIsHalfTypedOutlastsAReload) {
  Disk disk;
  auto tab = std::make_unique<Tab>(disk, trickle("first"));
  tab->press("Ctrl+E");
  tab->session.material_form().type("half");
  tab->wait(2s);
  reload(tab, disk);
  tab->press("Ctrl+E");
  EXPECT_EQ(tab->session.material_form().text(), "half");
}

TEST(Session, TheUsersMaterialGoesAlongIntoOtherScenesAndTheNextStart) {
  Disk disk;
  std::optional<Tab> tab(std::in_place, disk, trickle("first"));
  tab->press("Ctrl+Shift+E");
  tab->session.material_form().type("[[material]]\nname = 'goo'\nlike = 'oil'");
  tab->press("Ctrl+Enter");
  tab->wait();
  tab.emplace(disk);
  tab->session.open(trickle("second"));
  tab->turn();
  EXPECT_TRUE(tab->sand().materials().find("goo"));
}

}  // namespace
}  // namespace alluvium::test
