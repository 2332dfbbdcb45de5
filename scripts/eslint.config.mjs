// Finds syntax and global objects that a browser in package.json's `browserslist` lacks.
import compat from "eslint-plugin-compat";

const staticBlock = { selector: "StaticBlock", message: "Safari has static blocks from 16.4." };

export default [
  compat.configs["flat/recommended"],
  {
    languageOptions: { ecmaVersion: 2022 },
    settings: { lintAllEsApis: true },
    rules: { "no-restricted-syntax": ["error", staticBlock] },
  },
];
