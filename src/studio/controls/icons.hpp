#pragma once

#include <string_view>

/// SVG paths in a square of 24, to be stroked about 1.7 wide. They use only M, L, Q and Z, with
/// absolute coordinates, so that a front end with no SVG can draw them too.
namespace alluvium::studio::icon {

using Path = std::string_view;

inline constexpr Path brush =
    "M20 4 L10 12 L12.5 14.5 Z M9 14 Q6 14 6 17 Q6 19 3.5 20 Q11 22 11 16";
inline constexpr Path line =
    "M6.5 17.5 L17.5 6.5 M3 18 L6 18 L6 21 L3 21 Z M18 3 L21 3 L21 6 L18 6 Z";
inline constexpr Path rectangle = "M4 6 L20 6 L20 18 L4 18 Z";
inline constexpr Path fill =
    "M10 5 L17 12 L10 19 L3 12 Z M3 12 L17 12 M10 5 L7.5 2.5 M20 15 Q16.5 21 20 21 Q23.5 21 20 15 "
    "Z";
inline constexpr Path replace = "M4 8 L19 8 M15 4 L19 8 L15 12 M20 16 L5 16 M9 12 L5 16 L9 20";
inline constexpr Path eraser =
    "M14 4 L21 11 L12 20 L7 20 L3 15 Z M8.5 9.5 L15.5 16.5 M12 20 L21 20";
inline constexpr Path picker =
    "M12 6 L18 12 M13 8 L5 16 L4 20 L8 19 L16 11 M14 7 L17 4 Q19 2.5 20.3 3.7 Q21.5 5 20 7 L17 10";
inline constexpr Path heat =
    "M12 3 Q13 7 16 10 Q19 13 18 16.5 Q16.5 21 12 21 Q7.5 21 6 16.5 Q5 13 8 9.5 Q8.5 12 10 12.5 "
    "Q9.5 7 12 3 Z";
inline constexpr Path cool =
    "M12 3 L12 21 M4.2 7.5 L19.8 16.5 M4.2 16.5 L19.8 7.5 M9.5 4 L12 6.5 L14.5 4 M9.5 20 L12 17.5 "
    "L14.5 20";
inline constexpr Path stir =
    "M3 9 L11 9 Q14 9 14 6.3 Q14 4 11.7 4 Q10 4 9.5 5.5 M3 12.5 L18 12.5 Q21 12.5 21 9.8 Q21 7.5 "
    "18.7 7.5 Q17.5 7.5 17 8.5 M3 16 L13 16 Q16 16 16 18.5 Q16 21 13.7 21 Q12 21 11.5 19.5";
inline constexpr Path grab =
    "M8 14 L8 6 Q8 4.5 9.5 4.5 Q11 4.5 11 6 L11 11 M11 6 L11 4.5 Q11 3 12.5 3 Q14 3 14 4.5 L14 11 "
    "M14 6 Q14 4.5 15.5 4.5 Q17 4.5 17 6 L17 11.5 M17 8.5 Q17 7 18.5 7 Q20 7 20 8.5 L20 14 Q20 21 "
    "13.5 21 "
    "Q10 21 8 18.5 L3.8 13.3 Q3 12 4 11.2 Q5 10.5 6 11.5 L8 14";
inline constexpr Path pin =
    "M8 3.5 L16 3.5 M9.5 3.5 L9.5 10 L6 14.5 L18 14.5 L14.5 10 L14.5 3.5 M12 14.5 L12 21.5";
inline constexpr Path emitter =
    "M5 4 L19 4 L16 9 L8 9 Z M12 12 L12 15 M12 18 L12 21 M8 13 L7 17 M16 13 L17 17";
inline constexpr Path select =
    "M4 8 L4 4 L8 4 M16 4 L20 4 L20 8 M20 16 L20 20 L16 20 M8 20 L4 20 L4 16 M10.5 4 L13.5 4 M10.5 "
    "20 L13.5 20 M4 10.5 L4 13.5 M20 10.5 L20 13.5";
inline constexpr Path pan =
    "M12 3 L12 21 M3 12 L21 12 M9 6 L12 3 L15 6 M9 18 L12 21 L15 18 M6 9 L3 12 L6 15 M18 9 L21 12 "
    "L18 15";

inline constexpr Path pull =
    "M4 4 L10 10 M10 5 L10 10 L5 10 M20 20 L14 14 M14 19 L14 14 L19 14 M20 4 L14 10 M14 5 L14 10 "
    "L19 10 M4 20 L10 14 M10 19 L10 14 L5 14";
inline constexpr Path push =
    "M10 10 L4 4 M9 4 L4 4 L4 9 M14 14 L20 20 M15 20 L20 20 L20 15 M14 10 L20 4 M15 4 L20 4 L20 9 "
    "M10 14 L4 20 M9 20 L4 20 L4 15";
inline constexpr Path dig =
    "M17 3 L21 7 M19 5 L10.5 13.5 M8 11 L13 16 L10 19 Q7.5 21 3 21 Q3 16.5 5 14 Z";
inline constexpr Path smooth =
    "M3 9 Q5.5 3 8 7 Q10 10 12 7 Q15 2 17.5 7 Q19 9.5 21 9 M12 11 L12 16 M9.5 13.5 L12 16 L14.5 "
    "13.5 M3 20 L21 20";
inline constexpr Path wet =
    "M12 3 Q18.5 11 18.5 15 Q18 21 12 21 Q6 21 5.5 15 Q5.5 11 12 3 Z M9 15 Q9.3 17.5 12 17.7";
inline constexpr Path add =
    "M4 8 L16 8 L16 20 L4 20 Z M4 8 L8 4 L20 4 L20 16 L16 20 M10 11 L10 17 M7 14 L13 14";
inline constexpr Path resize = "M4 12 L12 12 L12 20 L4 20 Z M12 12 L20 4 M14 4 L20 4 L20 10";
inline constexpr Path turn = "M12 9 L18 15 L12 21 L6 15 Z M4 9 Q11 0 20 8 M20 3.5 L20 8 L15.5 8";
inline constexpr Path tilt = "M7 4 L3 16 L17 21 L21 9 M4.5 12 L20 12";
inline constexpr Path orbit =
    "M17 15.5 Q21.5 14 21.5 11.5 Q21.5 6.5 12 6.5 Q2.5 6.5 2.5 11.5 Q2.5 16.5 12 16.5 M9 13 L12.5 "
    "16.5 L9 20";

inline constexpr Path play = "M7 4.5 L19 12 L7 19.5 Z";
inline constexpr Path pause = "M7 5 L10 5 L10 19 L7 19 Z M14 5 L17 5 L17 19 L14 19 Z";
inline constexpr Path step = "M6 6 L15 12 L6 18 Z M18 5 L18 19";
inline constexpr Path step_back = "M18 6 L9 12 L18 18 Z M6 5 L6 19";
inline constexpr Path restart =
    "M4.5 9 Q7 4 12 4 Q20 4.5 20 12 Q19.5 20 12 20 Q6.5 20 4.5 14.5 M4 4 L4.5 9 L9.5 9";
inline constexpr Path clear =
    "M4 7 L20 7 M9 7 L9 4 L15 4 L15 7 M6 7 L7 20 L17 20 L18 7 M10 11 L10 16 M14 11 L14 16";
inline constexpr Path undo = "M9 5 L4 10 L9 15 M4 10 L15 10 Q20 10 20 14.5 Q20 19 15 19 L11 19";
inline constexpr Path redo = "M15 5 L20 10 L15 15 M20 10 L9 10 Q4 10 4 14.5 Q4 19 9 19 L13 19";

inline constexpr Path zoom_in = "M6 12 L18 12 M12 6 L12 18";
inline constexpr Path zoom_out = "M6 12 L18 12";
inline constexpr Path fit =
    "M4 9 L4 5 L8 5 M16 5 L20 5 L20 9 M20 15 L20 19 L16 19 M8 19 L4 19 L4 15";
inline constexpr Path thermometer =
    "M10 14 L10 5 Q10 3 12 3 Q14 3 14 5 L14 14 Q16 15 16 17.3 Q15.7 21 12 21 Q8.3 21 8 17.3 Q8 15 "
    "10 14 Z M12 10 L12 17 M17 6 L20 6 M17 10 L20 10";
inline constexpr Path gauge =
    "M5.5 19 Q3 16.5 3 13 Q3.5 4.5 12 4.5 Q20.5 4.5 21 13 Q21 16.5 18.5 19 Z M11.5 14.5 L16 9.5 "
    "M6.5 13 L7.5 13 M8.3 9.2 L9 10 M12 7.5 L12 8.5";
inline constexpr Path chunks = "M4 4 L20 4 L20 20 L4 20 Z M4 12 L20 12 M12 4 L12 20";
inline constexpr Path gallery = "M3 5 L21 5 L21 19 L3 19 Z M3 16 L9 10 L14 15 L17 12.5 L21 16";
inline constexpr Path settings =
    "M4 7 L20 7 M4 12 L20 12 M4 17 L20 17 M9 4.5 L9 9.5 M16 9.5 L16 14.5 M8 14.5 L8 19.5";
inline constexpr Path help =
    "M8 8.5 Q8 4.5 12 4.5 Q16 4.5 16 8 Q16 10 14 11.3 Q12 12.5 12 15 M12 18 L12 20";
inline constexpr Path file = "M3 6 L10 6 L12 8.5 L21 8.5 L21 19 L3 19 Z";
inline constexpr Path library = "M3 9 L17 9 L17 20 L3 20 Z M7 5 L21 5 L21 16 M3 17 L8 14 L12 17";
inline constexpr Path share =
    "M12 15 L12 3.5 M8 7 L12 3 L16 7 M8 11 L5 11 L5 20 L19 20 L19 11 L16 11";
inline constexpr Path download = "M12 4 L12 15 M8 11 L12 15 L16 11 M5 20 L19 20";
inline constexpr Path record = "M3 7 L16 7 L16 17 L3 17 Z M16 11 L21 8 L21 16 L16 13";
inline constexpr Path stop = "M6 6 L18 6 L18 18 L6 18 Z";
inline constexpr Path close = "M6 6 L18 18 M18 6 L6 18";

}  // namespace alluvium::studio::icon
