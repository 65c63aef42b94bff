#include <thread>

#include "studio/tab.hpp"
#include "support/fluids.hpp"
#include "support/seeds.hpp"

namespace alluvium::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

/// Each thing that this user makes is a cell of wall in a place of its own, and none is ever
/// erased.
class RandomUser {
 public:
  explicit RandomUser(int seed) : pick_(seed) {}

  void act() {
    std::unique_ptr<Tab>& tab = tabs_.at(pick_.between(0, 3) == 0 ? 1 : 0);
    if (!tab)
      tab = std::make_unique<Tab>(
          disk_, pick_.between(0, 1) == 0 ? std::optional(trickle("link")) : std::nullopt);
    if (tab->sand().status().def.width != 64) open(*tab);
    switch (pick_.between(0, 15)) {
      case 0: hold(*tab); break;
      case 1: run(*tab); break;
      case 2:
        tab->sand().seek(tab->sand().status().timeline.at(pick_.between(0, 100) / 100.0));
        break;
      case 3: tab->press("Ctrl+Z"); break;
      case 4:
        tab->press(std::array{"Ctrl+N", "Ctrl+R", "Ctrl+Y", "Ctrl+Z"}.at(pick_.between(0, 3)));
        break;
      case 5: open(*tab); break;
      case 6: open_kept(*tab); break;
      case 7:
        disk_.refuses_records = pick_.between(0, 2) == 0;
        disk_.refuses_places = pick_.between(0, 4) == 0;
        break;
      case 8: close(tab); return;
      case 9: tab->wait(std::chrono::seconds(pick_.between(1, 8))); break;
      default: draw(*tab, true);
    }
    pass_some_time(*tab);
  }

  /// Every tab ends suddenly, at the first moment that it would not ask.
  void expect_all_in_the_library() {
    disk_.refuses_records = disk_.refuses_places = false;
    for (std::unique_ptr<Tab>& tab : tabs_) {
      for (int second = 0; tab && tab->session.documents().at_risk(); ++second) {
        ASSERT_LT(second, 15) << "work stays at risk";
        std::this_thread::sleep_for(18ms);  // A scrub may still be on its way.
        tab->wait(1s);
      }
      tab.reset();
    }
    Tab last(disk_);
    last.wait();
    std::set<int> found;
    const studio::Library& library = last.session.documents().library();
    for (const studio::Version& world : library.worlds()) {
      for (const studio::Version& version : library.versions_of(world.world)) {
        const World kept = sand::build_world(
            std::get<sand::Scene>(disk_.records.at(version.key).second), {.threads = 1});
        for (int mark = 0; mark < marks_; ++mark) {
          if (kept.cell(x_of(mark), y_of(mark)).material == sand::wall_id) found.insert(mark);
        }
      }
    }
    for (int mark = 0; mark < marks_; ++mark)
      EXPECT_TRUE(found.contains(mark)) << "mark " << mark << " of " << marks_;
  }

 private:
  static int x_of(int mark) { return 4 + (2 * (mark % 28)); }
  static int y_of(int mark) { return 4 + (2 * (mark / 28)); }

  void draw(Tab& tab, bool lets_go) {
    if (tab.sand().status().def.width != 64) return;
    tab.draw(x_of(marks_), y_of(marks_), lets_go);
    ++marks_;
  }

  void hold(Tab& tab) {
    draw(tab, false);
    run(tab);
    tab.wait(3s);
    tab.sand().release();
  }

  static void run(Tab& tab) {
    tab.sand().set_paused(false);
    tab.turn();
    std::this_thread::sleep_for(18ms);
    tab.turn();
  }

  static void open(Tab& tab) {
    tab.session.open(trickle("scene"));
    tab.session.dismiss();  // It asks while the world cannot be kept.
    tab.turn();
  }

  void open_kept(Tab& tab) {
    tab.press("O");
    tab.work();
    const auto cards = tab.session.library().page().cards;
    if (!cards.empty())
      cards.at(pick_.between(0, static_cast<int>(cards.size()) - 1)).open.perform();
    tab.work();
    tab.session.show_dialog(studio::Dialog::none);
  }

  void close(std::unique_ptr<Tab>& tab) {
    if (tab->session.documents().at_risk()) return;  // Leaving asks first.
    pick_.between(0, 1) == 0 ? tab.reset() : reload(tab, disk_);
  }

  /// The storage is often behind.
  void pass_some_time(Tab& tab) {
    tab.turn();
    for (int call = pick_.between(0, 5); call > 0; --call) {
      tab.now += std::chrono::milliseconds(pick_.between(0, 400));
      tab.storage.serve(pick_.between(0, 1) == 0);
      tab.turn();
    }
  }

