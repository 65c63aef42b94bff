/* With no arguments, a character wades through a pond. `pond SCENE AMOUNT [SAVE]` steps a built-in
 * scene, a scene file or a save by so many ticks or seconds, and prints its hash. */

#include <alluvium/alluvium.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(alv_status status) {
  if (status == ALV_OK) return;
  fprintf(stderr, "error %d: %s\n", (int)status, alv_error_message());
  exit(1);
}

static void wade(void) {
  alv_handle world = 0;
  const alv_sand_def def = alv_default_sand_def();
  check(alv_sand_create(&def, NULL, &world));
  uint8_t water = 0;
  check(alv_sand_material(world, "water", &water));
  const alv_brush brush = alv_default_brush(water);
  check(alv_sand_paint(world, alv_area_rect(0, 260, 480, 10), &brush));

  uint32_t id = 0;
  const alv_actor_def box = alv_default_actor_def(20, 230);
  check(alv_sand_add_actor(world, &box, &id));
  alv_actor actor;
  for (int tick = 0; tick < 300; ++tick) {
    check(alv_sand_move_actor(world, id, 1, 2, &actor));
    check(alv_step(world, 1));
  }
  alv_counts counts;
  check(alv_sand_counts(world, &counts));
  printf("at x = %d, with %" PRId64 " cells of water\n", (int)actor.cells.x, counts.of[water]);
  check(alv_release(world));
}

static void run(const char* input, double amount, const char* save) {
  alv_handle scene = 0;
  alv_handle world = 0;
  check(strchr(input, '.') ? alv_scene_read(input, &scene) : alv_scene_built_in(input, &scene));
  check(alv_world_create(scene, NULL, &world));
  check(alv_step(world, amount));
  if (save) check(alv_write(world, save));
  uint64_t hash = 0;
  check(alv_hash(world, &hash));
  printf("%016" PRIx64 "\n", hash);
  check(alv_release(world));
  check(alv_release(scene));
}

int main(int argc, char** argv) {
  if (argc < 3) {
    wade();
  } else {
    run(argv[1], strtod(argv[2], NULL), argc > 3 ? argv[3] : NULL);
  }
  return 0;
}
