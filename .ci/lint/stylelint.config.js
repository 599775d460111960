export default {
  extends: "stylelint-config-recommended",
  // It compares selectors that never match the same element.
  rules: { "no-descending-specificity": null },
};
