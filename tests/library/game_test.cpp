#include <atomic>
#include <thread>

#include "library/game.hpp"

namespace alluvium::test {
namespace {

std::vector<SandEvent> of_kind(const SandEvents& taken, SandEventKind kind) {
  std::vector<SandEvent> events = taken.events;
  std::erase_if(events, [&](const SandEvent& event) { return event.kind != kind; });
  return events;
}

TEST(Rays, OneStopsAtTheFirstFaceOfWhatItLooksFor) {
  SandWorld world({.width = 100, .height = 100});
  fill(world, Rect{20, 0, 10, 100}, "water");
  fill(world, Rect{50, 0, 10, 100}, "stone");
  const RayHit hit = world.cast_ray({10, 10, 90, 70}).value_or(RayHit());
  EXPECT_EQ(hit.material, world.material("stone"));
  EXPECT_DOUBLE_EQ(hit.x, 50);
  EXPECT_DOUBLE_EQ(hit.y, 40);
  EXPECT_DOUBLE_EQ(hit.distance, 50);
  EXPECT_EQ(hit.normal_x, -1);
  EXPECT_EQ(world.cast_ray({45, 5.5, 0, 5.5}, world.select({"liquids"})).value_or(RayHit()).cell_x,
            29);
  EXPECT_FALSE(world.cast_ray({10, 10, 49.9, 10}));
  EXPECT_FALSE(world.cast_ray({10, 10, 10, 10}));
  EXPECT_EQ(world.cast_ray({5, 5, 5, 500}).value_or(RayHit()).material, world.material("wall"));
  EXPECT_EQ(world.cast_ray({55, 5, 0, 0}).value_or(RayHit{.distance = 1}).distance, 0);
}

TEST(Rays, NoneSlipsThroughADiagonalWall) {
  SandWorld world({.width = 100, .height = 100, .open_edges = true});
  fill(world, Line{0, 99, 99, 0}, "stone");
  for (int quarter = 0; quarter < 160; ++quarter)
    EXPECT_TRUE(world.cast_ray({quarter / 4.0, 10, (quarter / 4.0) + 60, 70}));
}

TEST(Digging, ItReturnsWhatItTookOfWhatWasAskedFor) {
  SandWorld world({.width = 40, .height = 10});
  for (int x = 0; const char* name : {"stone", "sand", "water", "wall"})
    fill(world, Rect{10 * x++, 0, 10, 10}, name);
  EXPECT_EQ(world.dig(world.bounds(), {world.select({"sand", "wall"}), 30})[world.material("sand")],
            30);
  const auto taken = world.dig(world.bounds());
  EXPECT_EQ(taken[world.material("sand")], 70);
  EXPECT_EQ(taken[world.material("stone")], 100);
  EXPECT_EQ(count(world, "water") + count(world, "wall"), 200);
  EXPECT_EQ(count(world, "empty"), 200);
  EXPECT_TRUE(world.select({"flammable"})[world.material("wood")]);
  EXPECT_TRUE(fails_with([&] { (void)world.select({"snad"}); }, ErrorCode::unknown_name));
}

TEST(BulkWrites, EachCellGetsItsMaterialAndItsColour) {
  SandWorld world({.width = 3, .height = 2});
  const MaterialId stone = world.material("stone");
  const std::vector<MaterialId> cells{stone, 0, stone, stone};
  const std::vector<std::uint8_t> colours{255, 0, 0, 255, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 0, 255};
  fill(world, world.bounds(), "wood");
  world.write_cells({0, 0, 2, 2}, cells, {.colours = colours});
  EXPECT_EQ(cells_of(world, {0, 0, 2, 2}), cells);
  std::vector<std::uint8_t> pixels(16);
  world.read_pixels({0, 0, 2, 2}, pixels);
  EXPECT_TRUE(std::ranges::equal(std::span(pixels).first(8), std::span(colours).first(8)));
  EXPECT_NEAR(pixels[8], 110, 20);
  EXPECT_EQ(pixels[13], 255);
  world.write_cells({1, 0, 2, 2}, cells, {.overlay = true});
  EXPECT_EQ(count(world, "wood"), 1);

  const std::uint64_t hash = world.hash();
  EXPECT_TRUE(fails_with([&] { world.write_cells({0, 0, 3, 2}, cells); }, ErrorCode::bad_value));
  EXPECT_TRUE(fails_with([&] { world.write_cells({0, 0, 2, 1}, std::vector<MaterialId>{0, 250}); },
                         ErrorCode::bad_value));
  EXPECT_EQ(world.hash(), hash);
}

TEST(Blasts, OneMakesACraterOfItsRadiusAlsoAfterASave) {
  for (const int radius : {6, 40}) {
    SandWorld world({.width = 200, .height = 200, .collapse = false});
    fill(world, world.bounds(), "stone");
    world.step(50);
    world.explode(100, 100, radius);
    world = reopened(world);
    world.step();
    const double crater = 3.14 * radius * radius;
    EXPECT_NEAR(static_cast<double>(40000 - count(world, "stone")), crater, 0.15 * crater);
    const auto blasts = of_kind(world.take_events(), SandEventKind::blast);
    ASSERT_EQ(blasts.size(), 1);
    EXPECT_EQ(std::tuple(blasts[0].x, blasts[0].y, blasts[0].tick), std::tuple(100, 100, 51));
  }
}

TEST(Blasts, NoneTakesWallOrWater) {
  SandWorld world({.width = 100, .height = 100});
  fill(world, Rect{0, 50, 50, 50}, "water");
  fill(world, Rect{50, 0, 50, 100}, "wall");
  world.explode(20, 80, 8, 0);
  world.explode(50, 20, 8, 0);
  world.step(20);
  EXPECT_EQ(count(world, "water"), 2500);
  EXPECT_EQ(count(world, "wall"), 5000);
}

TEST(Impulses, APushAddsItsVelocityToGrainsLiquidAndBodies) {
  SandWorld world({.width = 200, .height = 100});
  fill(world, Rect{10, 10, 10, 10}, "wood", true);
  fill(world, Rect{40, 10, 4, 4}, "sand");
  fill(world, Rect{0, 60, 200, 40}, "water");
  for (int i = 0; i < 2; ++i) world.push(Rect{0, 0, 100, 100}, {1.5, -1});
  EXPECT_NEAR(world.bodies().at(0).velocity.x, 3, 1e-9);
  EXPECT_NEAR(world.bodies().at(0).spin, 0, 1e-9);
  EXPECT_EQ(world.cell(41, 11).velocity.x, 3);
  EXPECT_EQ(world.cell(41, 11).velocity.y, -2);
  EXPECT_NEAR(world.flow(50, 80).x, 3, 1e-3);
  SandWorld twin = reopened(world);
  for (SandWorld* each : {&world, &twin}) each->step(30);
  EXPECT_EQ(twin.hash(), world.hash());
}

TEST(Impulses, RepellingThrowsAHeapApartAndKeepsIt) {
  SandWorld world({.width = 300, .height = 100});
  fill(world, Rect{140, 80, 20, 20}, "sand");
  world.repel({150, 105, 50}, 14);
  world.step(100);
  for (const int x : {0, 175})
    EXPECT_GT(world.overlap(Rect{x, 0, 125, 100})[world.material("sand")], 40);
  EXPECT_EQ(count(world, "sand"), 400);
}

TEST(Events, EachKindIsToldWhereItHappens) {
  const auto first = [](SandEventKind kind, const auto& set_up) {
    SandWorld world({.width = 200, .height = 200});
    set_up(world);
    world.step(200);
    return of_kind(world.take_events(), kind).at(0);
  };
  using enum SandEventKind;
  const SandWorld names;
  const SandEvent lit = first(ignition, [](SandWorld& world) {
    fill(world, Rect{50, 195, 10, 5}, "wood");
    fill(world, Rect{50, 190, 10, 5}, "fire");
  });
  EXPECT_EQ(lit.material, names.material("wood"));
  EXPECT_NEAR(lit.y, 195, 4);
  EXPECT_NEAR(first(blast,
                    [](SandWorld& world) {
                      fill(world, Rect{50, 195, 10, 5}, "gunpowder");
                      fill(world, Rect{50, 190, 10, 5}, "fire");
                    })
                  .x,
              55, 8);
  for (const char* name : {"sand", "metal"}) {
    const SandEvent fallen = first(splash, [&](SandWorld& world) {
      fill(world, Rect{0, 150, 200, 50}, "water");
      fill(world, Rect{95, 60, 10, 10}, name, true);
    });
    EXPECT_EQ(fallen.material, names.material("water"));
    EXPECT_NEAR(fallen.x, 100, 6);
    EXPECT_NEAR(fallen.y, 150, 2);
  }
  EXPECT_NEAR(first(splash,
                    [](SandWorld& world) {
                      fill(world, Rect{0, 150, 200, 50}, "water");
                      const ActorId id = world.add_actor({.x = 100, .y = 130});
                      for (int i = 0; i < 5; ++i) world.move_actor(id, 0, 4);
                    })
                  .x,
              103, 6);
  EXPECT_EQ(
      first(breakage, [](SandWorld& world) { fill(world, Rect{90, 0, 20, 20}, "glass", true); })
          .cells,
      400);
  EXPECT_EQ(first(collapse,
                  [](SandWorld& world) {
                    fill(world, Rect{90, 0, 10, 30}, "stone");
                    world.dig(Rect{0, 0, 200, 10});
                  })
                .cells,
            200);
}

TEST(Events, WatchedReactionsAreAllCountedOrDropped) {
  SandWorld world({.width = 60, .height = 40});
  fill(world, Rect{0, 30, 60, 10}, "lava");
  fill(world, Rect{0, 10, 60, 20}, "water");
  world.watch_reactions(world.select({"lava"}), world.select({"solids"}));
  world.set_event_limit(10);
  world.step(4);
  const SandEvents taken = world.take_events();
  EXPECT_EQ(of_kind(taken, SandEventKind::reaction).size(), 10);
  EXPECT_EQ(10 + taken.dropped, 600 - count(world, "lava"));
  world.unwatch_reactions();
  world.step(20);
  EXPECT_TRUE(of_kind(world.take_events(), SandEventKind::reaction).empty());
}

TEST(Events, TheyAreTheSameWithAnyThreadsOrJobsAndChangeNothing) {
  std::atomic<int> jobs = 0;
  const auto backward_on_threads = [&](int count, const std::function<void(int)>& job) {
    std::vector<std::thread> threads;
    for (jobs += count; count > 0;) threads.emplace_back(job, --count);
    for (std::thread& thread : threads) thread.join();
  };
  const auto play = [](const Execution& execution, int limit) {
    SandWorld world(Scene::built_in("inferno"), execution);
    world.set_event_limit(limit);
    world.step(40);
    std::vector<std::array<std::int64_t, 5>> told;
    for (const SandEvent& event : world.take_events().events)
      told.push_back({static_cast<int>(event.kind), event.tick, event.x, event.y, event.cells});
    return std::pair(world.hash(), told);
  };
  const auto alone = play({.threads = 1, .simd = "scalar"}, 5000);
  EXPECT_GT(alone.second.size(), 20);
  EXPECT_EQ(play({.threads = 3}, 5000), alone);
  EXPECT_EQ(play({.threads = 3, .jobs = backward_on_threads}, 5000), alone);
  EXPECT_GT(jobs, 40);
  EXPECT_EQ(play({}, 0).first, alone.first);
}

TEST(EmitterHandles, OneMovesOrEndsJustItsEmitterAlsoAfterASave) {
  SandWorld world({.width = 100, .height = 50});
  const EmitterId gone = world.add_emitter({world.material("oil"), {0, 0, 2, 1}});
  const EmitterId kept = world.add_emitter({world.material("sand"), {0, 0, 2, 1}});
  world.remove_emitter(gone);
  world = reopened(world);
  EXPECT_EQ(world.emitters(), std::vector{kept});
  SandEmitterDef def = world.emitter(kept);
  def.rect.x = 80;
  def.duration = 10;
  world.set_emitter(kept, def);
  world.step(100);
  EXPECT_EQ(world.emitter(kept).duration, 0);
  EXPECT_GT(count(world, "sand"), 10);
  EXPECT_EQ(world.overlap(Rect{0, 0, 50, 50})[0], 2500);
  EXPECT_TRUE(fails_with([&] { world.set_emitter(gone, def); }, ErrorCode::stale_handle));
}

TEST(Monitors, OneSeesEachTickAndCanStopTheCall) {
  SandWorld world(Scene::built_in("volcano"));
  world.step(100, [](double done) { return done < 0.245; });
  EXPECT_EQ(world.ticks(), 25);
}

TEST(Game, ABlastJustOutsideTheWorldBitesIntoIt) {
  std::vector<std::int64_t> lost;
  for (const int x : {0, -1, -10, -20}) {
    SandWorld world({.width = 128, .height = 128});
    fill(world, world.bounds(), "stone");
    world.explode(x, 64, 20, 0);
    world.step();
    lost.push_back((128 * 128) - count(world, "stone"));
  }
  EXPECT_GT(lost[1], lost[0] * 8 / 10);
  EXPECT_GT(lost[2], 0);
  EXPECT_LT(lost[2], lost[0] / 2);
  EXPECT_EQ(lost[3], 0);
}

TEST(Game, ABodyDrivesNothingThroughAWall) {
  for (const char* filling : {"sand", "water"}) {
    for (const int thickness : {1, 4}) {
      SandWorld world({.width = 128, .height = 128});
      fill(world, Rect{63, 0, thickness, 128}, "wall");
      fill(world, Rect{0, 60, 63, 68}, filling);
      fill(world, Rect{40, 40, 15, 15}, "metal", true);
      world.step();
      for (int tick = 0; tick < 150; ++tick) {
        const auto body = world.bodies().at(0);
        world.launch(static_cast<int>(body.x), static_cast<int>(body.y),
                     {15, static_cast<double>((tick * 7 % 31) - 15)}, 20);
        world.step();
      }
      EXPECT_EQ(world.overlap(Rect{63, 0, 65, 128})[world.material(filling)], 0)
          << filling << " through " << thickness;
    }
  }
}

}  // namespace
}  // namespace alluvium::test
