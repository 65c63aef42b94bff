/* Alluvium for C99, and for every language that can call it. Link to `alluvium::c`.
 *
 * A function does what the C++ member of its name does, and those headers give the units, the
 * ranges and the defaults. Later versions only add to this one: no number or layout here changes.
 *
 * - A function that can fail returns a status, and then has changed nothing. `alv_error_message`
 *   has the cause.
 * - Text is UTF-8, and ends with a zero.
 * - A pointer may be null only where that is said, or with a count of 0.
 * - What comes back by a pointer to a pointer is lent. It lasts until the same function is called
 *   with the same handle, or that handle is released.
 * - Any thread may use any handle. Calls with the same one take turns.
 */
#ifndef ALLUVIUM_ALLUVIUM_H
#define ALLUVIUM_ALLUVIUM_H

/* NOLINTBEGIN(modernize-*, performance-enum-size, readability-identifier-naming): this is C. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if !defined(_WIN32)
#define ALV_API __attribute__((visibility("default")))
#elif defined(ALV_EXPORTS)
#define ALV_API __declspec(dllexport)
#else
#define ALV_API __declspec(dllimport)
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors and handles ---- */

typedef int32_t alv_status;
enum {
  ALV_OK = 0,
  /* The input is at fault. */
  ALV_ERROR_USAGE = 1, /* A null pointer, or a handle of another kind. */
  ALV_ERROR_UNREADABLE_FILE = 2,
  ALV_ERROR_SYNTAX = 3,
  ALV_ERROR_UNKNOWN_KEY = 4,
  ALV_ERROR_MISSING_KEY = 5,
  ALV_ERROR_UNKNOWN_NAME = 6,
  ALV_ERROR_BAD_VALUE = 7,
  ALV_ERROR_BAD_MESH = 8,
  ALV_ERROR_DAMAGED_SAVE = 9,
  ALV_ERROR_NEWER_SAVE = 10,
  ALV_ERROR_TOO_LARGE = 11,
  ALV_ERROR_STALE_HANDLE = 12,
  /* From 100 up, the run has failed. After all but the first, restore or release the world. */
  ALV_ERROR_WRITE_FAILED = 100,
  ALV_ERROR_UNSTABLE = 101,
  ALV_ERROR_OUT_OF_MEMORY = 102,
  ALV_ERROR_INTERNAL = 103
};

/* A scene, a world or a snapshot. None is 0, and no number is used twice. */
typedef uint64_t alv_handle;

/* Such as "0.1.0". */
ALV_API const char* alv_version(void);
/* Of this thread's last failure. */
ALV_API const char* alv_error_message(void);
/* 0 is allowed. */
ALV_API alv_status alv_release(alv_handle handle);

/* All zeros gives the defaults, and so does a null pointer to one. */
typedef struct alv_execution {
  int32_t threads;
  const char* simd; /* It may be null, and so may the next. */
  /* Must call `job(data, i)` once for each `i` below `count`, and return when all have. */
  void (*jobs)(void* context, int32_t count, void (*job)(void* data, int32_t index), void* data);
  void* context;
} alv_execution;

/* ---- Scenes and saves ---- */

enum { ALV_SAND = 0, ALV_FLUID = 1 };

ALV_API alv_status alv_scene_parse(const char* toml, alv_handle* scene);
ALV_API alv_status alv_scene_built_in(const char* name, alv_handle* scene);
/* A scene file or a save. */
ALV_API alv_status alv_scene_read(const char* path, alv_handle* scene);
ALV_API alv_status alv_scene_load(const uint8_t* save, size_t size, alv_handle* scene);
/* These three take a scene or a world. */
ALV_API alv_status alv_kind(alv_handle handle, int32_t* kind);
ALV_API alv_status alv_save(alv_handle handle, const uint8_t** bytes, size_t* size);
ALV_API alv_status alv_write(alv_handle handle, const char* path);

/* ---- Either kind of world ---- */

ALV_API alv_status alv_world_create(alv_handle scene, const alv_execution* execution,
                                    alv_handle* world);
/* Ticks of sand, or seconds of fluid. */
ALV_API alv_status alv_step(alv_handle world, double amount);
ALV_API alv_status alv_step_monitored(alv_handle world, double amount,
                                      bool (*monitor)(void* context, double done), void* context);
