import { readFileSync } from "node:fs";

import js from "@eslint/js";
import globals from "globals";

const exempt = readFileSync(new URL("tests/js/exempt.txt", import.meta.url), "utf8").trim().split("\n");

export default [
  { ignores: [".venv/", "build/", ...exempt] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
];
