// core/platform_windows.cpp, which no other test reaches. Every name here is outside any one code
// page.

#include <gtest/gtest.h>

#include <iostream>

#include "core/platform.hpp"
#include "io/files/files.hpp"
#include "support/errors.hpp"
#include "support/scratch.hpp"

namespace alluvium::test {
namespace {

namespace fs = std::filesystem;

std::string contents(const fs::path& file) { return io::read_file(file, 1 << 24); }

class Windows : public testing::Test {
 protected:
  /// This very program, as the child that `wmain` describes.
  [[nodiscard]] std::vector<std::string> child(std::vector<std::string> words) const {
    words.insert(words.begin(), {io::to_text(platform::program_file().value_or("")), "--child",
                                 io::to_text(file)});
    return words;
  }

  Scratch scratch;
  fs::path file = fs::path(scratch.path()) / u8"дюна 砂 é🌋.alv";
};

TEST_F(Windows, AnOutputReplacesTheOldFileOnlyWhenItIsCommittedAndKeepsEveryByte) {
  const fs::path deep = file / u8"новая" / u8"砂.csv";
  io::write_file(deep, "old");
  const std::string bytes("a\nb\r\n\x1A\0z", 8);
  io::OutputFile output(deep);
  output.write(bytes);
  EXPECT_EQ(contents(deep), "old");
  output.commit();
  EXPECT_EQ(contents(deep), bytes);
  ASSERT_EQ(std::distance(fs::directory_iterator(deep.parent_path()), {}), 1);
  EXPECT_EQ(io::to_text(fs::directory_iterator(deep.parent_path())->path().filename()), "砂.csv");
}

TEST_F(Windows, AFailureNamesTheFile) {
  io::write_file(file, "");
  EXPECT_TRUE(fails_with([&] { io::write_file(file / "a", ""); }, ErrorCode::write_failed,
                         {"дюна 砂 é🌋"}));
  EXPECT_THROW(platform::replace_file(file / "none", file), std::system_error);
}

TEST_F(Windows, ALockLastsUntilItsFileIsClosed) {
  platform::File first(file);
  ASSERT_TRUE(first.try_lock());
  EXPECT_FALSE(platform::File(file).try_lock());
  first.close();
  EXPECT_TRUE(platform::File(file).try_lock());
}

TEST_F(Windows, AProgramGetsItsArgumentsAndItsInputUnchanged) {
  const std::vector<std::string> words{"", "a b", R"(say "so")", R"(C:\a\)", R"(\\")", "砂🌋"};
  const std::string input(300'000, 'x');
  platform::Program program(child(words));
  program.write(input);
  ASSERT_TRUE(program.finish());
  std::string expected;
  for (const std::string& word : words) expected += word + '|';
  EXPECT_TRUE(contents(file) == expected + input) << contents(file).substr(0, 60);
}

TEST_F(Windows, AProgramThatFailsOrIsMissingSaysSo) {
  platform::Program program(child({}));
  EXPECT_THROW(program.write(std::string(1 << 20, 'x')), std::system_error);
  EXPECT_FALSE(program.finish());
  EXPECT_THROW(platform::Program(std::vector<std::string>{"no-such-program"}), std::system_error);
}

TEST_F(Windows, TheUserHasFoldersAndTheMachineHasMemory) {
  EXPECT_EQ(platform::settings_folder().value_or("").parent_path().filename(), "Roaming");
  EXPECT_EQ(platform::state_folder().value_or("").parent_path().filename(), "Local");
  EXPECT_GT(platform::available_memory().value_or(0), 1U << 20);
  platform::set_environment("ALLUVIUM_TEST", "set");
  EXPECT_STREQ(std::getenv("ALLUVIUM_TEST"), "set");
}

}  // namespace
}  // namespace alluvium::test

/// With "--child FILE WORD...", it writes the words and then its input to the file. With no word,
/// it fails at once.
int wmain(int argc, wchar_t** argv) {
  using namespace alluvium;
  if (argc < 3 || std::wstring_view(argv[1]) != L"--child") {
    testing::InitGoogleTest(&argc, argv);
    return RUN_ALL_TESTS();
  }
  if (argc == 3) return 1;
  std::ostringstream text;
  for (int i = 3; i < argc; ++i) text << io::to_text(argv[i]) << '|';
  text << std::cin.rdbuf();
  io::write_file(argv[2], text.str());
  return 0;
}
