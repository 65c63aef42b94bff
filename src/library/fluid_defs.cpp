#include "library/fluid_defs.hpp"

#include "tank/meshes/mesh_field.hpp"

namespace alluvium::fluid_defs {
namespace {

fluid::Shape shape_of(const Volume& volume) {
  if (const auto* sphere = std::get_if<Sphere>(&volume))
    return fluid::Sphere{inner(sphere->centre), sphere->radius};
  const Box& box = std::get<Box>(volume);
  return fluid::Box{inner(box.corner), inner(box.size)};
}

fluid::Substance substance_of(const GrainsDef& def) {
  fluid::Substance substance = inner(def.material);
  if (!substance.grains)
    throw Error(ErrorCode::bad_value, "the material of grains cannot be liquid");
  fluid::Grains& grains = *substance.grains;
  grains.friction_angle = def.friction_angle.value_or(grains.friction_angle);
  grains.cohesion = def.cohesion.value_or(grains.cohesion);
  grains.grain_size = def.grain_size.value_or(grains.grain_size);
  grains.density = def.density.value_or(grains.density);
  grains.porosity = def.porosity.value_or(grains.porosity);
  grains.moisture = def.moisture.value_or(grains.moisture);
  grains.is_fixed = def.fixed;
  return substance;
}

fluid::SolverKind solver_of(const FluidDef& def) {
  require(def.solver <= FluidSolver::mpm, "there is no such solver");
  if (def.solver == FluidSolver::mpm || !def.grains.empty()) return fluid::SolverKind::mpm;
  return def.solver == FluidSolver::relaxed ? fluid::SolverKind::relaxed : fluid::SolverKind::dfsph;
}

/// Many meshes are each coarser, so that together they keep to the limit.
fluid::FieldDef field_def(const FluidDef& def, const Execution& execution) {
  check_range("threads", execution.threads, 0, ThreadPool::max_threads);
  const std::int64_t meshes =
      std::ssize(def.meshes) + std::ranges::count_if(def.bodies, [](const FluidBodyDef& body) {
        return std::holds_alternative<TriangleMesh>(body.shape);
      });
  return {.nodes = std::min(fluid::FieldDef().nodes,
                            fluid::max_field_nodes / std::max<std::int64_t>(meshes, 1)),
          .threads = execution.threads,
          .jobs = execution.jobs};
}

fluid::Shape shape_of(const TriangleMesh& mesh, fluid::FieldDef def) {
  std::vector<fluid::Triangle> triangles(mesh.triangles.size());
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const std::uint32_t index = mesh.triangles[i][corner];
      if (index >= mesh.vertices.size())
        throw Error(ErrorCode::bad_mesh,
                    fmt::format("triangle {} names vertex {}, and the mesh has {}", i, index,
                                mesh.vertices.size()));
      triangles[i][corner] = {mesh.vertices[index][0], mesh.vertices[index][1],
                              mesh.vertices[index][2]};
    }
  }
  def.hollow = mesh.hollow;
  try {
    fluid::MeshField made = fluid::field_of(triangles, def);
    made.field.recipe = {.size = made.box.size, .mesh = "mesh", .hollow = mesh.hollow};
    return std::make_shared<const fluid::DistanceField>(std::move(made.field));
  } catch (const Error& error) {
    throw Error(ErrorCode::bad_mesh, fmt::format("a mesh: {}", error.what()));
  }
}

fluid::Shape shape_of(const FluidBodyDef& body, const fluid::FieldDef& field) {
  if (const auto* mesh = std::get_if<TriangleMesh>(&body.shape)) return shape_of(*mesh, field);
  const auto* box = std::get_if<Box>(&body.shape);
  return shape_of(box != nullptr ? Volume(*box) : Volume(std::get<Sphere>(body.shape)));
}

}  // namespace

fluid::Substance inner(FluidMaterial material) {
  const auto index = static_cast<std::size_t>(material);
  require(index <= fluid::grain_materials().size(), "there is no such material");
  return index == 0 ? fluid::Substance() : fluid::made_of(fluid::grain_materials()[index - 1]);
}

fluid::Scene inner(const FluidDef& def, const Execution& execution) {
  check_range("the particle limit", static_cast<double>(def.particle_limit), 0,
              fluid::max_particles);
  fluid::Scene scene{.solver = solver_of(def),
                     .spacing = def.spacing,
                     .seed = def.seed,
                     .particle_limit = def.particle_limit,
                     .settings = {.gravity = inner(def.gravity)},
                     .tank = {.size = inner(def.tank)}};
  for (const LiquidDef& liquid : def.liquids)
    scene.liquids.push_back(
        {.shape = shape_of(liquid.volume),
         .velocity = inner(liquid.velocity),
         .substance = fluid::find_or_add(scene.substances, {liquid.density, liquid.viscosity})});
  for (const GrainsDef& grains : def.grains)
    scene.liquids.push_back(
        {.shape = shape_of(grains.volume),
         .velocity = inner(grains.velocity),
         .substance = fluid::find_or_add(scene.substances, substance_of(grains))});
  for (const Volume& volume : def.obstacles) scene.obstacles.push_back(shape_of(volume));
  for (const Volume& volume : def.drains) scene.drains.push_back(shape_of(volume));
  const fluid::FieldDef field = field_def(def, execution);
  for (const TriangleMesh& mesh : def.meshes) scene.obstacles.push_back(shape_of(mesh, field));
  for (const FluidBodyDef& body : def.bodies) {
    require(body.density || inner(body.velocity) == fluid::Point(0),
            "a body with no density cannot have a velocity");
    scene.bodies.push_back({.shape = shape_of(body, field),
                            .density = body.density,
                            .name = body.name,
                            .rotation = inner(body.rotation),
                            .velocity = inner(body.velocity),
                            .motion = {.spin = inner(body.spin)},
                            .place = fmt::format("body {}", scene.bodies.size())});
  }
  return scene;
}

fluid::Probe inner(const ProbeDef& def, const fluid::Point& tank) {
  require(def.kind <= ProbeKind::flow, "there is no such kind of probe");
  require(def.direction <= Direction::minus_z, "there is no such direction");
  const int way = static_cast<int>(def.direction);
  const fluid::Probe probe{.kind = static_cast<fluid::Probe::Kind>(def.kind),
                           .position = inner(def.position),
                           .axis = way % 3,
                           .direction = way < 3 ? 1 : -1,
                           .size = inner(def.size),
                           .of_grains = def.of_grains};
  for (int axis = 0; axis < 3; ++axis) {
    check_range(fmt::format("a probe's {}", "xyz"[axis]), probe.position[axis], 0, tank[axis]);
    require(def.kind != ProbeKind::flow || (probe.size[axis] == 0) == (axis == probe.axis),
            "a flow's size must be 0 along its direction, and only there");
  }
  return probe;
}

}  // namespace alluvium::fluid_defs