ALV_API alv_status alv_hash(alv_handle world, uint64_t* hash);
ALV_API alv_status alv_snapshot(alv_handle world, alv_handle* snapshot);
ALV_API alv_status alv_restore(alv_handle world, alv_handle snapshot);
ALV_API alv_status alv_emitters(alv_handle world, const uint32_t** emitters, size_t* count);
ALV_API alv_status alv_remove_emitter(alv_handle world, uint32_t emitter);

/* ---- Sand ---- */

typedef struct alv_sand_def {
  int32_t width, height;
  uint64_t seed;
  double flutter;
  bool open_edges, levelling, air, collapse;
} alv_sand_def;

typedef struct alv_sand_info {
  int32_t width, height;
  int64_t ticks;
  bool at_rest;
} alv_sand_info;

typedef struct alv_rect {
  int32_t x, y, width, height;
} alv_rect;

typedef struct alv_vec2 {
  double x, y;
} alv_vec2;

/* Make one with `alv_area_rect`, `alv_area_circle` or `alv_area_line`. */
typedef struct alv_area {
  int32_t kind, x, y, a, b;
  double size;
} alv_area;

/* Bit `id % 8` of byte `id / 8` is for that material. */
typedef struct alv_filter {
  uint8_t bits[32];
} alv_filter;

typedef struct alv_material_info {
  const char *name, *about, *kind;
  uint8_t colour[3];
} alv_material_info;

enum { ALV_FACING_LEFT, ALV_FACING_RIGHT, ALV_FACING_UP, ALV_FACING_DOWN, ALV_FACING_USUAL };

typedef struct alv_brush {
  double fill;
  alv_vec2 velocity;
  int32_t facing;
  uint8_t material;
  bool only_empty, loose;
} alv_brush;

typedef struct alv_sand_emitter_def {
  alv_rect rect;
  double rate;
  alv_vec2 velocity;
  int64_t duration; /* -1 is for ever. */
  uint8_t material;
} alv_sand_emitter_def;

typedef struct alv_cell {
  alv_vec2 velocity, flow;
  double heat;
  uint8_t material;
  bool charged;
} alv_cell;

typedef struct alv_sand_body {
  alv_rect bounds;
  double x, y, angle;
  alv_vec2 velocity;
  double spin;
  int32_t cells;
  bool asleep;
} alv_sand_body;

typedef struct alv_pin {
  int32_t x, y;
  double spin;
  bool is_motor;
} alv_pin;

typedef struct alv_actor_def {
  double x, y;
  int32_t width, height, step_height, shove;
  double mass; /* 0 is for its area. */
} alv_actor_def;

typedef struct alv_actor {
  alv_actor_def def;
  alv_rect cells;
  double immersion, heat;
  alv_vec2 ground_velocity;
  alv_filter touching;
  uint32_t id;
  bool on_ground, blocked_up, blocked_left, blocked_right;
} alv_actor;

typedef struct alv_ray_hit {
  double x, y, distance;
  int32_t cell_x, cell_y, normal_x, normal_y;
  uint8_t material;
  bool found; /* If not, the rest is 0. */
} alv_ray_hit;

enum {
  ALV_EVENT_BLAST,
  ALV_EVENT_IGNITION,
  ALV_EVENT_SPLASH,
  ALV_EVENT_BREAKAGE,
  ALV_EVENT_COLLAPSE,
  ALV_EVENT_REACTION
};

typedef struct alv_event {
  int64_t tick;
  double speed;
  int32_t kind, x, y, cells;
  uint8_t material, result;
} alv_event;

/* Cells of each material, by id. */
typedef struct alv_counts {
  int64_t of[256];
} alv_counts;

/* For `alv_sand_write_cells`. */
enum { ALV_WRITE_OVERLAY = 1, ALV_WRITE_LOOSE = 2 };

ALV_API alv_sand_def alv_default_sand_def(void);
ALV_API alv_brush alv_default_brush(uint8_t material);
ALV_API alv_sand_emitter_def alv_default_sand_emitter_def(uint8_t material, alv_rect rect);
ALV_API alv_actor_def alv_default_actor_def(double x, double y);
ALV_API alv_area alv_area_rect(int32_t x, int32_t y, int32_t width, int32_t height);
ALV_API alv_area alv_area_circle(int32_t x, int32_t y, double radius);
ALV_API alv_area alv_area_line(int32_t x0, int32_t y0, int32_t x1, int32_t y1, int32_t width);

