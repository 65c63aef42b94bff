#include "studio/documents.hpp"

#include <gmock/gmock.h>

#include "io/disk/save_codecs.hpp"
#include "io/saves/save_file.hpp"
#include "studio/picture_import.hpp"
#include "studio/recorder.hpp"
#include "studio/sandboxes.hpp"
#include "support/eventually.hpp"
#include "support/scratch.hpp"

namespace alluvium::test {
namespace {

using namespace std::chrono_literals;
using studio::WorldKind;
using testing::HasSubstr;

/// A front end with a sand world, whose user chooses the file `choice` in every dialog.
struct FrontEnd {
  explicit FrontEnd(const Scratch& scratch)
      : documents(
            {.show =
                 [this](const std::string&, const io::Scene& scene) {
                   sand::start_scene(world, std::get<sand::Scene>(scene));
                 },
             .changes = [this](WorldKind kind) { return kind == WorldKind::sand ? changes : 0; },
             .capture =
                 [this](WorldKind) {
                   std::promise<io::Scene> saved;
                   saved.set_value(sand::save(world));
                   return saved.get_future().share();
                 },
             .choose_file = [this](bool, const io::Path&,
                                   const auto& chosen) { chosen(choice, false); },
             .tell = [this](const std::string& text) { news = text; },
             .wake = [] {}},
            scratch.path("state")) {
    documents.open("shelf", shelf());
    wait();
  }

  /// Until every errand, and each that follows from one, is done.
  void wait() {
    for (int round = 0; round < 4; ++round) {
      ASSERT_TRUE(eventually([&] { return documents.tasks().waiting() == 0; }));
      documents.catch_up(now);
    }
  }
  void draw() { world.place(static_cast<int>(++changes), 5, id("wood")); }
  void let_autosave() {
    wait();
    now += 4s;
    wait();
  }
  [[nodiscard]] std::string asks() const {
    return documents.question().value_or(studio::Question()).title;
  }
  void answer(const char* key) {
    ASSERT_TRUE(
        studio::press_keys(documents.question().value_or(studio::Question()).answers, key, false));
    wait();
  }

