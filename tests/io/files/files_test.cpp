#include <gtest/gtest.h>

#include "io/files/files.hpp"
#include "support/errors.hpp"
#include "support/scratch.hpp"

namespace alluvium::test {
namespace {

TEST(OutputFile, LeavesTheOldFileAloneUntilItIsCommitted) {
  Scratch scratch;
  const std::string path = scratch.write("out.csv", "old");
  {
    io::OutputFile abandoned(path);
    abandoned.write("half");
  }
  EXPECT_EQ(scratch.read("out.csv"), "old");
  io::OutputFile file(path);
  file.write("new");
  file.commit();
  EXPECT_EQ(scratch.read("out.csv"), "new");
  EXPECT_EQ(scratch.entries(), 1);
}

TEST(OutputFile, WritesThroughALink) {
  Scratch scratch;
  std::filesystem::create_symlink(scratch.write("real.csv", "old"), scratch.path("link.csv"));
  io::OutputFile file(scratch.path("link.csv"));
  file.write("new");
  file.commit();
  EXPECT_EQ(scratch.read("real.csv"), "new");
}

TEST(OutputFile, SaysWhereAndWhyItCannotWrite) {
  Scratch scratch;
  scratch.write("file", "");
  EXPECT_TRUE(fails_with([&] { return io::OutputFile(scratch.path("file/a.png")); },
                         ErrorCode::write_failed, {"file/a.png", "directory"}));
  EXPECT_TRUE(fails_with([&] { return io::OutputFile(scratch.path()); }, ErrorCode::write_failed,
                         {"directory"}));
}

TEST(OutputFile, LeavesAReadOnlyFileAloneAlsoBehindALink) {
  Scratch scratch;
  std::filesystem::permissions(scratch.write("kept.alv", "old"),
                               std::filesystem::perms::owner_read);
  std::filesystem::create_symlink("kept.alv", scratch.path("link.alv"));
  for (const char* name : {"kept.alv", "link.alv", "none/../link.alv"}) {
    EXPECT_TRUE(fails_with([&] { io::write_file(scratch.path(name), "new"); },
                           ErrorCode::write_failed, {name, "read-only"}));
  }
  EXPECT_EQ(scratch.read("link.alv"), "old");
  EXPECT_EQ(scratch.entries(), 2);
}

TEST(ReadFile, RefusesAFolderAndAFileOverItsLimit) {
  Scratch scratch;
  const std::string path = scratch.write("five", "12345");
  EXPECT_EQ(io::read_file(path, 5), "12345");
  EXPECT_TRUE(fails_with([&] { return io::read_file(path, 4); }, ErrorCode::too_large, {"five"}));
  EXPECT_TRUE(fails_with([&] { return io::read_file(scratch.path(), 4); },
                         ErrorCode::unreadable_file, {"folder"}));
}

}  // namespace
}  // namespace alluvium::test
