#include <bit>
#include <cstring>

#include "bindings/c/calls.hpp"

using namespace alluvium;
using namespace alluvium::bindings::c;

namespace {

Vector3 vector_of(alv_vec3 vector) { return {vector.x, vector.y, vector.z}; }
alv_vec3 vec3_of(Vector3 vector) { return {vector.x, vector.y, vector.z}; }

std::optional<double> if_given(double value) {
  return value != -1 ? std::optional(value) : std::nullopt;
}

FluidMaterial material_of(int32_t number) {
  return choice(number, FluidMaterial::snow, "material");
}

ParticleOrder order_of(bool by_id) { return by_id ? ParticleOrder::by_id : ParticleOrder::any; }

Volume volume_of(const alv_shape& shape) {
  if (shape.kind == ALV_SHAPE_BOX) return Box{vector_of(shape.position), vector_of(shape.size)};
  if (shape.kind == ALV_SHAPE_SPHERE) return Sphere{vector_of(shape.position), shape.radius};
  throw Error(ErrorCode::bad_value, "this shape must be a box or a sphere");
}

template <class Number>
std::vector<std::array<Number, 3>> triples_of(const Number* first, size_t count, const char* name) {
  std::vector<std::array<Number, 3>> triples(count);
  if (count > 0) std::memcpy(triples.data(), &at(first, name), count * sizeof triples[0]);
  return triples;
}

TriangleMesh mesh_of(const alv_shape& shape) {
  return {triples_of(shape.vertices, shape.vertex_count, "vertices"),
          triples_of(shape.triangles, shape.triangle_count, "triangles"), shape.hollow};
}

void add_matter(FluidDef& def, const alv_matter_def& matter) {
  if (matter.material == ALV_LIQUID) {
    def.liquids.push_back({volume_of(matter.shape), vector_of(matter.velocity),
                           if_given(matter.density), if_given(matter.viscosity)});
    return;
  }
  def.grains.push_back({volume_of(matter.shape), material_of(matter.material),
                        vector_of(matter.velocity), if_given(matter.friction_angle),
                        if_given(matter.cohesion), if_given(matter.grain_size),
                        if_given(matter.density), if_given(matter.porosity),
                        if_given(matter.moisture), matter.fixed});
}

FluidBodyDef body_of(const alv_fluid_body_def& given) {
  FluidBodyDef body{.density = given.density != 0 ? std::optional(given.density) : std::nullopt,
                    .name = given.name != nullptr ? given.name : "",
                    .rotation = vector_of(given.rotation),
                    .velocity = vector_of(given.velocity),
                    .spin = vector_of(given.spin)};
  if (given.shape.kind == ALV_SHAPE_MESH) {
    body.shape = mesh_of(given.shape);
  } else {
    std::visit([&](auto shape) { body.shape = shape; }, volume_of(given.shape));
  }
  return body;
}

FluidDef def_of(const alv_fluid_def& given) {
  FluidDef def{choice(given.solver, FluidSolver::mpm, "solver"),
               given.spacing,
               vector_of(given.tank),
               vector_of(given.gravity),
               given.seed,
               given.particle_limit};
  for (const alv_matter_def& matter : items(given.matter, given.matter_count, "matter"))
    add_matter(def, matter);
  for (const alv_shape& shape : items(given.obstacles, given.obstacle_count, "obstacles"))
    shape.kind == ALV_SHAPE_MESH ? def.meshes.push_back(mesh_of(shape))
                                 : def.obstacles.push_back(volume_of(shape));
  for (const alv_shape& shape : items(given.drains, given.drain_count, "drains"))
    def.drains.push_back(volume_of(shape));
  for (const alv_fluid_body_def& body : items(given.bodies, given.body_count, "bodies"))
    def.bodies.push_back(body_of(body));
  return def;
}

FluidEmitterDef emitter_of(const alv_fluid_emitter_def* given) {
  const auto [position, velocity, radius, duration, material] = at(given, "def");
  return {vector_of(position), radius, vector_of(velocity), duration, material_of(material)};
}

alv_fluid_emitter_def emitter_in_c(const FluidEmitterDef& def) {
  return {vec3_of(def.position), vec3_of(def.velocity), def.radius, def.duration,
          static_cast<int32_t>(def.material)};
}

}  // namespace

