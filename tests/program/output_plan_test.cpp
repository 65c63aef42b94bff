#include <map>

#include "core/text.hpp"
#include "program/program.hpp"

namespace alluvium::test {
namespace {

namespace fs = std::filesystem;

class Outputs : public testing::Test {
 protected:
  using Files = std::map<std::string, std::size_t>;

  Outputs() {
    scratch.write("pour.toml",
                  "kind='sand'\nsize=[40,300]\nspeed=4\n"
                  "[[emitter]]\nmaterial='sand'\nrect=[9,0,20,1]\nrate=0.5");
    scratch.write(
        "tank.toml",
        "kind='fluid'\nspacing=0.1\n[tank]\nsize=[1,1,0.4]\n[[liquid]]\nbox=[0,0,0,0.4,0.6,0.4]\n"
        "[[probe]]\nname='p'\npressure=[0.1,0,0.1]");
  }

  /// Its words are split at spaces. It runs in a folder beside the scenes.
  Result run(const std::string& words, const std::string& folder = "a",
             const std::string& before = "") {
    fs::create_directories(scratch.path(folder));
    return run_to_end({"env", "-C", scratch.path(folder), "sh", "-c",
                       before + "exec \"$0\" run --backend cpu --threads 1 " + words,
                       ALLUVIUM_PROGRAM});
  }

  void succeed(const std::string& words, const std::string& folder = "a") {
    const Result result = run(words, folder);
    EXPECT_EQ(result.status, 0) << words << '\n' << result.err;
  }

  void expect_refused(const std::string& words, const std::string& cause, int status = 2) {
    const Files before = files();
    const Result result = run(words);
    EXPECT_EQ(result.status, status) << words;
    EXPECT_THAT(result.err, HasSubstr(cause)) << words;
    EXPECT_EQ(files(), before) << words;
  }

  /// With a hash of each.
  Files files(const std::string& folder = "a") {
    fs::create_directories(scratch.path(folder));
    Files found;
    for (const auto& entry : fs::recursive_directory_iterator(scratch.path(folder))) {
      found[entry.path().lexically_relative(scratch.path(folder))] =
          entry.is_directory() ? 0 : std::hash<std::string>()(scratch.read(entry.path()));
    }
    return found;
  }

