#include "io/disk/save_codecs.hpp"
#include "studio/disk/file_desk.hpp"
#include "studio/disk/folder_storage.hpp"
#include "studio/tab.hpp"
#include "support/eventually.hpp"
#include "support/scratch.hpp"

namespace alluvium::test {
namespace {

using studio::WorldKind;
using testing::HasSubstr;

/// A session on threads and real files, whose user chooses the file `choice` in every dialog.
struct Desktop {
  explicit Desktop(const Scratch& scratch, std::optional<studio::Opening> first = {})
      : storage(scratch.path("state"), [] {}),
        desk(
            session, [this](bool, const io::Path&, const auto& chosen) { chosen(choice, false); },
            [] {}, scratch.path("state")) {
    session.start(std::move(first));
    EXPECT_TRUE(until([&] { return session.is_ready() && session.documents().settled(); }));
  }

  bool until(const std::function<bool()>& holds) {
    return eventually([&] {
      storage.catch_up();
      (void)desk.catch_up(std::chrono::steady_clock::now());
      (void)session.catch_up(std::chrono::steady_clock::now());
      if (session.is_ready()) session.begin_frame(0);
      return holds();
    });
  }
  bool shows(std::int64_t walls, const std::string& title) {
    return until([&] {
      return session.sand_editor()->count(sand::wall_id) == walls && session.title() == title;
    });
  }
  void draw() {
    session.sand_editor()->choose_material(sand::wall_id);
    session.press("Shift+Right", false);
    session.press("Shift+Right", false);
    session.press("Enter", false);
    session.hold("Enter", false);
  }

  io::Path choice;
  bool has_quit = false;
  studio::Preferences preferences{.brush_size = 1};
  studio::FolderStorage storage;
  studio::Session session{
      {.sand_execution = {.threads = 1},
       .save = [this](WorldKind kind, bool anew, const auto& then) { desk.save(kind, anew, then); },
       .quit = [this] { has_quit = true; }},
      storage,
      preferences};
  studio::FileDesk desk;
};

TEST(FileDesk, ASavedWorldAsksBeforeItsFileIsLeftBehindAndSavesIfToldTo) {
  const Scratch scratch;
  Desktop app(scratch, trickle("first"));
  app.draw();
  app.choice = scratch.path("mine");
  app.session.press("Ctrl+S", false);
  ASSERT_TRUE(app.shows(1, "mine.alv"));
  app.draw();
  ASSERT_TRUE(app.shows(2, "mine.alv *"));
  app.session.open(trickle("second"));
  EXPECT_EQ(app.session.question().title, "Save your changes?");
  app.session.press("Enter", false);
  ASSERT_TRUE(app.shows(0, "second"));
  ASSERT_TRUE(app.until([&] { return app.desk.recent().size() == 1; }));
  app.desk.open_file(app.desk.recent().front());
  EXPECT_TRUE(app.shows(2, "mine.alv"));
}

TEST(FileDesk, AFailedSaveOrADamagedFileLeavesTheWorldAsItIs) {
  Scratch scratch;
  Desktop app(scratch, trickle("first"));
  const auto tells = [&](const char* words) {
    return app.until([&] { return app.session.notice().find(words) != std::string::npos; });
  };
  app.draw();
  app.desk.open_file(scratch.write(
      "cut.alv",
      io::encode_save(
          io::decode_save(io::read_file(ALLUVIUM_SAMPLE_SAVES "/v2-sand.alv", 1 << 20), ""))
          .substr(0, 100)));
  EXPECT_TRUE(tells("cut.alv: damaged save"));
  app.choice = scratch.path("cut.alv/below.alv");
  app.desk.save(WorldKind::sand, true, [&] { app.has_quit = true; });
  EXPECT_TRUE(tells("cannot write"));
  EXPECT_FALSE(app.has_quit);

  app.choice = scratch.path("cut.alv");
  app.desk.save(WorldKind::sand, true, {});
  EXPECT_TRUE(app.until([&] { return app.session.question().title == "Replace the file?"; }));
  EXPECT_EQ(scratch.read("cut.alv").size(), 100U);
  EXPECT_TRUE(app.shows(1, "first"));
}

TEST(FileDesk, ASavedWorldComesBackAsSavedAndAsksBeforeItReplacesWhatHasChangedSince) {
  Scratch scratch;
  {
    Desktop app(scratch, trickle("first"));
    app.draw();
    app.choice = scratch.path("mine.alv");
    app.session.press("Ctrl+S", false);
    ASSERT_TRUE(app.shows(1, "mine.alv"));
    app.session.press("Ctrl+S", false);
    app.session.press("Ctrl+S", false);
    app.desk.save(WorldKind::sand, false, [&] { app.session.close(); });
    ASSERT_TRUE(app.until([&] { return app.has_quit; }));
  }
  Desktop app(scratch);
  ASSERT_TRUE(app.shows(1, "mine.alv"));
  (void)scratch.write("mine.alv", "newer");
  app.session.press("Ctrl+S", false);
  ASSERT_TRUE(app.until([&] { return app.session.dialog() == studio::Dialog::question; }));
  EXPECT_EQ(scratch.read("mine.alv"), "newer");
  app.session.press("R", false);
  EXPECT_TRUE(app.until([&] { return scratch.read("mine.alv").size() > 100; }));
}

TEST(FolderStorage, WorkComesBackAfterACrashAndAfterQuitting) {
  const Scratch scratch;
  {
    Desktop crashing(scratch, trickle("first"));
    crashing.draw();
    ASSERT_TRUE(crashing.shows(1, "first"));
    ASSERT_TRUE(crashing.until([&] { return !crashing.session.documents().at_risk(); }));
  }
  {
    Desktop app(scratch);
    ASSERT_TRUE(app.shows(1, "first"));
    app.session.press("Shift+Down", false);
    app.session.press("Shift+Down", false);
    app.draw();
    app.session.close();
    ASSERT_TRUE(app.until([&] { return app.has_quit; }));
  }
  Desktop app(scratch);
  EXPECT_TRUE(app.shows(2, "first"));
  EXPECT_EQ(app.session.documents().library().worlds().size(), 1U);
}

TEST(FolderStorage, QuittingAsksIfTheFolderCannotBeWritten) {
  Scratch scratch;
  (void)scratch.write("state", "a file");
  Desktop app(scratch, trickle("first"));
  app.draw();
  app.session.close();
  ASSERT_TRUE(app.until([&] { return app.session.dialog() == studio::Dialog::question; }));
  EXPECT_THAT(app.session.question().text, HasSubstr("nowhere else"));
  EXPECT_FALSE(app.has_quit);
}

TEST(FolderStorage, AnAutosaveOfTheFirstReleaseBecomesAWorldOfTheLibrary) {
  const Scratch scratch;
  const std::string save = io::read_file(ALLUVIUM_SAMPLE_SAVES "/v1-sand.alv", 1 << 20);
  io::write_file(scratch.path("state/autosaves/0123456789abcdef0-my-castle.alv"), save);
  Desktop app(scratch);
  EXPECT_TRUE(app.until([&] { return app.session.title() == "my-castle"; }));
  const World before = sand::build_world(std::get<sand::Scene>(io::decode_save(save, "")));
  EXPECT_TRUE(app.shows(count(before, "wall"), "my-castle"));
  EXPECT_EQ(app.session.sand_editor()->status().def.width, before.width());
  EXPECT_TRUE(std::filesystem::is_empty(scratch.path("state/autosaves")));
}

}  // namespace
}  // namespace alluvium::test
