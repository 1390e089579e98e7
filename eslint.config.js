import js from "@eslint/js"
import globals from "globals"

export default [
  { ignores: [".*/"] },
  js.configs.recommended,
  { files: ["simcore/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
]