alv_fluid_def alv_default_fluid_def() {
  const FluidDef def;
  return {static_cast<int32_t>(def.solver),
          def.spacing,
          vec3_of(def.tank),
          vec3_of(def.gravity),
          def.seed,
          def.particle_limit};
}

alv_matter_def alv_default_matter_def(int32_t material, alv_shape shape) {
  return {shape, {}, material, false, -1, -1, -1, -1, -1, -1, -1};
}

alv_fluid_emitter_def alv_default_fluid_emitter_def(alv_vec3 position) {
  return emitter_in_c({vector_of(position)});
}

alv_shape alv_shape_box(alv_vec3 corner, alv_vec3 size) {
  return {.kind = ALV_SHAPE_BOX, .position = corner, .size = size};
}

alv_shape alv_shape_sphere(alv_vec3 centre, double radius) {
  return {.kind = ALV_SHAPE_SPHERE, .position = centre, .radius = radius};
}

alv_shape alv_shape_mesh(const float* vertices, size_t vertex_count, const uint32_t* triangles,
                         size_t triangle_count) {
  return {.kind = ALV_SHAPE_MESH,
          .vertices = vertices,
          .triangles = triangles,
          .vertex_count = vertex_count,
          .triangle_count = triangle_count};
}

alv_status alv_fluid_create(const alv_fluid_def* def, const alv_execution* execution,
                            alv_handle* world) {
  return guarded([&] {
    give(world, [&] { return add(FluidWorld(def_of(at(def, "def")), execution_of(execution))); });
  });
}

// Edits.

alv_status alv_fluid_add_emitter(alv_handle world, const alv_fluid_emitter_def* def,
                                 uint32_t* emitter) {
  return get<FluidWorld>(world, emitter, [&](FluidWorld& own) {
    return static_cast<uint32_t>(own.add_emitter(emitter_of(def)));
  });
}

alv_status alv_fluid_set_emitter(alv_handle world, uint32_t emitter,
                                 const alv_fluid_emitter_def* def) {
  return with<FluidWorld>(
      world, [&](FluidWorld& own) { own.set_emitter(EmitterId{emitter}, emitter_of(def)); });
}

alv_status alv_fluid_set_gravity(alv_handle world, alv_vec3 gravity) {
  return with<FluidWorld>(world, [&](FluidWorld& own) { own.set_gravity(vector_of(gravity)); });
}

alv_status alv_fluid_set_setting(alv_handle world, const char* name, double value) {
  return with<FluidWorld>(world,
                          [&](FluidWorld& own) { own.set_setting(text(name, "name"), value); });
}

alv_status alv_fluid_turn_tank(alv_handle world, alv_vec3 degrees) {
  return with<FluidWorld>(world, [&](FluidWorld& own) { own.turn_tank(vector_of(degrees)); });
}

alv_status alv_fluid_set_attractor(alv_handle world, alv_vec3 position, double radius,
                                   double strength) {
  return with<FluidWorld>(world, [&](FluidWorld& own) {
    const Attractor attractor{vector_of(position), radius, strength};
    own.set_attractor(strength != 0 ? std::optional(attractor) : std::nullopt);
  });
}

alv_status alv_fluid_hold_body(alv_handle world, int32_t body, alv_vec3 place) {
  return with<FluidWorld>(world, [&](FluidWorld& own) { own.hold_body(body, vector_of(place)); });
}

alv_status alv_fluid_release_body(alv_handle world) {
  return with<FluidWorld>(world, [&](FluidWorld& own) { own.release_body(); });
}

