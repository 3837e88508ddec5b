import js from "@eslint/js";
import globals from "globals";

const staysText = "Users' text must stay text: build elements, and set textContent.";

export default [
  { ignores: [".venv/", "dist/", "**/.ipynb_checkpoints/"] },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2023, sourceType: "module", globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: staysText })),
      ],
    },
  },
];
