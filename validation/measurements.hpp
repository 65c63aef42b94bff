#pragma once

#include <array>

#include "validation/plot.hpp"

// Figures from published experiments. They were read from public copies of the data, not from
// the papers: TormodLandet/Ocellaris at 6b4b2515, sanguinariojoe/aquagpusph at 8f616347,
// tomoakihirakawa/cpp at d3c22bdc, and eleclizard/DSPH-Temp at 4056149d.

/// Martin and Moyce, Phil. Trans. R. Soc. A 244 (1952), 312–324: a column of width a and height 2a.
namespace alluvium::validation::martin_moyce {

inline constexpr double width = 0.05715;
/// The front over a, against T = t √(2g/a).
inline constexpr auto front = std::to_array<Sample>({{0.41, 1.11},
                                                     {0.84, 1.22},
                                                     {1.19, 1.44},
                                                     {1.43, 1.67},
                                                     {1.63, 1.89},
                                                     {1.83, 2.11},
                                                     {1.98, 2.33},
                                                     {2.2, 2.56},
                                                     {2.32, 2.78},
                                                     {2.51, 3},
                                                     {2.65, 3.22},
                                                     {2.83, 3.44},
                                                     {2.98, 3.67},
                                                     {3.11, 3.89},
                                                     {3.33, 4.11}});
/// The height over 2a, against τ = t √(g/a).
inline constexpr auto height = std::to_array<Sample>({{0.56, 0.94},
                                                      {0.77, 0.89},
                                                      {0.93, 0.83},
                                                      {1.08, 0.78},
                                                      {1.28, 0.72},
                                                      {1.46, 0.67},
                                                      {1.66, 0.61},
                                                      {1.84, 0.56},
                                                      {2, 0.5},
                                                      {2.21, 0.44},
                                                      {2.45, 0.39},
                                                      {2.7, 0.33},
                                                      {3.06, 0.28}});

}  // namespace alluvium::validation::martin_moyce

/// SPHERIC test 2, measured at MARIN: Kleefsman et al., J. Comput. Phys. 206 (2005), 363–393.
namespace alluvium::validation::spheric {

/// Metres at H4, against seconds.
inline constexpr auto h4 = std::to_array<Sample>({{0.2, 0.511},
                                                  {0.4, 0.459},
                                                  {0.6, 0.395},
                                                  {0.8, 0.332},
                                                  {1, 0.279},
                                                  {1.2, 0.233},
                                                  {1.4, 0.197},
                                                  {1.6, 0.17},
                                                  {1.8, 0.147},
                                                  {2, 0.13}});
/// Pascals at P1, against seconds; only for the plot.
inline constexpr auto p1 = std::to_array<Sample>({{0.3, 0},
                                                  {0.38, 0},
                                                  {0.42, 9630},
                                                  {0.5, 6570},
                                                  {0.6, 4820},
                                                  {0.8, 3630},
                                                  {1, 2840},
                                                  {1.2, 2980},
                                                  {1.4, 2750},
                                                  {1.6, 2830},
                                                  {1.8, 3120},
                                                  {2, 3090}});
/// The wave has arrived when P1 first reads this many pascals.
inline constexpr double arrival_pressure = 2000;
inline constexpr double arrival_time = 0.395;
/// Of P1, from 0.6 to 1.5 s.
inline constexpr double mean_pressure = 3197;
/// The same of P3.
inline constexpr double mean_pressure_above = 3000;

}  // namespace alluvium::validation::spheric

/// Kramer et al., Energies 14 (2021), 269: a sphere that floats half under is let go above its
/// rest.
namespace alluvium::validation::kramer {

inline constexpr double drop = 0.09;
inline constexpr double natural_period = 0.7561;
/// The height above its rest over the drop, against the time over that period.
inline constexpr auto heave = std::to_array<Sample>({{0, 1},
                                                     {0.101, 0.813},
                                                     {0.201, 0.354},
                                                     {0.302, -0.188},
                                                     {0.399, -0.621},
                                                     {0.5, -0.838},
                                                     {0.55, -0.841},
                                                     {0.651, -0.639},
                                                     {0.751, -0.233},
                                                     {0.849, 0.217},
                                                     {0.95, 0.549},
                                                     {1.034, 0.64},
                                                     {1.1, 0.588}});
inline constexpr double trough = -0.848;
inline constexpr Sample crest{1.03, 0.64};

}  // namespace alluvium::validation::kramer

/// SPHERIC test 10, the lateral impact of water: Souto-Iglesias and Botia-Vera.
namespace alluvium::validation::rolling {

/// The measured roll is a sine that starts so many seconds late.
inline constexpr double roll_delay = 0.172;
/// The first three peaks, in pascals against seconds.
inline constexpr auto impacts =
    std::to_array<Sample>({{2.3749, 3683}, {4.06675, 3889}, {5.67175, 2662}});
/// Each arrives when the sensor first reads this many pascals.
inline constexpr double arrival_pressure = 500;
inline constexpr std::array arrivals{2.3749, 4.04955, 5.67175};
/// Only for the plot.
inline constexpr auto pressure = std::to_array<Sample>(
    {{0.50045, 147},  {1.0006, 355},  {1.49725, 38},   {2.0002, 41},    {2.30045, 51},
     {2.3749, 3683},  {2.4516, 688},  {2.5503, 660},   {2.6998, 856},   {2.8501, 14},
     {3.00035, -38},  {3.49755, -97}, {4.00105, 37},   {4.06675, 3890}, {4.1484, 507},
     {4.30205, 499},  {4.44915, 556}, {4.60115, -211}, {5.0016, -194},  {5.6014, 53},
     {5.67175, 2663}, {5.8, 512},     {5.9503, 595}});

}  // namespace alluvium::validation::rolling