// Readings.

alv_status alv_fluid_get_info(alv_handle world, alv_fluid_info* info) {
  return get<FluidWorld>(world, info, [&](FluidWorld& own) {
    return alv_fluid_info{own.particle_count(), own.spacing(), own.time(), vec3_of(own.tank())};
  });
}

alv_status alv_fluid_get_emitter(alv_handle world, uint32_t emitter, alv_fluid_emitter_def* def) {
  return get<FluidWorld>(
      world, def, [&](FluidWorld& own) { return emitter_in_c(own.emitter(EmitterId{emitter})); });
}

alv_status alv_fluid_setting(alv_handle world, const char* name, double* value) {
  return get<FluidWorld>(world, value,
                         [&](FluidWorld& own) { return own.setting(text(name, "name")); });
}

alv_status alv_fluid_measure(alv_handle world, const alv_probe_def* probe, double* value) {
  return get<FluidWorld>(world, value, [&](FluidWorld& own) {
    const auto [kind, direction, position, size, of_grains] = at(probe, "probe");
    return own.measure({choice(kind, ProbeKind::flow, "kind of probe"), vector_of(position),
                        choice(direction, Direction::minus_z, "direction"), vector_of(size),
                        of_grains});
  });
}

alv_status alv_fluid_warnings(alv_handle world, const char* const** warnings, size_t* count) {
  return lend(
      world, warnings, count, [&](Entry& entry) { return entry.as<FluidWorld>().warnings(); },
      [](const std::string& warning) { return warning.c_str(); });
}

alv_status alv_fluid_probes(alv_handle world, const alv_probe_reading** readings, size_t* count) {
  return lend(
      world, readings, count, [&](Entry& entry) { return entry.as<FluidWorld>().probes(); },
      [](const ProbeReading& one) {
        return alv_probe_reading{one.name.c_str(), one.unit.c_str(), one.value};
      });
}

alv_status alv_fluid_bodies(alv_handle world, const alv_fluid_body** bodies, size_t* count) {
  return lend(
      world, bodies, count, [&](Entry& entry) { return entry.as<FluidWorld>().bodies(); },
      [](const FluidBody& body) {
        const auto [w, x, y, z] = body.turn;
        return alv_fluid_body{body.name.c_str(),      vec3_of(body.position), {w, x, y, z},
                              vec3_of(body.velocity), vec3_of(body.spin),     vec3_of(body.force)};
      });
}

alv_status alv_fluid_particles(alv_handle world, bool by_id, const alv_particle** particles,
                               size_t* count) {
  const auto read = [&](Entry& entry) {
    std::vector<Particle> all;
    entry.as<FluidWorld>().read_particles(all, order_of(by_id));
    return all;
  };
  return lend(world, particles, count, read,
              [](const Particle& one) { return std::bit_cast<alv_particle>(one); });
}

alv_status alv_fluid_materials(alv_handle world, bool by_id, const uint8_t** materials,
                               size_t* count) {
  const auto read = [&](Entry& entry) {
    std::vector<FluidMaterial> all;
    entry.as<FluidWorld>().read_materials(all, order_of(by_id));
    return all;
  };
  return lend(world, materials, count, read,
              [](FluidMaterial one) { return static_cast<uint8_t>(one); });
}

alv_status alv_fluid_surface(alv_handle world, bool of_grains, alv_surface* surface) {
  return with_entry(world, [&](Entry& entry) {
    give(surface, [&] {
      const FluidSurface& kept = entry.keep(entry.as<FluidWorld>().surface(of_grains));
      return alv_surface{reinterpret_cast<const float*>(kept.vertices.data()),
                         reinterpret_cast<const float*>(kept.normals.data()),
                         reinterpret_cast<const uint32_t*>(kept.triangles.data()),
                         kept.vertices.size(), kept.triangles.size()};
    });
  });
}
