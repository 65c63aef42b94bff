#include "core/text.hpp"
#include "program/program.hpp"
#include "support/eventually.hpp"

namespace alluvium::test {
namespace {

class Resuming : public testing::Test {
 protected:
  /// Interrupts a run once it has written its first frame.
  Result interrupt(Arguments arguments, int signal) {
    arguments.insert(arguments.begin(), {ALLUVIUM_PROGRAM, "run"});
    arguments.insert(arguments.end(), {"--json", "-o", scratch.path("{frame}.npy"), "--fps", "0.01",
                                       "-o", scratch.path("table.csv")});
    Process run(arguments);
    EXPECT_TRUE(eventually([&] { return !run.running() || !scratch.read("00000.npy").empty(); }));
    std::this_thread::sleep_for(std::chrono::milliseconds(30));
    run.signal(signal);
    const int status = run.wait();
    return {status, run.out(), run.err()};
  }

  static json run_fluid(const std::string& input, const std::string& seconds, Arguments more = {}) {
    more.insert(more.begin(), {"run", input, "--backend", "cpu", "--seconds", seconds});
    return summary(more);
  }

  Scratch scratch;
  std::string save = scratch.path("wörld.ALV");
  std::string tank = scratch.write("tank.toml",
                                   "kind='fluid'\nspacing=0.1\n[tank]\nsize=[1,1,0.4]\nsway=[0,0,9]"
                                   "\n[[liquid]]\nbox=[0,0,0,0.4,0.6,0.4]");
};

TEST_F(Resuming, SandInTwoRunsEqualsOne) {
  summary({"run", "volcano", "--ticks", "70", "-o", save});
  summary({"run", save, "--ticks", "30", "-o", save});
  const json whole = summary({"run", "volcano", "--ticks", "100"});
  EXPECT_EQ(summary({"info", save})["hash"], whole["hash"]);
  EXPECT_EQ(summary({"run", save, "--ticks", "0"})["ticks"], 100);
}

TEST_F(Resuming, AFluidInTwoRunsEqualsOneWhereverTheFirstEnds) {
  const json whole = run_fluid(tank, "0.23");
  for (const auto& [first, second] : {std::pair("0", "0.23"),
                                      {"0.1", "0.13"},
                                      {"0.1003", "0.1297"},
                                      {"0.137", "0.093"},
                                      {"0.23", "0"}}) {
    run_fluid(tank, first, {"-o", save});
    run_fluid(save, "0", {"-o", save});
    const json rest = run_fluid(save, second);
    EXPECT_EQ(rest["hash"], whole["hash"]) << first;
    EXPECT_EQ(rest["steps"], whole["steps"]) << first;
    EXPECT_EQ(rest["seconds"], 0.23) << first;
  }
}

TEST_F(Resuming, CtrlCOnSandWritesTheOutputsAndASave) {
  const Result stopped =
      interrupt({"hourglass", "--ticks", "100000000", "-o", scratch.path("end.png")}, SIGINT);
  EXPECT_EQ(stopped.status, 130);
  const json reached = json::parse(stopped.out);
  const int ticks = reached["ticks"];
  EXPECT_THAT(stopped.err,
              HasSubstr(concat("hourglass-interrupted.alv\" --ticks ", 100000000 - ticks)));
  EXPECT_EQ(std::ranges::count(scratch.read("table.csv"), '\n'), ticks + 1);
  EXPECT_THAT(scratch.read("end.png"), HasSubstr("IEND"));
  EXPECT_EQ(summary({"info", scratch.path("hourglass-interrupted.alv")})["hash"], reached["hash"]);
}

TEST_F(Resuming, AFluidThatIsTerminatedGoesOnAsAnUnbrokenRun) {
  const Result stopped =
      interrupt({tank, "--backend", "cpu", "--seconds", "100000", "-o", save}, SIGTERM);
  EXPECT_EQ(stopped.status, 143);
  const double reached = json::parse(stopped.out)["seconds"];
  const double end = std::ceil(reached * 10 + 1) / 10;
  EXPECT_EQ(run_fluid(save, concat(std::setprecision(12), end - reached))["hash"],
            run_fluid(tank, concat(end))["hash"]);
}

TEST_F(Resuming, ADamagedSaveIsBadInput) {
  summary({"run", "dam", "--ticks", "0", "-o", save});
  const Result result = alluvium(
      {"run", scratch.write("cut.alv", scratch.read("wörld.ALV").substr(0, 900)), "-o", save});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("cut.alv: damaged save: the file ends too soon"));
}

TEST(Mp4, GoesToFfmpegWithNoShellAndOnlyAWholeFilmTakesItsName) {
  Scratch scratch;
  const auto film = [&](const std::string& script) {
    std::filesystem::permissions(
        scratch.write("bin/ffmpeg", "#!/bin/sh\nfor last; do :; done\n" + script),
        std::filesystem::perms::owner_all);
    return run_to_end({"env", "-C", scratch.path(),
                       concat("PATH=", scratch.path("bin"), ":/usr/bin:/bin"), ALLUVIUM_PROGRAM,
                       "run", scratch.write("a.toml", "kind='sand'\nsize=[301,200]"), "--ticks",
                       "80", "--output=-$(touch x) y/a.mp4"});
  };
  EXPECT_EQ(film(R"(wc -c >"${last#file:}")").status, 0);
  EXPECT_EQ(std::stoi(scratch.read("-$(touch x) y/a.mp4")), 11 * 301 * 200 * 4);
  EXPECT_FALSE(std::filesystem::exists(scratch.path("x")));

  const Result failed = film(R"(echo half >"${last#file:}"; exit 1)");
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.err, HasSubstr("a.mp4: cannot write it: ffmpeg"));
  EXPECT_EQ(std::stoi(scratch.read("-$(touch x) y/a.mp4")), 11 * 301 * 200 * 4);

  const Result missing = run_to_end({"env", "PATH=" + scratch.path(), ALLUVIUM_PROGRAM, "run",
                                     "dam", "-o", scratch.path("b.mp4")});
  EXPECT_THAT(missing.err, HasSubstr("needs ffmpeg"));
}

}  // namespace
}  // namespace alluvium::test
