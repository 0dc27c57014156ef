import js from "@eslint/js";

// The files are joined into one script, so they share a scope. Names are the type checker's part.
export default [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, sourceType: "script" },
    rules: {
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
      "no-var": "error",
      "prefer-const": "error",
      eqeqeq: "error",
      "no-eval": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML", "write"].map((property) => ({
          property,
          message: "Names from files must stay text.",
        })),
      ],
    },
  },
  { files: ["**/*.mjs"], languageOptions: { sourceType: "module" } },
];