  Picker pick_;
  Disk disk_;
  std::array<std::unique_ptr<Tab>, 2> tabs_;
  int marks_ = 0;
};

TEST(KeptWork, WhateverAUserDoesAllThatWasMadeIsInTheLibrary) {
  for (int seed = 1; seed <= seeds_or(60); ++seed) {
    SCOPED_TRACE(seed);
    RandomUser user(seed);
    for (int act = 0; act < 70; ++act) user.act();
    ASSERT_NO_FATAL_FAILURE(user.expect_all_in_the_library());
  }
}

class KeptWorld : public testing::Test {
 protected:
  Disk disk;
  std::unique_ptr<Tab> tab = std::make_unique<Tab>(disk, trickle("first"));
};

TEST_F(KeptWorld, AStrokeIsSafeOnceItsJournalIsAndAReloadShowsAllAsItWas) {
  tab->press("Space");
  tab->wait();
  tab->draw(10, 10);
  tab->session.view().advance(50);
  EXPECT_TRUE(tab->session.documents().at_risk());
  tab->press("+");
  tab->sand().choose_material(id("lava"));
  tab->now += 200ms;
  tab->work(true);
  EXPECT_FALSE(tab->session.documents().at_risk());
  const io::Json world = tab->session.view().summary()["hash"];
  const io::Json choices = tab->sand().remember();

  reload(tab, disk);
  EXPECT_EQ(tab->session.view().summary()["hash"], world);
  EXPECT_EQ(tab->sand().remember(), choices);
  EXPECT_EQ(tab->session.title(), "first");
  tab->press("Ctrl+R");
  EXPECT_EQ(tab->walls(), 0);
  EXPECT_EQ(tab->sand().status().ticks, 0);
}

TEST(KeptWork, TheStrokesThatAnotherReleaseLeftAreKeptAsDrawnToo) {
  for (const bool same_release : {true, false}) {
    Disk disk;
    studio::Opening paused = trickle("first");
    paused.paused = true;
    auto tab = std::make_unique<Tab>(disk, paused);
    tab->wait();
    tab->draw(10, 10);
    tab->sand().choose_material(id("oil"));
    tab->point_at(20, 10);
    tab->sand().press(studio::Button::left);
    tab->sand().release();
    tab->session.view().advance(200);  // The oil falls out of the world.
    tab->now += 200ms;
    tab->work(true);
    tab.reset();
    if (!same_release) {
      io::Json place = io::Json::parse(disk.last_place);
      ASSERT_EQ(place["sand"].erase("rules"), 1U);
      disk.places.begin()->second = disk.last_place = place.dump();
    }

    tab = std::make_unique<Tab>(disk);
    tab->wait();
    EXPECT_EQ(tab->walls(), 1);
    EXPECT_EQ(tab->sand().status().ticks, 200);
    ASSERT_THAT(tab->names(), ElementsAre("first"));
    const studio::Library& library = tab->session.documents().library();
    int as_drawn = 0;
    for (const studio::Version& version : library.versions_of(library.worlds().at(0).world)) {
      const io::Scene& kept = disk.records.at(version.key).second;
      as_drawn +=
          version.lasting && count_in(kept, "oil") == 1 && count_in(kept, "wall") == 1 ? 1 : 0;
    }
    EXPECT_EQ(as_drawn, same_release ? 0 : 1);
  }
}

TEST_F(KeptWorld, UndoPastAnOpenOrAClearBringsBackTheDocument) {
  tab->draw(10, 10);
  tab->session.open(trickle("second"));
  tab->draw(12, 10);
  tab->press("Ctrl+N");
  tab->draw(14, 10);
  for (const char* title : {"untitled", "untitled", "second", "second", "first"}) {
    tab->wait();
    EXPECT_EQ(tab->session.title(), title);
    tab->press("Ctrl+Z");
  }
  EXPECT_THAT(tab->names(), UnorderedElementsAre("first", "second", "untitled"));
}

TEST_F(KeptWorld, WhatIsOnlyLookedAtIsNotListedAndPushesNothingOut) {
  tab->draw(10, 10);
  for (int link = 0; link < 40; ++link) {
    tab->session.open(trickle("link"));
    tab->wait(2s);
  }
  EXPECT_THAT(tab->names(), ElementsAre("first"));
  EXPECT_LT(disk.records.size(), 20U);
  tab.reset();
  tab = std::make_unique<Tab>(disk);
  EXPECT_EQ(tab->walls(), 1);
}

TEST_F(KeptWorld, TwoTabsThatChangeOneWorldMakeTwoOfIt) {
  tab->draw(10, 10);
  tab->wait();
  Tab other(disk);
  other.draw(12, 10);
  other.wait();
  tab->draw(14, 10);
  tab->wait();
  EXPECT_THAT(tab->names(), UnorderedElementsAre("first", "first 2"));
}

