#include "cli/progress.hpp"
#include "io/files/files.hpp"
#include "program/program.hpp"
#include "support/eventually.hpp"
#include "support/worlds.hpp"

namespace alluvium::test {
namespace {

class Program : public testing::Test {
 protected:
  Scratch scratch;
  std::string scene =
      scratch.write("pour.toml",
                    "kind='sand'\nsize=[70,20]\n[[paint]]\nmaterial='oil'\nrect=[0,18,70,2]\n"
                    "[[emitter]]\nmaterial='sand'\nrect=[30,0,1,1]\nuntil=5\n");
};

TEST_F(Program, TheSummaryHasEveryPromisedField) {
  const json run = summary({"run", scene, "--threads", "3", "--simd", "scalar"});
  EXPECT_EQ(run["kind"], "sand");
  EXPECT_EQ(run["size"], json({70, 20}));
  EXPECT_EQ(run["ticks"], 1000);
  EXPECT_THAT(run["hash"].get<std::string>(), testing::MatchesRegex("[0-9a-f]{16}"));
  EXPECT_EQ(run["materials"][0], "empty");
  EXPECT_EQ(run["counts"].size(), run["materials"].size());
  EXPECT_EQ(run["counts"]["sand"], 5);
  EXPECT_EQ(run["counts"]["empty"], 1400 - 145);
  EXPECT_TRUE(run["awake_chunks"].is_number_integer());
  EXPECT_GT(run["ms_per_tick"], 0);
  EXPECT_EQ(run["simd"], "scalar");
  EXPECT_EQ(run["threads"], 3);
}

TEST_F(Program, OnlyTheSeedAndTheTicksChangeTheHash) {
  const auto hash = [](Arguments more) {
    more.insert(more.begin(), {"run", "inferno", "--ticks", "12"});
    return summary(more)["hash"];
  };
  const json usual = hash({"--threads", "1"});
  EXPECT_EQ(hash({"--threads", "4"}), usual);
  EXPECT_EQ(hash({"--no-sleep", "-o", scratch.path("a.csv")}), usual);
  EXPECT_NE(hash({"--seed", "2"}), usual);
  EXPECT_EQ(summary({"run", "inferno", "--ticks", "0"})["hash"],
            summary({"info", "inferno"})["hash"]);
}

TEST_F(Program, WritesPicturesArraysAndTablesThatAgree) {
  summary({"run", "-o", scratch.path("a.PNG"), scene, "--ticks", "30", "-o", scratch.path("a.npy"),
           "-o", scratch.path("new/a.csv")});
  const std::string npy = scratch.read("a.npy");
  ASSERT_EQ(npy.size(), 128U + 1400U);
  EXPECT_EQ(npy.substr(0, 10), std::string("\x93NUMPY\x01\x00\x76\x00", 10));
  EXPECT_THAT(npy, HasSubstr("{'descr': '|u1', 'fortran_order': False, 'shape': (20, 70), }"));
  EXPECT_EQ(std::count(npy.begin() + 128, npy.end(), id("oil")), 140);

  summary({"run", scratch.path("a.PNG"), "--ticks", "0", "-o", scratch.path("b.npy")});
  EXPECT_EQ(scratch.read("b.npy"), npy);

  const std::string csv = scratch.read("new/a.csv");
  EXPECT_THAT(csv, testing::StartsWith("tick,empty,wall,stone,wood,obsidian,ice,sand,"));
  EXPECT_THAT(csv, HasSubstr("\n2,1258,0,0,0,0,0,2,0,0,0,140,0,"));
  EXPECT_EQ(std::ranges::count(csv, '\n'), 31);
}

TEST_F(Program, ASequenceHasAFrameAtTheStartAndAtEachInterval) {
  summary({"run", scene, "--ticks", "25", "--fps", "5", "-o", scratch.path("f{frame}.npy")});
  EXPECT_EQ(scratch.entries(), 1 + 3);
  summary({"run", scene, "--ticks", "24", "-o", scratch.path("end.npy")});
  EXPECT_EQ(scratch.read("f00002.npy"), scratch.read("end.npy"));
}

TEST_F(Program, FramesFollowTheSpeedOfTheSceneTheOptionOrTheSave) {
  const std::string fast = scratch.write("fast.toml", "speed=4\n" + scratch.read("pour.toml"));
  const std::string hash = summary({"run", scene, "--ticks", "24"})["hash"];
  int runs = 0;
  const auto frames = [&](Arguments arguments) {
    const std::string folder = scratch.path(std::to_string(++runs));
    arguments.insert(arguments.begin(), {"run", "--ticks", "24", "-o", folder + "/{frame}.npy"});
    EXPECT_EQ(summary(arguments)["hash"], hash);
    return std::distance(std::filesystem::directory_iterator(folder), {});
  };
  EXPECT_EQ(frames({scene}), 1 + 12);
  EXPECT_EQ(frames({fast}), 1 + 3);
  EXPECT_EQ(frames({fast, "--fps", "240"}), 1 + 24);
  EXPECT_EQ(frames({fast, "--speed", "2"}), 1 + 6);
  EXPECT_EQ(frames({scene, "--speed", "0.125"}), 1 + 96 + 1);
  const std::string save = scratch.path("a.alv");
  summary({"run", scene, "--ticks", "0", "--speed", "3", "-o", save});
  EXPECT_EQ(frames({save}), 1 + 4);
}

TEST_F(Program, InfoGivesTheSpeedAndTheAir) {
  const std::string still = scratch.write("still.toml", "kind='sand'\nspeed=0.5\nair=false");
  EXPECT_EQ(summary({"info", still})["speed"], 0.5);
  EXPECT_EQ(summary({"info", still})["air"], false);
  EXPECT_EQ(summary({"info", scene})["air"], true);
  EXPECT_THAT(alluvium({"info", still}).out, HasSubstr("no air, speed 0.5"));
}

TEST_F(Program, BadUsageIsStatusTwoWithAHintAndNoOutput) {
  const std::string picture = scratch.path("in.png");
  summary({"run", scene, "-o", picture});
  const std::vector<std::pair<Arguments, std::string>> cases{
      {{"rnu", scene}, "'run'"},
      {{"run"}, "INPUT"},
      {{"run", "avalanch"}, "'avalanche'"},
      {{"run", scene, "--tick", "5"}, "'--ticks'"},
      {{"run", scene, "--ticks", "-1"}, "whole number"},
      {{"run", scene, "--threads", "0"}, "from 1"},
      {{"run", scene, "--fps", "0"}, "--fps"},
      {{"run", scene, "--fps", "61"}, "at speed 1, --fps must be from 0.001 to 60"},
      {{"run", scene, "--speed", "0"}, "--speed must be from 0.0625 to 16"},
      {{"run", scene, "--speed", "fast"}, "--speed"},
      {{"run", "dam-break", "--speed", "2"}, "takes no --speed"},
      {{"run", scene, "--simd", "mmx"}, "scalar"},
      {{"run", scene, "-o", scratch.path("a.pgn")}, "'.png'"},
      {{"run", picture, "-o", picture}, "is an input"},
      {{"run", scratch.write("stamp.toml", "kind='sand'\n[[paint]]\nimage='in.png'"), "-o",
        picture},
       "is an input"},
      {{"run", scene, "--colour"}, "the nearest is"},
      {{"info", scratch.write("low.toml", "kind='sand'\n[[paint]]\nflutter=1")}, "move it above"},
      {{"info", scratch.write("bad.toml", "kind='sand'\nsise=[1,1]")}, "bad.toml:2:"},
      {{"bench", "snk"}, "'sink'"},
      {{scratch.path("gone.toml")}, "gone.toml"}};
  for (const auto& [arguments, hint] : cases) {
    const Result result = alluvium(arguments);
    EXPECT_EQ(result.status, 2) << hint;
    EXPECT_THAT(result.err, HasSubstr(hint));
    EXPECT_EQ(result.out, "");
  }
}

TEST_F(Program, AnOutputThatCannotBeWrittenFailsBeforeTheRun) {
  const Result result = alluvium({"run", "rain", "--ticks", "1000000000", "-o", scene + "/a.png"});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("a.png"));
}

TEST_F(Program, ListsItsScenesMaterialsAndVersion) {
  EXPECT_THAT(alluvium({"scenes"}).out, HasSubstr("avalanche"));
  EXPECT_THAT(alluvium({"materials"}).out, HasSubstr("gunpowder"));
  EXPECT_THAT(alluvium({"--version"}).out, testing::StartsWith("alluvium "));
  EXPECT_THAT(alluvium({"--help"}).out, HasSubstr("bench"));
  EXPECT_EQ(summary({"materials"})["materials"][id("sand")]["colour"], json({210, 185, 110}));
}

TEST_F(Program, TheReferencePageIsThatOfTheTable) {
  EXPECT_EQ(alluvium({"materials", "--markdown"}).out,
            io::read_file(ALLUVIUM_REFERENCE_PAGE, 1 << 20))
      << "write it again with: alluvium materials --markdown";
}

TEST_F(Program, AScenesMaterialsGoOverAPacksAndASaveCarriesBoth) {
  const std::string pack = scratch.write("pack.toml", "[[material]]\nname='tar'\nlike='oil'");
  const std::string scene = scratch.write("tar.toml", R"(kind = "sand"
    material = [{ name = "tar", reactions = [{ becomes = "pitch" }] }, { name = "pitch", like = "wood" }]
    paint = [{ material = "tar", rect = [0, 0, 10, 10] }])");
  EXPECT_THAT(alluvium({"run", scene}).err, HasSubstr("tar.toml:2:"));
  const std::string save = scratch.path("tar.alv");
  (void)summary({"run", scene, "--materials", pack, "--ticks=0", "-o", save});
  EXPECT_EQ(summary({"run", save, "--ticks=2"})["counts"]["pitch"], 100);

  const std::string more = scratch.write("more.toml", "[[material]]\nname='tar'\nreactions=[]");
  EXPECT_EQ(summary({"run", save, "--materials", more, "--ticks=2"})["counts"]["tar"], 100);
  EXPECT_EQ(alluvium({"run", pack}).status, 2);
}

TEST_F(Program, BenchTimesASceneBesideTheBaseline) {
  const json report = summary({"bench", "settled", "--repeats", "1"});
  ASSERT_EQ(report["scenes"].size(), 1U);
  EXPECT_GT(report["scenes"][0]["ms_per_tick"], 0);
  EXPECT_GT(report["scenes"][0]["baseline_ms_per_tick"], 0);
}

TEST(Progress, IsSilentOnAShortRunAndGivesTheTimeLeftOnALongOne) {
  using namespace std::chrono_literals;
  std::ostringstream out;
  const cli::Progress::Time start;
  cli::Progress progress(out, false, start);
  progress.update(1, 100, start + 900ms);
  EXPECT_EQ(out.str(), "");
  progress.update(25, 100, start + 30s);
  progress.update(26, 100, start + 31s);
  EXPECT_EQ(out.str(), "[######..................] 25%  tick 25 of 100  1:30 left\n");
}

TEST(Progress, WorkOfUnknownLengthSaysThatItGoesOnUnlessItIsShort) {
  using namespace std::chrono_literals;
  const Scratch scratch;
  std::ofstream out(scratch.path("log"));
  std::optional<cli::Heartbeat> heartbeat(std::in_place, out, "reading a.stl", 1h);
  heartbeat.emplace(out, "reading b.stl", 1ms);
  EXPECT_TRUE(eventually([&] { return scratch.read("log").starts_with("still reading b.stl"); }));
}

}  // namespace
}  // namespace alluvium::test
