#include "studio/disk/recorder.hpp"

#include <gmock/gmock.h>

#include "support/eventually.hpp"
#include "support/scratch.hpp"

namespace alluvium::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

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