ALV_API alv_status alv_sand_create(const alv_sand_def* def, const alv_execution* execution,
                                   alv_handle* world);
ALV_API alv_status alv_sand_get_info(alv_handle world, alv_sand_info* info);

ALV_API alv_status alv_sand_add_materials(alv_handle world, const char* toml);
ALV_API alv_status alv_sand_material(alv_handle world, const char* name, uint8_t* material);
ALV_API alv_status alv_sand_materials(alv_handle world, const alv_material_info** materials,
                                      size_t* count);
ALV_API alv_status alv_sand_select(alv_handle world, const char* const* names, size_t count,
                                   alv_filter* filter);

ALV_API alv_status alv_sand_paint(alv_handle world, alv_area area, const alv_brush* brush);
/* `count` is that of the cells. `colours` has four bytes for each, or is null. */
ALV_API alv_status alv_sand_write_cells(alv_handle world, alv_rect rect, const uint8_t* materials,
                                        const uint8_t* colours, size_t count, uint32_t flags);
/* `only` and `taken` may be null. With a `most` of -1 there is no limit. */
ALV_API alv_status alv_sand_dig(alv_handle world, alv_area area, const alv_filter* only,
                                int64_t most, alv_counts* taken);
/* A `debris` of -1 is fire. */
ALV_API alv_status alv_sand_explode(alv_handle world, int32_t x, int32_t y, int32_t radius,
                                    int32_t debris);
ALV_API alv_status alv_sand_push(alv_handle world, alv_area area, alv_vec2 velocity);
ALV_API alv_status alv_sand_repel(alv_handle world, int32_t x, int32_t y, double radius,
                                  double speed);
ALV_API alv_status alv_sand_stir(alv_handle world, alv_area area, alv_vec2 velocity);
ALV_API alv_status alv_sand_add_heat(alv_handle world, alv_area area, int32_t degrees);
/* `found` may be null, here and for `grab` and `launch`. */
ALV_API alv_status alv_sand_click(alv_handle world, int32_t x, int32_t y, bool* found);

ALV_API alv_status alv_sand_add_emitter(alv_handle world, const alv_sand_emitter_def* def,
                                        uint32_t* emitter);
ALV_API alv_status alv_sand_set_emitter(alv_handle world, uint32_t emitter,
                                        const alv_sand_emitter_def* def);
ALV_API alv_status alv_sand_get_emitter(alv_handle world, uint32_t emitter,
                                        alv_sand_emitter_def* def);

ALV_API alv_status alv_sand_add_actor(alv_handle world, const alv_actor_def* def, uint32_t* actor);
/* `state` may be null. */
ALV_API alv_status alv_sand_move_actor(alv_handle world, uint32_t actor, double dx, double dy,
                                       alv_actor* state);
ALV_API alv_status alv_sand_set_actor(alv_handle world, uint32_t actor, const alv_actor_def* def);
ALV_API alv_status alv_sand_get_actor(alv_handle world, uint32_t actor, alv_actor* state);
ALV_API alv_status alv_sand_remove_actor(alv_handle world, uint32_t actor);
ALV_API alv_status alv_sand_actors(alv_handle world, const uint32_t** actors, size_t* count);

ALV_API alv_status alv_sand_loosen(alv_handle world, alv_area area);
ALV_API alv_status alv_sand_make_bodies(alv_handle world);
ALV_API alv_status alv_sand_add_pin(alv_handle world, const alv_pin* pin);
ALV_API alv_status alv_sand_remove_pins(alv_handle world, alv_rect rect);
ALV_API alv_status alv_sand_grab(alv_handle world, int32_t x, int32_t y, bool* found);
ALV_API alv_status alv_sand_drag(alv_handle world, int32_t x, int32_t y);
ALV_API alv_status alv_sand_release(alv_handle world);
ALV_API alv_status alv_sand_launch(alv_handle world, int32_t x, int32_t y, alv_vec2 velocity,
                                   double spin, bool* found);
ALV_API alv_status alv_sand_bodies(alv_handle world, const alv_sand_body** bodies, size_t* count);
/* Where there is none, it has no cells. */
ALV_API alv_status alv_sand_body_at(alv_handle world, int32_t x, int32_t y, alv_sand_body* body);
ALV_API alv_status alv_sand_pins(alv_handle world, const alv_pin** pins, size_t* count);