  World world = make_world({});
  std::int64_t changes = 0;
  io::Path choice;
  std::string news;
  studio::Documents::Time now;
  studio::Documents documents;
};

TEST(Documents, AsksBeforeDiscardingAndSavesIfToldTo) {
  const Scratch scratch;
  FrontEnd app(scratch);
  app.draw();
  const std::uint64_t work = app.world.hash();
  app.documents.open("empty", sand::Scene());
  EXPECT_EQ(app.asks(), "Save your changes?");
  app.answer("Esc");
  EXPECT_EQ(app.world.hash(), work);
  EXPECT_EQ(app.documents.title(WorldKind::sand), "shelf *");

  app.choice = scratch.path("mine");
  app.documents.open("empty", sand::Scene());
  app.answer("Return");
  EXPECT_EQ(app.documents.title(WorldKind::sand), "empty");
  ASSERT_EQ(app.documents.recent(), std::vector<io::Path>{scratch.path("mine.alv")});
  app.documents.open_file(app.documents.recent().front());
  app.wait();
  EXPECT_EQ(app.world.hash(), work);
  EXPECT_EQ(FrontEnd(scratch).documents.recent().size(), 1U);
}

TEST(Documents, AFailedSaveOrADamagedFileLeavesTheWorldAsItIs) {
  Scratch scratch;
  FrontEnd app(scratch);
  app.draw();
  const std::uint64_t work = app.world.hash();
  app.documents.open_file(
      scratch.write("cut.alv", io::encode_save(sand::save(app.world)).substr(0, 500)));
  app.wait();
  EXPECT_THAT(app.news, HasSubstr("cut.alv: damaged save"));

  bool closed = false;
  app.choice = scratch.path("cut.alv/below.alv");
  app.documents.close_all([&] { closed = true; });
  app.answer("Return");
  EXPECT_THAT(app.news, HasSubstr("cannot write"));
  EXPECT_FALSE(closed);

  app.choice = scratch.path("cut.alv");
  app.documents.save(WorldKind::sand, true);
  EXPECT_EQ(app.asks(), "Replace the file?");
  EXPECT_EQ(scratch.read("cut.alv").size(), 500U);
  EXPECT_TRUE(app.documents.unsaved(WorldKind::sand));
  EXPECT_EQ(app.world.hash(), work);
}

TEST(Documents, UnsavedWorkIsOfferedBackUntilItIsSavedOrDiscarded) {
  const Scratch scratch;
  std::uint64_t work = 0;
  {
    FrontEnd crashing(scratch);
    crashing.draw();
    work = crashing.world.hash();
    crashing.let_autosave();
    EXPECT_EQ(FrontEnd(scratch).asks(), "") << "it is still running";
  }
  EXPECT_EQ(FrontEnd(scratch).asks(), "Restore your work?");
  for (int restart = 0; restart < 2; ++restart) {
    FrontEnd app(scratch);
    app.answer("Return");
    EXPECT_EQ(app.world.hash(), work);
    EXPECT_EQ(app.documents.title(WorldKind::sand), "shelf *");
    if (restart == 0) continue;
    app.documents.close_all([] {});
    app.answer("D");
  }
  EXPECT_EQ(FrontEnd(scratch).asks(), "");
  EXPECT_TRUE(std::filesystem::is_empty(scratch.path("state/autosaves")));
}

TEST(Documents, ASavedWorldOpensIntoTheHistoryLikeAnyScene) {
  Sandbox first = make_sandbox();
  perform(first, {DrawRectangle{{5, 5, 70, 20}, id("sand")}});
  run_steps(first, 3);
  const auto saved = std::get<sand::Scene>(io::decode_save(io::encode_save(first.save()), "a"));
  Sandbox second = make_sandbox();
  const std::uint64_t before = second.world().hash();
  perform(second, {studio::Load{std::make_shared<studio::Source>(studio::Source{"a", saved})},
                   studio::Mark{}});
  EXPECT_EQ(second.world().hash(), first.world().hash());
  EXPECT_LT(second.history().bytes(), 100000U);
  perform(second, {studio::Undo{}, studio::Undo{}});
  EXPECT_EQ(second.world().hash(), before);
}

TEST(PictureImport, FitsTheWorldAndFollowsItsControls) {
  Picture picture(400, 100);
  std::ranges::fill(picture.pixels, Colour{34, 102, 255});
  studio::PictureImport import("sky", picture, {.width = 100, .height = 60});
  EXPECT_EQ(sand::build_world(import.scene()).counts()[id("sand")], 2500);
  EXPECT_EQ(import.preview()->at(5, 5), (Colour{34, 102, 255}));
  std::get<studio::Control>(import.options().rows[0]).set(1);
  std::get<studio::Control>(import.options().rows[1]).set(0);
  EXPECT_EQ(count(sand::build_world(import.scene()), "water", {0, 17, 100, 25}), 2500);
  EXPECT_EQ(import.clip()->cells.at(99, 24).material, id("water"));
}

TEST(PictureImport, ADrawingComesInAsItsMaterialsWithNothingChosen) {
  for (const Colour ground : {Colour{255, 255, 255}, Colour{0, 0, 0, 0}}) {
    Picture picture(1000, 600);
    std::ranges::fill(picture.pixels, ground);
    std::ranges::fill(picture.row(401), Colour{10, 10, 10});
    for (int y = 0; y < 100; ++y) std::ranges::fill(picture.row(y).first(200), Colour{0, 0, 255});
    const sand::WorldDef def{.width = 100, .height = 60};
    studio::PictureImport import("sketch", picture, def);
    const World world = sand::build_world(import.scene());
    EXPECT_EQ(count(world, "wall"), 100);
    EXPECT_EQ(count(world, "water"), 200);
    EXPECT_EQ(count(world, "empty"), 5700);
    EXPECT_EQ(import.clip()->cells.width, 100);
  }
}

TEST(Recorder, HoldsEachPictureUntilTheNextAndSaysWhereTheFilmIs) {
  const Scratch scratch;
  std::string news;
  studio::Recorder recorder([] {}, [&](const std::string& text) { news = text; });
  const studio::Recorder::Time start;
  const auto film = [&](const char* name) {
    news.clear();
    recorder.start(scratch.path(name), 4, 4, true, start);
    recorder.add({4, 4}, start);
    EXPECT_FALSE(recorder.wants_picture(start + 10ms));
    recorder.stop(start + 2570ms);
    EXPECT_TRUE(eventually([&] {
      recorder.catch_up();
      return !news.empty();
    }));
  };
  film("a.gif");
  EXPECT_THAT(news, HasSubstr("is in"));
  EXPECT_THAT(scratch.read("a.gif"), HasSubstr("\x21\xF9\x04\x04\x04\x01"))
      << "a delay of 260 hundredths";
  film("a.gif/b.gif");
  EXPECT_THAT(news, HasSubstr("cannot write"));
}

TEST(Recorder, AFilmThatStartsWhileTheLastIsBeingWrittenGetsItsOwnName) {
  const Scratch scratch;
  {
    studio::Recorder recorder([] {}, [](const std::string&) {});
    for (int film = 0; film < 2; ++film) {
      recorder.start(scratch.path("a.gif"), 4, 4, true, {});
      recorder.add({4, 4}, {});
      recorder.stop({});
    }
  }
  EXPECT_THAT(scratch.read("a.gif"), testing::StartsWith("GIF"));
  EXPECT_THAT(scratch.read("a-2.gif"), testing::StartsWith("GIF"));
}

}  // namespace
}  // namespace alluvium::test
