// `run --look`, for sand.

#include "io/pictures/picture_file.hpp"
#include "program/program.hpp"

namespace alluvium::test {
namespace {

class RunLook : public testing::Test {
 protected:
  /// Three frames, of a world with nothing at its top right.
  Result run(Arguments more, const char* setting = "ASAN_OPTIONS=detect_leaks=0") {
    more.insert(more.begin(), {"env", "-i", setting, ALLUVIUM_PROGRAM, "run", scene, "--ticks=4",
                               "--scale=2", "--json"});
    return run_to_end(more);
  }

  Scratch scratch;
  std::string scene = scratch.write("pools.toml",
                                    "kind='sand'\nsize=[64,48]\npaint=[{material='lava',rect=[0,40,"
                                    "16,8]},{material='water',rect=[44,28,20,20]}]");
};

constexpr const char* no_drivers = "VK_LOADER_DRIVERS_DISABLE=*";

TEST_F(RunLook, StudioChangesPicturesSequencesAndFilmsAndNothingElse) {
  const auto outputs = [&](const std::string& folder, Arguments arguments) {
    for (const char* name : {"a.png", "{frame}.png", "a.gif", "a.npy", "a.csv"})
      arguments.insert(arguments.end(), {"-o", scratch.path(folder + name)});
    const Result result = run(arguments);
    EXPECT_EQ(result.status, 0) << result.err;
    return json::parse(result.out)["hash"];
  };
  const json hash = outputs("usual-", {});
  EXPECT_EQ(outputs("plain-", {"--look", "plain"}), hash);
  EXPECT_EQ(outputs("studio-", {"--look", "Studio"}), hash);
  for (const std::string name : {"a.png", "00002.png", "a.gif", "a.npy", "a.csv"}) {
    const std::string usual = scratch.read("usual-" + name);
    ASSERT_FALSE(usual.empty()) << name;
    EXPECT_TRUE(scratch.read("plain-" + name) == usual) << name;
    EXPECT_EQ(scratch.read("studio-" + name) == usual, name == "a.npy" || name == "a.csv") << name;
  }
  EXPECT_TRUE(scratch.read("studio-00002.png") == scratch.read("studio-a.png"));

  const Picture picture = io::decode_picture(scratch.read("studio-a.png"), "a.png");
  EXPECT_EQ(std::pair(picture.width, picture.height), std::pair(128, 96));
  EXPECT_GT(picture.at(16, 66).r, picture.at(120, 4).r + 30);
}

TEST_F(RunLook, ALookOfTheOtherKindOfWorldOrOfNoneIsRefused) {
  for (const auto& [result, cause] :
       {std::pair(run({"--look=studoi"}), "did you mean 'studio'"),
        {run({"--look=speed"}), "is sand, so its --look is one of: plain, studio"},
        {alluvium({"run", "dam-break", "--look=studio"}), "is a fluid, so its --look is one of"}}) {
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr(cause));
  }
}

TEST_F(RunLook, OnlyStudioPicturesNeedAGpu) {
  const std::string picture = scratch.path("a.png");
  const Result refused = run({"--look=studio", "-o", picture}, no_drivers);
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.err, HasSubstr("--look studio: no GPU was found"));
  EXPECT_FALSE(std::filesystem::exists(picture));
  EXPECT_EQ(run({"--look=studio", "-o", scratch.path("a.csv")}, no_drivers).status, 0);
  EXPECT_EQ(run({"-o", picture}, no_drivers).status, 0);
}

}  // namespace
}  // namespace alluvium::test
