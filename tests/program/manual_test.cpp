#include <sstream>

#include "core/text.hpp"
#include "program/program.hpp"

namespace alluvium::test {
namespace {

using testing::Contains;
using testing::ElementsAre;

std::vector<std::string> words_in(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

/// What bash offers for the last word of a line, in a folder that holds "dune.toml".
std::vector<std::string> offered(const Arguments& line) {
  Scratch scratch;
  scratch.write("dune.toml", "");
  Arguments arguments{"bash", "-c", R"(cd "$0" && eval "$1" && COMP_WORDS=(alluvium "${@:2}") &&
                        COMP_CWORD=$(($# - 1)) &&
                        _alluvium alluvium "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}";
                        echo "${COMPREPLY[@]}")",
                      scratch.path(), alluvium({"generate", "bash"}).out};
  arguments.insert(arguments.end(), line.begin(), line.end());
  const Result result = run_to_end(arguments);
  EXPECT_EQ(result.err, "");
  return words_in(result.out);
}

TEST(Manual, BashCompletesCommandsScenesFilesAndValues) {
  EXPECT_THAT(offered({"ru"}), ElementsAre("run"));
  EXPECT_THAT(offered({"volc"}), ElementsAre("volcano"));
  EXPECT_THAT(offered({"run", "dun"}), ElementsAre("dune.toml"));
  EXPECT_THAT(offered({"run", "--ti"}), ElementsAre("--ticks"));
  EXPECT_THAT(offered({"run", "--ticks", ""}), ElementsAre());
  EXPECT_THAT(offered({"run", "-o", ""}), ElementsAre("dune.toml"));
  EXPECT_THAT(offered({"volcano", "--backend", "=", "g"}), ElementsAre("gpu"));
  EXPECT_THAT(offered({"validate", "kra"}), ElementsAre("kramer-sphere"));
  EXPECT_THAT(offered({"run", "--use", "liq"}), ElementsAre("liquid", "nitrogen"));
  EXPECT_THAT(offered({"scenes", "--ti"}), ElementsAre());
}

TEST(Manual, EachOptionThatHelpNamesIsInTheManPageAndTheCompletions) {
  const std::string man = replace_all(alluvium({"generate", "man"}).out, "\\-", "-");
  const std::string zsh = alluvium({"generate", "zsh"}).out;
  const std::string fish = alluvium({"generate", "fish"}).out;
  int options = 0;
  for (const std::string command : {"play", "run", "bench", "validate", "materials", "info"}) {
    const std::size_t start = man.find(".SS " + command);
    ASSERT_NE(start, std::string::npos) << command;
    const std::string section = man.substr(start, man.find("\n.S", start) - start);
    const std::vector<std::string> in_bash = offered({command, "-"});
    for (const std::string& word : words_in(alluvium({command, "--help"}).out)) {
      if (!word.starts_with("--")) continue;
      ++options;
      EXPECT_THAT(section, HasSubstr(word + "\\fR"));
      EXPECT_THAT(in_bash, Contains(word));
      EXPECT_THAT(zsh, HasSubstr(word));
      EXPECT_THAT(fish, HasSubstr(" -l " + word.substr(2) + ' '));
    }
  }
  EXPECT_GT(options, 40);
}

}  // namespace
}  // namespace alluvium::test