TEST_F(KeptWorld, TheLastStrokesOfATabThatHasClosedAreInTheLibraryOfOneThatIsOpen) {
  {
    Tab other(disk, trickle("second"));
    other.draw(10, 10);
    other.wait();
    other.draw(12, 10);
    other.work(true);
    ASSERT_FALSE(other.session.documents().at_risk());
  }
  tab->press("O");
  EXPECT_THAT(tab->names(), ElementsAre("second"));
  tab->session.library().page().cards.at(0).open.perform();
  tab->work();
  EXPECT_EQ(tab->walls(), 2);
}

TEST_F(KeptWorld, LeavingAsksUntilARestartIsKeptButNotJustAfterAReload) {
  tab->press("Space");
  tab->draw(10, 10);
  tab->wait();
  tab->press("Ctrl+R");
  for (int turn = 0; tab->session.documents().at_risk(); ++turn) {
    ASSERT_LT(turn, 100);
    tab->now += 50ms;
    if (!tab->storage.serve(true)) tab->storage.serve(false);
    tab->turn();
  }
  reload(tab, disk);
  EXPECT_EQ(tab->walls(), 0);
  EXPECT_FALSE(tab->session.documents().at_risk());
}

TEST_F(KeptWorld, AFailedWriteIsToldTriedAgainAndAskedAbout) {
  disk.refuses_records = disk.refuses_places = true;
  tab->draw(10, 10);
  tab->wait();
  EXPECT_THAT(tab->session.notice(), HasSubstr("cannot be kept"));
  EXPECT_EQ(tab->session.title(), "first *");
  tab->session.open(trickle("second"));
  EXPECT_EQ(tab->session.dialog(), studio::Dialog::question);
  tab->press("Esc");
  EXPECT_EQ(tab->walls(), 1);
  disk.refuses_records = disk.refuses_places = false;
  tab->wait();
  EXPECT_FALSE(tab->session.documents().at_risk());
  EXPECT_THAT(tab->names(), ElementsAre("first"));
}

TEST_F(KeptWorld, ANewNameHoldsAtWhateverPointOfAWriteItIsGiven) {
  tab->draw(0, 10);
  tab->wait();
  for (int calls = 0; calls < 4; ++calls) {
    tab->draw(calls + 1, 10);
    tab->now += 15s;
    tab->turn();
    for (int call = 0; call < calls; ++call) tab->storage.serve(false);
    const std::string name = "castle " + std::to_string(calls);
    studio::Documents& documents = tab->session.documents();
    documents.rename(documents.library().worlds().at(0).world, name);
    tab->wait();
    EXPECT_THAT(tab->names(), ElementsAre(name));
    EXPECT_EQ(tab->session.title(), name);
  }
}

TEST_F(KeptWorld, LongWorkLeavesAFewVersionsAndAWorldIsRenamedAndDeleted) {
  for (int x = 0; x < 50; ++x) {
    tab->draw(x, 10);
    tab->wait(8s);
  }
  tab->press("O");
  tab->work();
  studio::LibraryBrowser& browser = tab->session.library();
  browser.page().cards.at(0).more.value_or(studio::Action()).perform();
  EXPECT_THAT(browser.page().cards.size(), testing::AllOf(testing::Gt(4U), testing::Lt(14U)));
  browser.rename(" castle ");
  EXPECT_THAT(tab->names(), ElementsAre("castle"));
  EXPECT_EQ(tab->session.title(), "castle");

  browser.page().actions.back().perform();
  tab->press("D");
  tab->press("Esc");
  tab->wait();
  EXPECT_THAT(tab->names(), ElementsAre());
  tab->draw(10, 20);
  tab->wait();
  EXPECT_THAT(tab->names(), ElementsAre("castle"));
}

TEST_F(KeptWorld, AReloadBringsBackBothWorldsAndShowsTheOneThatWasShown) {
  tab->draw(10, 10);
  tab->session.open({.name = "pool",
                     .scene = tank_of(SolverKind::relaxed, 0.1, Point(1), Point(0.5)),
                     .paused = true});
  tab->work();
  std::get<studio::Control>(tab->session.controls().sections.at(1).rows.at(0))
      .set(static_cast<double>(SolverKind::dfsph));
  tab->wait();
  reload(tab, disk);
  EXPECT_EQ(tab->session.view().summary()["solver"], "dfsph");
  tab->press("F2");
  tab->work();
  EXPECT_EQ(tab->walls(), 1);
}

}  // namespace
}  // namespace alluvium::test
