#pragma once

#include <tuple>

#include "bindings/script/host.hpp"

// The library's structs and enums, by the names that scripts know them by.

namespace alluvium::bindings::script {

template <class Type>
struct Record;

/// The first `needed` fields must be given. Any other has its default.
#define ALLUVIUM_RECORD(Type, needed, ...)                       \
  template <>                                                    \
  struct Record<Type> {                                          \
    using Self = Type;                                           \
    static constexpr const char* name = #Type;                   \
    static constexpr int required = needed;                      \
    static constexpr auto fields = std::make_tuple(__VA_ARGS__); \
  }
#define ALLUVIUM_FIELD(field) std::pair(#field, &Self::field)

/// It has no `jobs`, and so can be a record.
struct Machine {
  int threads = 0;
  std::string simd = "auto";
};

ALLUVIUM_RECORD(Machine, 0, ALLUVIUM_FIELD(threads), ALLUVIUM_FIELD(simd));

ALLUVIUM_RECORD(SandDef, 0, ALLUVIUM_FIELD(width), ALLUVIUM_FIELD(height), ALLUVIUM_FIELD(seed),
                ALLUVIUM_FIELD(open_edges), ALLUVIUM_FIELD(flutter), ALLUVIUM_FIELD(levelling),
                ALLUVIUM_FIELD(air), ALLUVIUM_FIELD(collapse));
ALLUVIUM_RECORD(Rect, 4, ALLUVIUM_FIELD(x), ALLUVIUM_FIELD(y), ALLUVIUM_FIELD(width),
                ALLUVIUM_FIELD(height));
ALLUVIUM_RECORD(Circle, 3, ALLUVIUM_FIELD(x), ALLUVIUM_FIELD(y), ALLUVIUM_FIELD(radius));
ALLUVIUM_RECORD(Line, 4, ALLUVIUM_FIELD(x0), ALLUVIUM_FIELD(y0), ALLUVIUM_FIELD(x1),
                ALLUVIUM_FIELD(y1), ALLUVIUM_FIELD(width));
ALLUVIUM_RECORD(Ray, 4, ALLUVIUM_FIELD(x0), ALLUVIUM_FIELD(y0), ALLUVIUM_FIELD(x1),
                ALLUVIUM_FIELD(y1));
ALLUVIUM_RECORD(MaterialInfo, 0, ALLUVIUM_FIELD(name), ALLUVIUM_FIELD(about), ALLUVIUM_FIELD(kind),
                ALLUVIUM_FIELD(colour));
ALLUVIUM_RECORD(Brush, 1, ALLUVIUM_FIELD(material), ALLUVIUM_FIELD(fill),
                ALLUVIUM_FIELD(only_empty), ALLUVIUM_FIELD(velocity), ALLUVIUM_FIELD(loose),
                ALLUVIUM_FIELD(facing));
ALLUVIUM_RECORD(DigDef, 0, ALLUVIUM_FIELD(only), ALLUVIUM_FIELD(most));
ALLUVIUM_RECORD(SandEmitterDef, 2, ALLUVIUM_FIELD(material), ALLUVIUM_FIELD(rect),
                ALLUVIUM_FIELD(rate), ALLUVIUM_FIELD(velocity), ALLUVIUM_FIELD(duration));
ALLUVIUM_RECORD(SandPin, 2, ALLUVIUM_FIELD(x), ALLUVIUM_FIELD(y), ALLUVIUM_FIELD(spin));
ALLUVIUM_RECORD(SandBody, 0, ALLUVIUM_FIELD(bounds), ALLUVIUM_FIELD(cells), ALLUVIUM_FIELD(x),
                ALLUVIUM_FIELD(y), ALLUVIUM_FIELD(angle), ALLUVIUM_FIELD(velocity),
                ALLUVIUM_FIELD(spin), ALLUVIUM_FIELD(asleep));
ALLUVIUM_RECORD(Cell, 0, ALLUVIUM_FIELD(material), ALLUVIUM_FIELD(velocity), ALLUVIUM_FIELD(heat));
ALLUVIUM_RECORD(ActorDef, 2, ALLUVIUM_FIELD(x), ALLUVIUM_FIELD(y), ALLUVIUM_FIELD(width),
                ALLUVIUM_FIELD(height), ALLUVIUM_FIELD(step_height), ALLUVIUM_FIELD(shove),
                ALLUVIUM_FIELD(mass));
template <>
struct Record<SandActor> {
  using Self = SandActor;
  static constexpr const char* name = "SandActor";
  // Python keeps the word "def" for itself.
  static constexpr auto fields = std::make_tuple(
      ALLUVIUM_FIELD(id), std::pair("box", &Self::def), ALLUVIUM_FIELD(cells),
      ALLUVIUM_FIELD(on_ground), ALLUVIUM_FIELD(blocked_up), ALLUVIUM_FIELD(blocked_left),
      ALLUVIUM_FIELD(blocked_right), ALLUVIUM_FIELD(immersion), ALLUVIUM_FIELD(heat),
      ALLUVIUM_FIELD(ground_velocity), ALLUVIUM_FIELD(touching));
};
ALLUVIUM_RECORD(RayHit, 0, ALLUVIUM_FIELD(x), ALLUVIUM_FIELD(y), ALLUVIUM_FIELD(distance),
                ALLUVIUM_FIELD(cell_x), ALLUVIUM_FIELD(cell_y), ALLUVIUM_FIELD(normal_x),
                ALLUVIUM_FIELD(normal_y), ALLUVIUM_FIELD(material));
ALLUVIUM_RECORD(SandEvent, 0, ALLUVIUM_FIELD(kind), ALLUVIUM_FIELD(tick), ALLUVIUM_FIELD(x),
                ALLUVIUM_FIELD(y), ALLUVIUM_FIELD(material), ALLUVIUM_FIELD(result),
                ALLUVIUM_FIELD(cells), ALLUVIUM_FIELD(speed));
ALLUVIUM_RECORD(SandEvents, 0, ALLUVIUM_FIELD(events), ALLUVIUM_FIELD(dropped));

ALLUVIUM_RECORD(Box, 2, ALLUVIUM_FIELD(corner), ALLUVIUM_FIELD(size));
ALLUVIUM_RECORD(Sphere, 2, ALLUVIUM_FIELD(centre), ALLUVIUM_FIELD(radius));
ALLUVIUM_RECORD(TriangleMesh, 2, ALLUVIUM_FIELD(vertices), ALLUVIUM_FIELD(triangles),
                ALLUVIUM_FIELD(hollow));
ALLUVIUM_RECORD(LiquidDef, 1, ALLUVIUM_FIELD(volume), ALLUVIUM_FIELD(velocity),
                ALLUVIUM_FIELD(density), ALLUVIUM_FIELD(viscosity));
ALLUVIUM_RECORD(GrainsDef, 1, ALLUVIUM_FIELD(volume), ALLUVIUM_FIELD(material),
                ALLUVIUM_FIELD(velocity), ALLUVIUM_FIELD(friction_angle), ALLUVIUM_FIELD(cohesion),
                ALLUVIUM_FIELD(grain_size), ALLUVIUM_FIELD(density), ALLUVIUM_FIELD(porosity),
                ALLUVIUM_FIELD(moisture), ALLUVIUM_FIELD(fixed));
ALLUVIUM_RECORD(FluidBodyDef, 1, ALLUVIUM_FIELD(shape), ALLUVIUM_FIELD(density),
                ALLUVIUM_FIELD(name), ALLUVIUM_FIELD(rotation), ALLUVIUM_FIELD(velocity),
                ALLUVIUM_FIELD(spin));
ALLUVIUM_RECORD(FluidDef, 0, ALLUVIUM_FIELD(solver), ALLUVIUM_FIELD(spacing), ALLUVIUM_FIELD(tank),
                ALLUVIUM_FIELD(gravity), ALLUVIUM_FIELD(seed), ALLUVIUM_FIELD(particle_limit),
                ALLUVIUM_FIELD(liquids), ALLUVIUM_FIELD(obstacles), ALLUVIUM_FIELD(drains),
                ALLUVIUM_FIELD(grains), ALLUVIUM_FIELD(meshes), ALLUVIUM_FIELD(bodies));
ALLUVIUM_RECORD(FluidEmitterDef, 1, ALLUVIUM_FIELD(position), ALLUVIUM_FIELD(radius),
                ALLUVIUM_FIELD(velocity), ALLUVIUM_FIELD(duration), ALLUVIUM_FIELD(material));
ALLUVIUM_RECORD(Attractor, 1, ALLUVIUM_FIELD(position), ALLUVIUM_FIELD(radius),
                ALLUVIUM_FIELD(strength));
ALLUVIUM_RECORD(ProbeDef, 1, ALLUVIUM_FIELD(kind), ALLUVIUM_FIELD(position),
                ALLUVIUM_FIELD(direction), ALLUVIUM_FIELD(size), ALLUVIUM_FIELD(of_grains));
ALLUVIUM_RECORD(ProbeReading, 0, ALLUVIUM_FIELD(name), ALLUVIUM_FIELD(unit), ALLUVIUM_FIELD(value));
ALLUVIUM_RECORD(FluidBody, 0, ALLUVIUM_FIELD(name), ALLUVIUM_FIELD(position), ALLUVIUM_FIELD(turn),
                ALLUVIUM_FIELD(velocity), ALLUVIUM_FIELD(spin), ALLUVIUM_FIELD(force));
ALLUVIUM_RECORD(FluidSurface, 0, ALLUVIUM_FIELD(vertices), ALLUVIUM_FIELD(normals),
                ALLUVIUM_FIELD(triangles));

#undef ALLUVIUM_RECORD
#undef ALLUVIUM_FIELD

using Words = std::vector<std::string_view>;

inline Words words_of(Facing) { return {"left", "right", "up", "down", "usual"}; }
inline Words words_of(SandEventKind) {
  return {"blast", "ignition", "splash", "breakage", "collapse", "reaction"};
}
inline Words words_of(FluidMaterial) {
  return {"liquid", "sand", "gravel", "soil", "clay", "mud", "snow"};
}
inline Words words_of(FluidSolver) { return {"dfsph", "relaxed", "mpm"}; }
inline Words words_of(ProbeKind) { return {"pressure", "height", "front", "velocity", "flow"}; }
inline Words words_of(Direction) { return {"x", "y", "z", "-x", "-y", "-z"}; }
inline Words words_of(Scene::Kind) { return {"sand", "fluid"}; }

}  // namespace alluvium::bindings::script
