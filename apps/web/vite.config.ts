import { createHash } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig, transformWithOxc, type Plugin } from "vite";

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

function hashOf(parts: (string | Uint8Array)[]): string {
  return parts
    .reduce((hash, part) => hash.update(part), createHash("sha256"))
    .digest("hex")
    .slice(0, 10);
}

const engines = Object.entries({ single: "wasm", threads: "wasm-threads" }).flatMap(
  ([name, preset]) =>
    [`${name}.js`, `${name}.wasm`].map((file) => ({
      file,
      source: readFileSync(here(`../../build/${preset}/bin/${file}`)),
    })),
);
// Emscripten's script finds its other files by their names, so the hash is in the folder's.
const engineFolder = `engine-${hashOf(engines.map(({ source }) => source))}`;

/** Adds the engines, and a service worker that knows every file of this build. */
const site: Plugin = {
  name: "alluvium-site",
  enforce: "post",
  async generateBundle(_, bundle) {
    for (const { file, source } of engines)
      this.emitFile({ type: "asset", fileName: `${engineFolder}/${file}`, source });
    const loose = readdirSync(here("public"));
    const files = [...Object.keys(bundle).filter((name) => name.startsWith("assets/")), ...loose];
    const version = hashOf([
      engineFolder,
      ...files,
      ...["index.html", ...loose.map((name) => `public/${name}`)].map((path) =>
        readFileSync(here(path)),
      ),
    ]);
    const { code } = await transformWithOxc(
      readFileSync(here("src/worker/offline.ts"), "utf8"),
      "offline.ts",
    );
    const source = `const BUILD = ${JSON.stringify({ version, engineFolder, files })};\n${code.replace("export {};", "")}`;
    this.emitFile({ type: "asset", fileName: "offline.js", source });
  },
};

export default defineConfig({
  base: "./",
  define: { ENGINE_FOLDER: JSON.stringify(engineFolder) },
  worker: { format: "es" },
  build: { outDir: here("../../build/web/site"), emptyOutDir: true, reportCompressedSize: false },
  plugins: [site],
  // Only to get threads: the site needs no headers.
  preview: {
    headers: {
      "Cross-Origin-Opener-Policy": "same-origin",
      "Cross-Origin-Embedder-Policy": "require-corp",
    },
  },
});
