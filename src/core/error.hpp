#pragma once

// Errors pass through the library as they are, so their type is a public one.
#include <alluvium/error.hpp>
