#pragma once

#include "desktop/shell.hpp"
#include "studio/documents.hpp"
#include "studio/picture_import.hpp"

// The overlays that have to do with files.

namespace alluvium::desktop {

void show_file_menu(Shell& shell, const studio::Actions& actions, studio::Documents& documents);

void show_question(Shell& shell, const studio::Question& question, ShownPicture& picture);

void show_import(Shell& shell, studio::PictureImport& import, const studio::Actions& answers,
                 ShownPicture& picture);

}  // namespace alluvium::desktop
