// Declares the imports of src/gpu/browser/host.hpp to the linker. The worker puts the real ones in
// their place; the helper threads, which never draw, keep these.

const names = [
  "adapter_name",
  "adapter_is_software",
  "window_format",
  "largest_buffer",
  "largest_side",
  "make_texture",
  "make_buffer",
  "make_sampler",
  "make_pipeline",
  "bind",
  "release",
  "write_buffer",
  "write_texture",
  "read_buffer",
  "keep_pace",
  "render",
  "compute",
  "submit",
];
addToLibrary(
  Object.fromEntries(names.map((name) => [`host_${name}`, () => abort("no GPU on this thread")])),
);
