import js from "@eslint/js";

export default [
  { ignores: ["types", "wasm"] },
  js.configs.recommended,
  // The type checker knows the globals.
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-undef": "off" } },
];
