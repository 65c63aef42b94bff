#include <alluvium/alluvium.h>
#include <gtest/gtest.h>

#include <alluvium/fluid.hpp>
#include <alluvium/sand.hpp>
#include <cmath>
#include <thread>

namespace alluvium::test {
namespace {

#define OK(call) ASSERT_EQ(call, ALV_OK) << alv_error_message()

class CInterface : public testing::Test {
 protected:
  void SetUp() override {
    alv_sand_def def = alv_default_sand_def();
    def.width = 192;
    def.height = 128;
    def.flutter = 0.1;
    OK(alv_sand_create(&def, nullptr, &world));
  }
  void TearDown() override { alv_release(world); }

  [[nodiscard]] std::uint64_t hash() const {
    std::uint64_t value = 0;
    EXPECT_EQ(alv_hash(world, &value), ALV_OK);
    return value;
  }

  alv_handle world = 0;
};

TEST_F(CInterface, TheSameCallsMakeTheSameSandAsInCpp) {
  SandWorld twin({.width = 192, .height = 128, .flutter = 0.1});
  const MaterialId stone = twin.material("stone");
  const MaterialId water = twin.material("water");
  alv_brush brush = alv_default_brush(water);
  brush.fill = 0.9;
  OK(alv_sand_paint(world, alv_area_rect(0, 90, 192, 38), &brush));
  twin.paint(Rect{0, 90, 192, 38}, {water, 0.9});
  brush = alv_default_brush(twin.material("wood"));
  brush.loose = true;
  OK(alv_sand_paint(world, alv_area_line(100, 20, 140, 25, 5), &brush));
  twin.paint(Line{100, 20, 140, 25, 5}, {.material = brush.material, .loose = true});
  const alv_pin pin{120, 22, 3, true};
  OK(alv_sand_add_pin(world, &pin));
  twin.add_pin({120, 22, 3});
  const std::vector<std::uint8_t> cells(600, stone);
  const std::vector<std::uint8_t> colours(2400, 200);
  OK(alv_sand_write_cells(world, {0, 40, 30, 20}, cells.data(), colours.data(), 600,
                          ALV_WRITE_OVERLAY));
  twin.write_cells({0, 40, 30, 20}, cells, {colours, true});
  alv_filter filter;
  const char* const name = "solids";
  OK(alv_sand_select(world, &name, 1, &filter));
  alv_counts taken;
  OK(alv_sand_dig(world, alv_area_circle(20, 40, 5), &filter, 17, &taken));
  EXPECT_EQ(taken.of[stone], twin.dig(Circle{20, 40, 5}, {.most = 17})[stone]);
  const alv_sand_emitter_def emitter = alv_default_sand_emitter_def(water, {60, 0, 3, 1});
  std::uint32_t id = 0;
  OK(alv_sand_add_emitter(world, &emitter, &id));
  twin.add_emitter({water, {60, 0, 3, 1}});
  const alv_actor_def box = alv_default_actor_def(40, 70);
  OK(alv_sand_add_actor(world, &box, &id));
  twin.add_actor({40, 70});
  OK(alv_sand_explode(world, 25, 55, 6, -1));
  twin.explode(25, 55, 6);
  alv_actor actor;
  for (int tick = 0; tick < 30; ++tick) {
    OK(alv_sand_move_actor(world, id, 0.5, 2, &actor));
    OK(alv_sand_repel(world, 150, 110, 12, 1));
    OK(alv_step(world, 1));
    twin.move_actor(ActorId{id}, 0.5, 2);
    twin.repel({150, 110, 12}, 1);
    twin.step();
  }
  EXPECT_TRUE(actor.on_ground);
  EXPECT_EQ((actor.touching.bits[water / 8] >> (water % 8)) & 1, 1);
  const alv_event* events = nullptr;
  std::size_t count = 0;
  OK(alv_sand_take_events(world, &events, &count, nullptr));
  ASSERT_EQ(count, twin.take_events().events.size());
  EXPECT_EQ(std::tuple(events[0].kind, events[0].x, events[0].y),
            std::tuple(ALV_EVENT_BLAST, 25, 55));
  alv_ray_hit hit;
  OK(alv_sand_cast_ray(world, {2, 0}, {2, 100}, nullptr, &hit));
  EXPECT_EQ(hit.cell_y, twin.cast_ray({2, 0, 2, 100}).value_or(RayHit()).cell_y);

  alv_handle region = 0;
  OK(alv_sand_copy_region(world, {0, 0, 64, 64}, &region));
  OK(alv_sand_scroll(world, -64, 0));
  OK(alv_sand_load_region(world, region, 128, 3));
  OK(alv_release(region));
  const Scene own = twin.copy_region({0, 0, 64, 64});
  twin.scroll(-64, 0);
  twin.load_region(own, 128, 3);
  EXPECT_EQ(hash(), twin.hash());
  const std::uint8_t* bytes = nullptr;
  OK(alv_save(world, &bytes, &count));
  EXPECT_EQ(SandWorld(Scene::load({bytes, count})).hash(), twin.hash());
}

TEST_F(CInterface, TheSameCallsMakeTheSameFluidAsInCpp) {
  const std::array matter{
      alv_default_matter_def(ALV_LIQUID, alv_shape_box({}, {0.4, 0.3, 0.4})),
      alv_default_matter_def(ALV_GRAINS_GRAVEL, alv_shape_box({0.5, 0, 0}, {0.2, 0.2, 0.4}))};
  const alv_fluid_body_def ball{alv_shape_sphere({0.2, 0.45, 0.2}, 0.1), 400, "ball"};
  alv_fluid_def def = alv_default_fluid_def();
  def.spacing = 0.04;
  def.matter = matter.data();
  def.matter_count = 2;
  def.bodies = &ball;
  def.body_count = 1;
  OK(alv_release(world));
  OK(alv_fluid_create(&def, nullptr, &world));
  FluidWorld twin({.spacing = 0.04,
                   .liquids = {{Box{{}, {0.4, 0.3, 0.4}}}},
                   .grains = {{Box{{0.5, 0, 0}, {0.2, 0.2, 0.4}}, FluidMaterial::gravel}},
                   .bodies = {{Sphere{{0.2, 0.45, 0.2}, 0.1}, 400}}});
  OK(alv_step(world, 0.1));
  twin.step(0.1);
  EXPECT_EQ(hash(), twin.hash());
  const alv_particle* particles = nullptr;
  const alv_fluid_body* bodies = nullptr;
  std::size_t count = 0;
  OK(alv_fluid_particles(world, true, &particles, &count));
  ASSERT_EQ(count, twin.particle_count());
  OK(alv_fluid_bodies(world, &bodies, &count));
  EXPECT_EQ(particles[7].id, 7);  // It is still lent.
  EXPECT_STREQ(bodies[0].name, "ball");
  EXPECT_EQ(bodies[0].position.y, twin.bodies()[0].position.y);
  alv_surface surface;
  OK(alv_fluid_surface(world, true, &surface));
  EXPECT_EQ(surface.triangle_count, twin.surface(true).triangles.size());
}

TEST_F(CInterface, EachMistakeHasItsCodeAndChangesNothing) {
  const std::uint64_t before = hash();
  alv_handle made = 0;
  std::uint8_t byte = 0;
  alv_brush brush = alv_default_brush(1);
  const alv_actor_def box = alv_default_actor_def(1, 1);
  EXPECT_EQ(alv_sand_paint(world, alv_area_rect(0, 0, 5, 5), nullptr), 1);
  EXPECT_STREQ(alv_error_message(), "'brush' is null");
  EXPECT_EQ(alv_sand_add_actor(world, &box, nullptr), 1);
  EXPECT_EQ(alv_fluid_release_body(world), 1);
  EXPECT_EQ(alv_restore(world, world), 1);
  EXPECT_EQ(alv_scene_read("no such file.alv", &made), 2);
  EXPECT_EQ(alv_scene_parse("kind =", &made), 3);
  EXPECT_EQ(alv_sand_material(world, "snad", &byte), 6);
  EXPECT_EQ(alv_sand_paint(world, alv_area{}, &brush), 7);
  brush.facing = 260;
  EXPECT_EQ(alv_sand_paint(world, alv_area_rect(0, 0, 5, 5), &brush), 7);
  for (const double ticks : {0.5, -1.0, 1e300, double{NAN}}) EXPECT_EQ(alv_step(world, ticks), 7);
  EXPECT_EQ(alv_sand_read_materials(world, {0, 0, 2, 2}, &byte, 1, 0), 7);
  EXPECT_EQ(alv_scene_load(&byte, 1, &made), 9);
  EXPECT_EQ(alv_scene_load(nullptr, 0, &made), 9);
  EXPECT_EQ(alv_sand_remove_actor(world, 1), 12);
  EXPECT_EQ(alv_write(world, "."), 100);
  EXPECT_EQ(made, 0);
  EXPECT_EQ(hash(), before);
  OK(alv_release(world));
  EXPECT_EQ(alv_step(world, 1), 12);
  EXPECT_EQ(alv_release(world), 12);
}

TEST_F(CInterface, ThreadsTakeTurnsAndOneMayReleaseWhatAnotherSteps) {
  alv_handle scene = 0;
  OK(alv_scene_built_in("volcano", &scene));
  int jobs = 0;
  const alv_execution execution{
      2, nullptr,
      [](void* calls, int32_t count, void (*job)(void*, int32_t), void* data) {
        for (++*static_cast<int*>(calls); count > 0;) job(data, --count);
      },
      &jobs};
  OK(alv_release(world));
  OK(alv_world_create(scene, &execution, &world));
  OK(alv_release(scene));
  const auto steps = [&] {
    for (int i = 0; i < 10; ++i) EXPECT_EQ(alv_step(world, 1), ALV_OK);
  };
  std::thread other(steps);
  steps();
  other.join();
  SandWorld twin(Scene::built_in("volcano"));
  twin.step(20);
  EXPECT_EQ(hash(), twin.hash());
  EXPECT_GT(jobs, 0);
  const auto release = [](void* handle, double) {
    return alv_release(*static_cast<alv_handle*>(handle)) == ALV_OK;
  };
  OK(alv_step_monitored(world, 1e9, release, &world));
}

}  // namespace
}  // namespace alluvium::test
