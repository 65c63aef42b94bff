#include <gtest/gtest.h>

#include <map>

#include "core/text.hpp"
#include "io/disk/input.hpp"
#include "io/meshes/mesh_file.hpp"
#include "io/scenes/scene_file.hpp"
#include "support/data.hpp"
#include "support/errors.hpp"
#include "support/fluids.hpp"
#include "support/scratch.hpp"

namespace alluvium::test {
namespace {

const io::MeshDef coarse{.field = {.nodes = 60000}};

constexpr std::string_view cube_corners =
    "0 0 0\n1 0 0\n1 1 0\n0 1 0\n0 0 1\n1 0 1\n1 1 1\n0 1 1\n";

/// A unit cube, whose last face is its top.
std::string cube_obj(bool lid = true) {
  return fmt::format("v {}\nf 1 4 3 2\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 1 5 8 4\n{}",
                     replace_all(cube_corners.substr(0, cube_corners.size() - 1), "\n", "\nv "),
                     lid ? "f 4 8 7 3\n" : "");
}

double volume_in(const io::Path& path, const io::MeshDef& def = coarse) {
  return enclosed_volume(io::load_mesh(path, def).field);
}

TEST(Mesh, EveryPublicOneWithFacesLoadsAndEachClosedOneHasItsVolume) {
  if (public_files("mesh").empty()) GTEST_SKIP() << "ALLUVIUM_TEST_DATA is not set";
  // Six faces of multibody.stl are turned over, so its signed volume, 0.0037, is not what it
  // encloses. Its two bodies are convex, and this is the sum of their pyramids.
  std::map<std::string, double> volumes{{"20mm-xyz-cube.stl", 7938.68},
                                        {"unit_cube.STL", 1},
                                        {"plate_holes.STL", 767362},
                                        {"unit_sphere.STL", 4.15274},
                                        {"large_block.STL", 3.32915e9},
                                        {"multibody.stl", 0.00742322},
                                        {"two_objects_mixed_case_names.stl", 2},
                                        {"negative_indices.obj", 8},
                                        {"wallhole.obj", 1066.67},
                                        {"quadknot.obj", 1.05731e6},
                                        {"box.obj", 8},
                                        {"cube.OBJ", 1},
                                        {"cube_compressed.obj", 8},
                                        {"box_UTF16BE.obj", 1},
                                        {"cube-vertex-w-component.obj", 8}};
  for (const auto& entry : std::filesystem::directory_iterator(public_files("mesh"))) {
    const std::string name = entry.path().filename().string();
    if (name == "stl_empty_bin.stl" || name == "obj_points.obj") {
      EXPECT_TRUE(
          fails_with([&] { return volume_in(entry); }, ErrorCode::bad_mesh, {name, "no faces"}));
    } else if (const auto listed = volumes.extract(name)) {
      EXPECT_NEAR(volume_in(entry, {}) / listed.mapped(), 1, 0.05) << name;
    } else {
      EXPECT_GT(volume_in(entry), 0) << name;
    }
  }
  EXPECT_TRUE(volumes.empty());
}

TEST(Mesh, PlyAndGltfAreReadWithTheirTransformsAndTheFilesBesideThemPaddedOrNot) {
  Scratch scratch;
  const std::string ply = fmt::format(
      "ply\n"
      "format ascii 1.0\n"
      "element vertex 8\n"
      "property float x\n"
      "property float y\n"
      "property float z\n"
      "element face 6\n"
      "property list uchar int vertex_indices\n"
      "end_header\n"
      "{}4 0 3 2 1\n"
      "4 4 5 6 7\n"
      "4 0 1 5 4\n"
      "4 1 2 6 5\n"
      "4 0 4 7 3\n"
      "4 3 7 6 2\n",
      cube_corners);
  EXPECT_NEAR(volume_in(scratch.write("é.PLY", ply)), 1, 0.02);
  EXPECT_NEAR(volume_in(scratch.write("crlf.ply", replace_all(ply, "\n", "\r\n"))), 1, 0.02);

  constexpr auto corners =
      std::to_array<float>({0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1,
                            0, 0, 0, 0, 0, 1, 0, 1, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1});
  scratch.write("corners.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
  const std::string gltf = R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
      "nodes": [{"mesh": 0, "scale": [2, -3, 1]}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 12, "type": "VEC3"}],
      "bufferViews": [{"buffer": 0, "byteLength": 144}], "buffers": [{"uri": "corners.bin", "byteLength": 144}]})";
  EXPECT_NEAR(volume_in(scratch.write("a.gltf", gltf), {.field = {.nodes = 300000}}), 1, 0.05);
  EXPECT_TRUE(fails_with(
      [&] { return volume_in(scratch.write("b.gltf", replace_all(gltf, "12,", "4000000000,"))); },
      ErrorCode::too_large, {"b.gltf", "10000000"}));

