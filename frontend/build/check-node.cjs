// Fails on a Node that is too old for Vite, which needs 20.19 or 22.12. Those can require() an ES module.
process.exitCode = process.features.require_module ? 0 : 1;
