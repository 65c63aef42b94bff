#pragma once

#include "desktop/shell.hpp"
#include "studio/disk/file_desk.hpp"

// The dialogs that have to do with files.

namespace alluvium::desktop {

void show_file_menu(Shell& shell, studio::FileDesk& desk);
void show_import(Shell& shell, ShownPicture& shown);

}  // namespace alluvium::desktop