  const auto word = [](std::size_t value) {
    return std::string(reinterpret_cast<const char*>(&value), 4);
  };
  for (int spaces = 0; spaces < 4; ++spaces) {
    for (const bool uncounted_padding : {false, true}) {
      const std::string json =
          replace_all(gltf, R"("uri": "corners.bin",)", std::string(spaces, ' '));
      const std::string chunks = word(json.size()) + "JSON" + json +
                                 std::string(uncounted_padding ? -json.size() % 4 : 0, ' ') +
                                 word(sizeof corners) + std::string("BIN", 4) +
                                 scratch.read("corners.bin");
      EXPECT_NEAR(
          volume_in(scratch.write("c.glb", "glTF" + word(2) + word(12 + chunks.size()) + chunks)),
          1, 0.1)
          << spaces;
    }
  }
}

TEST(Mesh, WhatIsNoMeshOrTooLargeIsRefusedByName) {
  Scratch scratch;
  const auto load = [&](const char* name, const std::string& bytes) {
    return [path = scratch.write(name, bytes)] { return volume_in(path); };
  };
  for (const char* name : {"a.stl", "a.obj", "a.ply", "a.glb"}) {
    EXPECT_TRUE(fails_with(load(name, ""), ErrorCode::bad_mesh, {name}));
    EXPECT_TRUE(fails_with(load(name, std::string(300, 'f')), ErrorCode::bad_mesh, {name}));
  }
  EXPECT_TRUE(fails_with(load("b.stl", std::string(80, '\0') + "\xFF\xFF\xFF\x7F"),
                         ErrorCode::too_large, {"b.stl"}));
  EXPECT_TRUE(fails_with(load("b.ply", "ply\nformat ascii 1.0\nelement face 9000000\nend_header\n"),
                         ErrorCode::bad_mesh, {"too short"}));
  EXPECT_TRUE(fails_with(load("b.obj", "v 0 0 0\nv 1 1 1\nv 2 2 2\nf 1 2 3\n"), ErrorCode::bad_mesh,
                         {"area"}));
}

class MeshInAScene : public EitherSolver {
 protected:
  fluid::World world_of(const std::string& sections) {
    scratch.write("cube.obj", cube_obj());
    scratch.write("cup.obj", cube_obj(false));
    auto scene = std::get<fluid::Scene>(io::load_input(
        scratch.write("a.toml", "kind='fluid'\nspacing=0.05\n[tank]\nsize=[1,1,1]\n" + sections)));
    scene.solver = GetParam();
    return fluid::World(scene);
  }

  Scratch scratch;
};
INSTANTIATE_TEST_SUITE_P(Fluid, MeshInAScene, both_solvers(), solver_label);

TEST_P(MeshInAScene, IsScaledEvenlyAndCentredAsTheShapeOfALiquid) {
  fluid::World world = world_of("[[liquid]]\nmesh='Cube.OBJ'\nfit=[0,0.2,0.1,1,0.4,0.6]");
  EXPECT_EQ(world.size(), 512);
  EXPECT_LT(glm::distance(means_of(world).position, Point(0.5, 0.4, 0.4)), 1e-4);
  EXPECT_TRUE(world.warnings().empty());
}

TEST_P(MeshInAScene, AnOpenOneHoldsWaterAsAThinShell) {
  fluid::World world = world_of(
      "[[obstacle]]\nmesh='cup.obj'\nhollow=true\nfit=[0.25,0.3,0.25,0.5,0.5,0.5]\n"
      "[[liquid]]\nbox=[0.3,0.45,0.3,0.4,0.2,0.4]\nvelocity=[0,-1,0]");
  world.advance(0.5);
  EXPECT_EQ(world.outside(), 0);
  EXPECT_EQ(world.size(), 256);
  for (const fluid::Particle& particle : world.particles()) ASSERT_GT(particle.position.y, 0.3);
}

}  // namespace
}  // namespace alluvium::test