/* `dropped` may be null. */
ALV_API alv_status alv_sand_take_events(alv_handle world, const alv_event** events, size_t* count,
                                        int64_t* dropped);
ALV_API alv_status alv_sand_set_event_limit(alv_handle world, int32_t limit);
ALV_API alv_status alv_sand_watch_reactions(alv_handle world, const alv_filter* from,
                                            const alv_filter* to);
ALV_API alv_status alv_sand_unwatch_reactions(alv_handle world);

ALV_API alv_status alv_sand_cell(alv_handle world, int32_t x, int32_t y, alv_cell* cell);
/* `stops` may be null. */
ALV_API alv_status alv_sand_cast_ray(alv_handle world, alv_vec2 from, alv_vec2 to,
                                     const alv_filter* stops, alv_ray_hit* hit);
ALV_API alv_status alv_sand_overlap(alv_handle world, alv_area area, alv_counts* counts);
ALV_API alv_status alv_sand_counts(alv_handle world, alv_counts* counts);
/* `size` and `stride` are in elements of `out`. */
ALV_API alv_status alv_sand_read_materials(alv_handle world, alv_rect rect, uint8_t* out,
                                           size_t size, size_t stride);
ALV_API alv_status alv_sand_read_pixels(alv_handle world, alv_rect rect, uint8_t* out, size_t size,
                                        size_t stride);
ALV_API alv_status alv_sand_read_heat(alv_handle world, alv_rect rect, float* out, size_t size,
                                      size_t stride);
ALV_API alv_status alv_sand_read_pressure(alv_handle world, alv_rect rect, float* out, size_t size,
                                          size_t stride);
ALV_API alv_status alv_sand_read_flow(alv_handle world, alv_rect rect, float* out, size_t size,
                                      size_t stride);
ALV_API alv_status alv_sand_take_changes(alv_handle world, const alv_rect** rects, size_t* count);

ALV_API alv_status alv_sand_copy_region(alv_handle world, alv_rect rect, alv_handle* scene);
ALV_API alv_status alv_sand_load_region(alv_handle world, alv_handle scene, int32_t x, int32_t y);
ALV_API alv_status alv_sand_unload_region(alv_handle world, alv_rect rect);
ALV_API alv_status alv_sand_scroll(alv_handle world, int32_t dx, int32_t dy);

/* ---- Fluid ---- */

typedef struct alv_vec3 {
  double x, y, z;
} alv_vec3;

enum { ALV_SHAPE_BOX, ALV_SHAPE_SPHERE, ALV_SHAPE_MESH };

/* Only an obstacle or a body can be a mesh. */
typedef struct alv_shape {
  int32_t kind;
  bool hollow;
  alv_vec3 position; /* A box's corner, or a sphere's centre. */
  alv_vec3 size;
  double radius;
  const float* vertices;     /* Three numbers for each. */
  const uint32_t* triangles; /* The same. */
  size_t vertex_count, triangle_count;
} alv_shape;

enum {
  ALV_LIQUID,
  ALV_GRAINS_SAND,
  ALV_GRAINS_GRAVEL,
  ALV_GRAINS_SOIL,
  ALV_GRAINS_CLAY,
  ALV_GRAINS_MUD,
  ALV_GRAINS_SNOW
};

/* Liquid or grains. From `density` on, -1 is for the material's own. */
typedef struct alv_matter_def {
  alv_shape shape;
  alv_vec3 velocity;
  int32_t material;
  bool fixed;
  double density, viscosity, friction_angle, cohesion, grain_size, porosity, moisture;
} alv_matter_def;

typedef struct alv_fluid_body_def {
  alv_shape shape;
  double density;   /* With 0, nothing moves it. */
  const char* name; /* It may be null. */
  alv_vec3 rotation, velocity, spin;
} alv_fluid_body_def;

enum { ALV_SOLVER_DFSPH, ALV_SOLVER_RELAXED, ALV_SOLVER_MPM };

typedef struct alv_fluid_def {
  int32_t solver;
  double spacing;
  alv_vec3 tank, gravity;
  uint64_t seed;
  int64_t particle_limit;
  const alv_matter_def* matter;
  const alv_shape *obstacles, *drains;
  const alv_fluid_body_def* bodies;
  size_t matter_count, obstacle_count, drain_count, body_count;
} alv_fluid_def;

