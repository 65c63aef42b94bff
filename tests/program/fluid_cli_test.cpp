#include "io/pictures/picture_file.hpp"
#include "program/program.hpp"

namespace alluvium::test {
namespace {

class FluidProgram : public testing::Test {
 protected:
  std::string scene(const std::string& top = "", const std::string& more = "") {
    return scratch.write("tank.toml",
                         "kind='fluid'\nspacing=0.05\n" + top +
                             "\n[tank]\nsize=[1,1,0.3]\n[[liquid]]\nbox=[0,0,0,0.3,0.4,0.3]\n"
                             "[[probe]]\nname='front'\nfront='x'\n" +
                             more);
  }

  Scratch scratch;
};

TEST_F(FluidProgram, TheSummaryHasEveryPromisedField) {
  const json run = summary({"run", scene(), "--backend", "cpu"});
  EXPECT_EQ(run["kind"], "fluid");
  EXPECT_EQ(run["solver"], "dfsph");
  EXPECT_EQ(run["backend"], "cpu");
  EXPECT_EQ(run["particles"], 288);
  EXPECT_GT(run["steps"], 100);
  EXPECT_EQ(run["seconds"], 1);
  EXPECT_THAT(run["hash"].get<std::string>(), testing::MatchesRegex("[0-9a-f]{16}"));
  EXPECT_NEAR(run["ms_per_step"].get<double>() * run["steps"].get<double>() / 1000,
              run["wall_per_second"], 1e-6);
  EXPECT_GT(run["peak_compression"], 0);
  EXPECT_LE(run["peak_compression"], 0.0005);
  EXPECT_EQ(run["outside"], 0);
}

TEST_F(FluidProgram, OutputsChangeNoResultAndTheTableHasARowForEachStep) {
  for (const char* solver : {"solver='dfsph'", "solver='relaxed'"}) {
    const json plain = summary({"run", scene(solver), "--seconds", "0.23", "--backend", "cpu"});
    const json recorded =
        summary({"run", scene(solver), "--seconds", "0.23", "--backend", "cpu", "--threads", "3",
                 "--fps", "70", "-o", scratch.path("{frame}.ply"), "-o", scratch.path("a.csv")});
    EXPECT_EQ(recorded["hash"], plain["hash"]);
    const std::string csv = scratch.read("a.csv");
    EXPECT_THAT(csv, testing::StartsWith("t,front\n"));
    EXPECT_THAT(csv, HasSubstr("\n0.23,0."));
    EXPECT_EQ(std::ranges::count(csv, '\n'), plain["steps"].get<int>() + 1);
    EXPECT_NE(scratch.read("00016.ply"), "");
    EXPECT_EQ(scratch.read("00017.ply"), "");
  }
}

TEST_F(FluidProgram, SaysWhereItSolvesAndAutoNeverTakesASoftwareGpu) {
  const json gpu =
      summary({"run", scene("solver='relaxed'"), "--seconds", "0.05", "--backend", "gpu"});
  EXPECT_EQ(gpu["backend"], "gpu");
  EXPECT_EQ(gpu["particles"], 288);
  EXPECT_EQ(gpu["outside"], 0);
  const bool software = gpu["device"].get<std::string>().ends_with("software)");
  EXPECT_EQ(summary({"run", scene(), "--seconds", "0"})["backend"], software ? "cpu" : "gpu");
}

TEST_F(FluidProgram, DrawsPicturesWithNoDisplay) {
  summary({"run", scene(), "--seconds", "0.1", "--fps", "10", "--size", "200x120", "--particles",
           "800", "-o", scratch.path("{frame}.png"), "-o", scratch.path("end.png")});
  const Picture last = io::decode_picture(scratch.read("end.png"), "end.png");
  EXPECT_EQ(last.width, 200);
  EXPECT_EQ(last.height, 120);
  EXPECT_GT(std::ranges::count_if(last.pixels, [](Colour c) { return c.b > c.r + 60; }), 100);
  EXPECT_EQ(scratch.read("00001.png"), scratch.read("end.png"));
  EXPECT_NE(scratch.read("00000.png"), scratch.read("end.png"));
}

TEST_F(FluidProgram, OverlappingLiquidIsAWarningWithItsLine) {
  const Result result =
      alluvium({"run", scene("", "[[liquid]]\nbox=[0,0,0,0.1,0.1,0.1]"), "--seconds", "0"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, testing::ContainsRegex("warning: .*tank.toml:11:.* 8 particles"));
}

TEST_F(FluidProgram, ARunThatBlowsUpSaysWhenAndKeepsWhatItWrote) {
  const std::string old = scratch.write("end.npy", "old");
  const Result result = alluvium(
      {"run",
       scene("solver='relaxed'\nsubsteps=1",
             "[[emitter]]\nposition=[0.5,0.8,0.1]\nradius=0\nvelocity=[9000,0,0]\nstart=0.1"),
       "--backend", "cpu", "-o", scratch.path("a.csv"), "-o", scratch.path("a.pvd"), "-o", old});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, testing::ContainsRegex("stopped at 0.1[0-9]* s.*likely cause"));
  EXPECT_THAT(scratch.read("a.csv"), HasSubstr("\n0.1,"));
  EXPECT_THAT(scratch.read("a.pvd"), HasSubstr("a_00003.vtu"));
  EXPECT_EQ(scratch.read("end.npy"), "old");
}

TEST_F(FluidProgram, BadUsageIsStatusTwoWithAHint) {
  const std::vector<std::pair<Arguments, std::string>> cases{
      {{"run", scene(), "--ticks", "5"}, "--seconds"},
      {{"run", "dam", "--seconds", "5"}, "--ticks"},
      {{"run", scene(), "--seconds", "-1"}, "--seconds"},
      {{"run", scene(), "--seconds", "nan"}, "--seconds"},
      {{"run", scene(), "--backend", "cpo"}, "'cpu'"},
      {{"run", scene(), "-o", scratch.path("a.vtk")}, "'.vtu'"},
      {{"run", scene(), "--look", "sped"}, "'speed'"},
      {{"run", scene(), "--size", "9000x9000"}, "8192"},
      {{"validate", "stil-water"}, "'still-water'"}};
  for (const auto& [arguments, hint] : cases) {
    const Result result = alluvium(arguments);
    EXPECT_EQ(result.status, 2) << hint;
    EXPECT_THAT(result.err, HasSubstr(hint));
  }
}

TEST_F(FluidProgram, PosesAreWrittenAfterEachStepAndCarriedOnFromASave) {
  const std::string poses = scratch.path("poses.csv");
  const std::string save = scratch.path("half.alv");
  const std::string file =
      scene("", "[[obstacle]]\nname='a,b'\nsphere=[0.75,0.5,0.125,0.05]\nspin=[0,0,900]");
  (void)summary(
      {"run", file, "--seconds", "0.1", "--backend", "cpu", "--poses", poses, "-o", save});
  (void)summary({"run", save, "--seconds", "0.1", "--backend", "cpu", "--poses", poses});
  const std::string table = scratch.read("poses.csv");
  EXPECT_THAT(table, testing::StartsWith("t,\"a,b_x\","));
  EXPECT_THAT(table, HasSubstr("\n0.1,0.75,0.5,0.125,0.7071068,0,0,0.7071068\n"));
  EXPECT_THAT(table, HasSubstr("\n0.2,0.75,0.5,0.125,"));
  EXPECT_EQ(
      alluvium({"run", save, "--poses", scratch.path("x.csv"), "-o", scratch.path("x.csv")}).status,
      2);
  EXPECT_THAT(alluvium({"run", scene(), "--poses", poses}).err, HasSubstr("no body"));
}

TEST_F(FluidProgram, APictureIsTakenFromTheScenesCameraAlsoAfterASave) {
  const auto middle_from = [&](const std::string& target) {
    const std::string file = scene("",
                                   "[[obstacle]]\nsphere=[0.8,0.5,0.15,0.1]\ncolour=[0,255,0]\n["
                                   "camera]\nposition=[2,1,2]\noutline=false\ntarget=" +
                                       target);
    (void)summary({"run", file, "--seconds", "0", "--backend", "cpu", "-o", scratch.path("a.alv")});
    (void)summary({"run", scratch.path("a.alv"), "--seconds", "0", "--backend", "cpu", "--size",
                   "32x32", "-o", scratch.path("a.png")});
    const Colour seen = io::decode_picture(scratch.read("a.png"), "a.png").at(16, 16);
    return seen.g - seen.r;
  };
  EXPECT_GT(middle_from("[0.8,0.5,0.15]"), 80);
  EXPECT_LT(middle_from("[0.8,0.9,0.15]"), 40);
}

TEST_F(FluidProgram, ValidatePrintsEachErrorBesideItsLimitAndPlots) {
  const Result result =
      alluvium({"validate", "martin-moyce", "--coarsen", "4", "-o", scratch.path()});
  EXPECT_THAT(result.out,
              testing::ContainsRegex("column height: mean error +0\\.[0-9]+ of start +limit 0.03"));
  EXPECT_EQ(result.status, result.out.find("FAILED") == std::string::npos ? 0 : 1);
  EXPECT_THAT(scratch.read("martin-moyce-front.svg"), HasSubstr("<polyline"));
}

TEST(FluidCli, LiquidWithNoRoomEndsTheRunWithStatusOneAndTheOldTableStays) {
  for (const std::string solver : {"dfsph", "relaxed"}) {
    Scratch scratch;
    const std::string scene = scratch.write(
        "sealed.toml", "kind='fluid'\nsolver='" + solver +
                           "'\nspacing=0.05\ntank={size=[0.25,2,0.25]}\n"
                           "liquid=[{box=[0,0,0,0.25,0.2,0.25]}]\n"
                           "obstacle=[{box=[0,0.25,0,0.25,0.05,0.25]}]\n"
                           "emitter=[{position=[0.125,0,0.125],radius=0.06,velocity=[0,1,0]}]");
    const Result result = alluvium({"run", scene, "--backend", "cpu", "--seconds=3", "-o",
                                    scratch.write("old.csv", "t\n1\n")});
    EXPECT_EQ(result.status, 1) << solver;
    EXPECT_THAT(result.err, testing::ContainsRegex("stopped at .* room"));
    EXPECT_EQ(scratch.read("old.csv"), "t\n1\n");
  }
}

}  // namespace
}  // namespace alluvium::test
