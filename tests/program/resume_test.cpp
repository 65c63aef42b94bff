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
              HasSubstr(fmt::format("hourglass-interrupted.alv --ticks {}", 100000000 - ticks)));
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
  EXPECT_EQ(run_fluid(save, fmt::format("{:.12g}", end - reached))["hash"],
            run_fluid(tank, fmt::format("{:g}", end))["hash"]);
}

TEST_F(Resuming, AHangUpIsARequestToEndUnlessItIsIgnored) {
  EXPECT_EQ(interrupt({"hourglass", "--ticks", "100000000", "-o", save}, SIGHUP).status, 129);
  EXPECT_GT(summary({"info", save})["ticks"], 0);
  EXPECT_EQ(scratch.entries(), 4) << "the scene, a frame, the table and the save";

  Process run({"nohup", ALLUVIUM_PROGRAM, "run", "hourglass", "--ticks", "2000", "--fps", "0.01",
               "-o", scratch.path("b{frame}.npy")});
  EXPECT_TRUE(eventually([&] { return !scratch.read("b00000.npy").empty(); }));
  run.signal(SIGHUP);
  EXPECT_EQ(run.wait(), 0);
}

TEST_F(Resuming, ThePrintedCommandCarriesEveryOutputOnWhateverItsName) {
  const std::string odd = "it's $(touch x) \"`a`\" ";
  const Arguments options{"--scale", "2", "--fps", "0.7", "--threads", "1", "--json"};
  const auto outputs_in = [&](const std::string& folder) {
    Arguments all = options;
    for (const char* name : {"{frame}.png", ".csv", ".gif"})
      all.push_back(fmt::format("--output={}/{}{}", folder, odd, name));
    return all;
  };
  const auto start = [&](const std::string& ticks, const Arguments& more) {
    Arguments all{"env", "-C",      scratch.path(), ALLUVIUM_PROGRAM, "run", "hourglass", "--seed",
                  "7",   "--ticks", ticks};
    all.insert(all.end(), more.begin(), more.end());
    return all;
  };
  Process run(start("100000000", outputs_in("-parts")));
  EXPECT_TRUE(eventually([&] { return !scratch.read("-parts/" + odd + "00001.png").empty(); }));
  run.signal(SIGINT);
  ASSERT_EQ(run.wait(), 130);
  const int reached = json::parse(run.out())["ticks"];
  const std::string first_film = scratch.read("-parts/" + odd + ".gif");

  std::string command = run.err().substr(run.err().find("alluvium run"));
  command = replace_all(command, fmt::format("--ticks {}", 100000000 - reached), "--ticks 700");
  const Result rest = run_to_end({"env", "-C", scratch.path(), "sh", "-c",
                                  R"(alluvium() { "$0" "$@"; }; )" + command, ALLUVIUM_PROGRAM});
  ASSERT_EQ(rest.status, 0) << command << rest.err;
  const Result whole = run_to_end(start(fmt::to_string(reached + 700), outputs_in("whole")));
  EXPECT_EQ(json::parse(rest.out)["hash"], json::parse(whole.out)["hash"]);
  for (const auto& entry : std::filesystem::directory_iterator(scratch.path("whole"))) {
    const std::string name = entry.path().filename().string();
    EXPECT_TRUE(scratch.read("-parts/" + name) ==
                (name.ends_with(".gif") ? first_film : scratch.read("whole/" + name)))
        << name;
  }
  EXPECT_THAT(scratch.read("-parts/" + odd + "-2.gif"), testing::StartsWith("GIF"));
  EXPECT_FALSE(std::filesystem::exists(scratch.path("x")));
}

TEST_F(Resuming, AFluidTakesAnotherSeedOnlyBeforeItsFirstStep) {
  run_fluid(tank, "0", {"-o", save});
  EXPECT_EQ(run_fluid(save, "0.05", {"--seed", "5", "-o", save})["hash"],
            run_fluid(tank, "0.05", {"--seed", "5"})["hash"]);
  run_fluid(save, "0", {"--seed", "5"});
  const Result other = alluvium({"run", save, "--seed", "6"});
  EXPECT_EQ(other.status, 2);
  EXPECT_THAT(other.err, HasSubstr("started with seed 5"));
}

TEST_F(Resuming, ADamagedSaveIsBadInput) {
  summary({"run", "dam", "--ticks", "0", "-o", save});
  const Result result = alluvium(
      {"run", scratch.write("cut.alv", scratch.read("wörld.ALV").substr(0, 900)), "-o", save});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("cut.alv: damaged save: the file ends too soon"));
}

}  // namespace
}  // namespace alluvium::test
