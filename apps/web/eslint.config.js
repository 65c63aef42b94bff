import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ["**/src/**/*.ts", "**/src/**/*.tsx"],
    extends: [typescript.configs.recommendedTypeChecked, hooks.configs.flat.recommended],
    languageOptions: { parserOptions: { projectService: true } },
  },
  {
    files: ["engine/*.js"],
    languageOptions: { globals: { addToLibrary: "readonly", abort: "readonly" } },
  },
);