  Scratch scratch;
};

TEST_F(Outputs, SandInPartsLeavesTheFilesOfAnUnbrokenRun) {
  const std::string all =
      " --fps 35 -o f_{frame}.png -o d{frame}/{frame}.npy -o s_{frame}.alv -o t.csv -o end.alv";
  succeed("../pour.toml --ticks 60" + all, "whole");
  succeed("../pour.toml --ticks 0" + all);
  for (const int ticks : {14, 3, 0, 2, 41})
    succeed(fmt::format("end.alv --ticks {}{}", ticks, all));
  EXPECT_EQ(files(), files("whole"));
  for (const char* again : {"s_00005.alv --ticks 26", "s_00000.alv --ticks 60"}) {
    succeed(again + all);
    EXPECT_EQ(files(), files("whole")) << again;
  }
}

TEST_F(Outputs, SlowSandInPartsRepeatsTheSameFramesAsAnUnbrokenRun) {
  const std::string all = " -o {frame}.npy -o end.alv";
  succeed("../pour.toml --speed 0.0625 --ticks 6" + all, "whole");
  succeed("../pour.toml --speed 0.0625 --ticks 1" + all);
  for (const int ticks : {0, 2, 3}) succeed(fmt::format("end.alv --ticks {}{}", ticks, all));
  EXPECT_EQ(files(), files("whole"));
  EXPECT_TRUE(files().contains("00048.npy"));
}

TEST_F(Outputs, AFluidInPartsLeavesTheFilesOfAnUnbrokenRun) {
  const std::string all =
      " --fps 70 -o w.pvd -o t.csv -o s_{frame}.alv --surface {frame}.obj -o end.alv";
  succeed("../tank.toml --seconds 0.2" + all, "whole");
  succeed("../tank.toml --seconds 0.1" + all);
  succeed("end.alv --seconds 0.1" + all);
  EXPECT_EQ(files(), files("whole"));
  succeed("s_00005.alv --seconds 0.2" + all);
  for (const char* name : {"w_00003.vtu", "s_00005.alv", "00009.obj", "w_00014.vtu"})
    EXPECT_EQ(files()[name], files("whole")[name]) << name;
  EXPECT_THAT(scratch.read("a/t.csv"), testing::StartsWith(scratch.read("whole/t.csv")));
}

TEST_F(Outputs, AFluidThatEndedWithShortenedStepsKeepsThoseAndGoesOnUnbroken) {
  const std::string all = " --fps 100 -o w.pvd -o t.csv -o end.alv";
  succeed("../tank.toml --seconds 0.2" + all, "whole");
  succeed("../tank.toml --seconds 0.137" + all);
  const std::string first = scratch.read("a/t.csv");
  const std::string last_frame = scratch.read("a/w_00013.vtu");
  succeed("end.alv --seconds 0.063" + all);
  const std::string table = scratch.read("a/t.csv");
  ASSERT_THAT(table, testing::StartsWith(first));
  EXPECT_GT(std::stod(table.substr(first.size())), 0.137);
  EXPECT_THAT(scratch.read("whole/t.csv"), testing::EndsWith(table.substr(first.size())));
  EXPECT_TRUE(scratch.read("a/w_00013.vtu") == last_frame);
  for (const char* name : {"w.pvd", "w_00014.vtu", "w_00020.vtu"})
    EXPECT_EQ(files()[name], files("whole")[name]) << name;
}

TEST_F(Outputs, ASaveStartsANewSequenceAtZeroAndThatOneCarriesOnToo) {
  for (const char* folder : {"a", "whole"}) succeed("../pour.toml --ticks 13 -o h.alv", folder);
  succeed("h.alv --ticks 40 -o {frame}.npy -o t.csv -o end.alv", "whole");
  for (int again = 0; again < 2; ++again)
    succeed("h.alv --ticks 19 -o {frame}.npy -o t.csv -o end.alv");
  succeed("end.alv --ticks 21 -o {frame}.npy -o t.csv -o end.alv");
  EXPECT_EQ(files(), files("whole"));
  EXPECT_TRUE(files().contains("00000.npy"));
}

TEST_F(Outputs, ASaveOfAnotherRunCarriesASequenceOnIfAFrameShowsIt) {
  for (const char* folder : {"a", "whole"}) succeed("../pour.toml --ticks 16 -o h.alv", folder);
  succeed("../pour.toml --ticks 40 -o {frame}.png -o t.csv", "whole");
  succeed("../pour.toml --ticks 30 -o {frame}.png -o t.csv");
  succeed("h.alv --ticks 24 -o {frame}.png -o t.csv");
  EXPECT_EQ(files(), files("whole"));
}

TEST_F(Outputs, WhatASaveDoesNotBelongToIsNeitherAddedToNorLost) {
  succeed("../pour.toml --ticks 20 --seed 2 -o other.alv -o other{frame}.png");
  succeed("../pour.toml --ticks 20 -o {frame}.png -o t.csv -o a.gif -o own.alv");
  succeed("own.alv --ticks 3 -o later.alv");
  expect_refused("other.alv -o {frame}.png", "do not lead up to other.alv");
  expect_refused("other.alv -o t.csv", "t.csv:21: this row");
  expect_refused("later.alv -o t.csv", "t.csv:21: this row");
  expect_refused("own.alv -o {frame}.png --fps 60", "--fps 30");
  expect_refused("own.alv -o {frame}.png --speed 1", "whose run had --speed 4");
  expect_refused("own.alv -o {frame}.png --scale 2", "other options");
  expect_refused("own.alv -o {frame}.png -o a.gif", "a film cannot be added to");
  expect_refused("later.alv -o a.gif", "a film cannot be added to");
  succeed("other.alv --ticks 1 -o {frame}.png -o t.csv --replace");
  EXPECT_FALSE(files().contains("00001.png"));
  EXPECT_EQ(std::ranges::count(scratch.read("a/t.csv"), '\n'), 2);
}

TEST_F(Outputs, ATableThatASpreadsheetHasSavedCarriesOnOrSaysWhyNot) {
  succeed("../pour.toml --ticks 9 -o t.csv", "whole");
  succeed("../pour.toml --ticks 5 -o t.csv -o h.alv");
  const std::string clean = scratch.read("a/t.csv");
  for (const std::string& saved : {"\xEF\xBB\xBF" + replace_all(clean, "\n", "\r\n"),
                                   clean + "\n\n", clean.substr(0, clean.size() - 1)}) {
    scratch.write("a/t.csv", saved);
    succeed("h.alv --ticks 4 -o t.csv");
    EXPECT_EQ(scratch.read("a/t.csv"), scratch.read("whole/t.csv"));
  }
  const std::string quoted = '"' + replace_all(replace_all(clean, ",", "\",\""), "\n", "\"\n\"");
  scratch.write("a/t.csv", quoted.substr(0, quoted.size() - 1));
  succeed("h.alv --ticks 4 -o t.csv");
  EXPECT_THAT(scratch.read("a/t.csv"),
              testing::EndsWith('"' + scratch.read("whole/t.csv").substr(clean.size() - 1)));
  for (const std::string& saved :
       {replace_all(clean, ",", ";"), std::string("empty,tick\n11990,1\n")}) {
    scratch.write("a/t.csv", saved);
    expect_refused("h.alv -o t.csv", "t.csv:1: these are not this run's columns");
  }
}

TEST_F(Outputs, AShorterRunIsRefusedUnlessItIsToReplaceTheSequence) {
  scratch.write("a/20240101.npy", "no frame");
  scratch.write("short/20240101.npy", "no frame");
  succeed("../pour.toml --ticks 40 -o {frame}.npy");
  succeed("../pour.toml --ticks 47 --seed 3 -o {frame}.npy");
  expect_refused("../pour.toml --ticks 39 -o new/a.png -o {frame}.npy", "frames up to 5");
  succeed("../pour.toml --ticks 16 -o {frame}.npy --replace");
  succeed("../pour.toml --ticks 16 -o {frame}.npy", "short");
  EXPECT_EQ(files(), files("short"));
  EXPECT_EQ(scratch.read("a/20240101.npy"), "no frame");
}

TEST_F(Outputs, FramesBeyondAResumedRunStayOnlyIfTheyAreOfItsHistory) {
  succeed("../pour.toml --ticks 48 -o {frame}.alv");
  const Files first = files();
  succeed("00002.alv --ticks 8 -o {frame}.alv");
  EXPECT_EQ(files(), first);
  expect_refused("00002.alv --ticks 8 --seed 2 -o {frame}.alv", "frames up to 6");
  succeed("00002.alv --ticks 32 --seed 2 -o {frame}.alv");
  succeed("00002.alv --ticks 8 -o {frame}.alv");
  EXPECT_EQ(files(), Files(first.begin(), first.find("00004.alv")));
}

TEST_F(Outputs, NoInputIsOverwrittenHoweverItIsReached) {
  succeed("../pour.toml --ticks 16 -o in.png -o f{frame}.png");
  fs::create_symlink("in.png", scratch.path("a/link00001.png"));
  scratch.write("a/stamp.toml", "kind='sand'\n[[paint]]\nimage='f00002.png'");
  for (const char* words : {"in.png -o nodir/../in.png", "in.png -o nodir/../link00001.png",
                            "in.png -o link{frame}.png", "f00001.png -o f{frame}.png",
                            "stamp.toml --ticks 0 -o x/../f{frame}.png"})
    expect_refused(fmt::format("{} --replace", words), "is an input");
}

TEST_F(Outputs, TwoThatNeedOnePlaceAreRefusedAndOneGivenTwiceIsNot) {
  for (const char* words : {"-o w.ply --surface w.ply", "-o w{frame}.ply --surface ./w{frame}.ply",
                            "-o w00002.npy -o w{frame}.npy", "-o a_{frame}.vtu -o a-{frame}.vtu",
                            "-o a.npy -o a.npy/b.npy"})
    expect_refused(fmt::format("../tank.toml {}", words), "two outputs");
  succeed("../tank.toml --seconds 0 -o w.pvd -o w_{frame}.vtu -o a.npy -o ./a.npy");
  EXPECT_EQ(files().size(), 3U);
}

TEST_F(Outputs, AReadOnlyFileIsRefusedBeforeTheRunUnlessItIsLeftAlone) {
  succeed("../pour.toml --ticks 16 -o {frame}.npy -o h.alv");
  for (const char* name : {"a/00002.npy", "a/h.alv"})
    fs::permissions(scratch.path(name), fs::perms::owner_read);
  expect_refused("../pour.toml -o {frame}.npy --replace",
                 "00002.npy: cannot write it: it is read-only", 1);
  expect_refused("h.alv -o {frame}.npy -o h.alv", "h.alv: cannot write it: it is read-only", 1);
  succeed("h.alv --ticks 8 -o {frame}.npy");
}

TEST_F(Outputs, ALimitOnAFilesSizeIsAFullDisk) {
  succeed("../pour.toml --ticks 16 -o {frame}.npy -o end.npy");
  const Files before = files();
  for (const char* words : {"-o end.npy", "--seed 2 -o {frame}.npy"}) {
    const Result result = run(fmt::format("../pour.toml {}", words), "a", "ulimit -f 4; ");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr(".npy: cannot write it"));
    EXPECT_EQ(files(), before);
  }
}

}  // namespace
}  // namespace alluvium::test
