#include "core/text.hpp"
#include "program/program.hpp"

namespace alluvium::test {
namespace {

class Mp4 : public testing::Test {
 protected:
  /// Runs with a script for ffmpeg. It keeps its arguments, and the count of the bytes it is fed.
  Result film(const std::string& script) {
    std::filesystem::permissions(
        scratch.write("bin/ffmpeg",
                      "#!/bin/sh\nfor last; do :; done\nexec >\"${last#file:}\"\necho \"$@\" "
                      ">arguments\nwc -c >fed\n" +
                          script),
        std::filesystem::perms::owner_all);
    return run_to_end({"env", "-C", scratch.path(),
                       fmt::format("PATH={}:/usr/bin:/bin", scratch.path("bin")), ALLUVIUM_PROGRAM,
                       "run", scratch.write("a.toml", "kind='sand'\nsize=[301,200]"), "--ticks",
                       "20", "--output=" + name});
  }

  Scratch scratch;
  std::string name = "-$(touch x) y/a.mp4";
  std::string whole = R"(printf '\0\0\0\10moov\0\0\0\1mdat\0\0\0\0\0\0\0\23new')";
};

TEST_F(Mp4, GoesToFfmpegWithNoShellAndAsksForH264) {
  EXPECT_EQ(film(whole).status, 0);
  EXPECT_THAT(scratch.read(name), testing::EndsWith("new"));
  EXPECT_EQ(std::stoi(scratch.read("fed")), 11 * 301 * 200 * 4);
  EXPECT_THAT(scratch.read("arguments"), HasSubstr("-c:v h264"));
  EXPECT_FALSE(std::filesystem::exists(scratch.path("x")));
}

TEST_F(Mp4, OnlyAWholeFilmTakesItsNameWhateverFfmpegsStatus) {
  scratch.write(name, "old");
  for (const std::string& script :
       {whole + "; ! grep -q 'f mp4' arguments", whole + " | head -c 26", whole + " | tail -c 19",
        std::string(R"(printf '\0\0\0\0mdatframes')"), std::string()}) {
    const Result failed = film(script);
    EXPECT_EQ(failed.status, 1) << script;
    EXPECT_THAT(failed.err, HasSubstr("a.mp4: cannot write it: ffmpeg"));
    EXPECT_EQ(scratch.read(name), "old");
  }
}

TEST_F(Mp4, WithNoFfmpegOrNoEncoderTheRunDoesNotStart) {
  EXPECT_THAT(film("exit 1").err, HasSubstr("cannot encode H.264"));
  const Result missing =
      run_to_end({"env", "PATH=" + scratch.path(), ALLUVIUM_PROGRAM, "run", "dam", "-o",
                  scratch.path("{frame}.npy"), "-o", scratch.path("b.mp4")});
  EXPECT_THAT(missing.err, HasSubstr("needs ffmpeg"));
  EXPECT_EQ(scratch.read("00000.npy"), "");
}

}  // namespace
}  // namespace alluvium::test