typedef struct alv_fluid_info {
  size_t particle_count;
  double spacing, time;
  alv_vec3 tank;
} alv_fluid_info;

typedef struct alv_fluid_emitter_def {
  alv_vec3 position, velocity;
  double radius, duration;
  int32_t material;
} alv_fluid_emitter_def;

typedef struct alv_particle {
  float position[3], velocity[3], pressure;
  uint32_t id;
} alv_particle;

typedef struct alv_fluid_body {
  const char* name;
  alv_vec3 position;
  double turn[4];
  alv_vec3 velocity, spin, force;
} alv_fluid_body;

enum { ALV_PROBE_PRESSURE, ALV_PROBE_HEIGHT, ALV_PROBE_FRONT, ALV_PROBE_VELOCITY, ALV_PROBE_FLOW };
enum { ALV_X, ALV_Y, ALV_Z, ALV_MINUS_X, ALV_MINUS_Y, ALV_MINUS_Z };

typedef struct alv_probe_def {
  int32_t kind, direction;
  alv_vec3 position, size;
  bool of_grains;
} alv_probe_def;

typedef struct alv_probe_reading {
  const char *name, *unit;
  double value;
} alv_probe_reading;

/* Its arrays are lent, and have three numbers for each item. */
typedef struct alv_surface {
  const float *vertices, *normals;
  const uint32_t* triangles;
  size_t vertex_count, triangle_count;
} alv_surface;

ALV_API alv_fluid_def alv_default_fluid_def(void);
ALV_API alv_matter_def alv_default_matter_def(int32_t material, alv_shape shape);
ALV_API alv_fluid_emitter_def alv_default_fluid_emitter_def(alv_vec3 position);
ALV_API alv_shape alv_shape_box(alv_vec3 corner, alv_vec3 size);
ALV_API alv_shape alv_shape_sphere(alv_vec3 centre, double radius);
ALV_API alv_shape alv_shape_mesh(const float* vertices, size_t vertex_count,
                                 const uint32_t* triangles, size_t triangle_count);

ALV_API alv_status alv_fluid_create(const alv_fluid_def* def, const alv_execution* execution,
                                    alv_handle* world);
ALV_API alv_status alv_fluid_get_info(alv_handle world, alv_fluid_info* info);
ALV_API alv_status alv_fluid_warnings(alv_handle world, const char* const** warnings,
                                      size_t* count);

ALV_API alv_status alv_fluid_add_emitter(alv_handle world, const alv_fluid_emitter_def* def,
                                         uint32_t* emitter);
ALV_API alv_status alv_fluid_set_emitter(alv_handle world, uint32_t emitter,
                                         const alv_fluid_emitter_def* def);
ALV_API alv_status alv_fluid_get_emitter(alv_handle world, uint32_t emitter,
                                         alv_fluid_emitter_def* def);
ALV_API alv_status alv_fluid_set_gravity(alv_handle world, alv_vec3 gravity);
ALV_API alv_status alv_fluid_set_setting(alv_handle world, const char* name, double value);
ALV_API alv_status alv_fluid_setting(alv_handle world, const char* name, double* value);
ALV_API alv_status alv_fluid_turn_tank(alv_handle world, alv_vec3 degrees);
/* A `strength` of 0 takes it away. */
ALV_API alv_status alv_fluid_set_attractor(alv_handle world, alv_vec3 position, double radius,
                                           double strength);
ALV_API alv_status alv_fluid_hold_body(alv_handle world, int32_t body, alv_vec3 place);
ALV_API alv_status alv_fluid_release_body(alv_handle world);

ALV_API alv_status alv_fluid_particles(alv_handle world, bool by_id, const alv_particle** particles,
                                       size_t* count);
ALV_API alv_status alv_fluid_materials(alv_handle world, bool by_id, const uint8_t** materials,
                                       size_t* count);
ALV_API alv_status alv_fluid_probes(alv_handle world, const alv_probe_reading** readings,
                                    size_t* count);
ALV_API alv_status alv_fluid_measure(alv_handle world, const alv_probe_def* probe, double* value);
ALV_API alv_status alv_fluid_bodies(alv_handle world, const alv_fluid_body** bodies, size_t* count);
ALV_API alv_status alv_fluid_surface(alv_handle world, bool of_grains, alv_surface* surface);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, performance-enum-size, readability-identifier-naming) */

#endif
