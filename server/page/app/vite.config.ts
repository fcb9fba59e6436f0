export default {
  // Relative addresses keep the page working under a proxy's path.
  base: "./",
  logLevel: "warn",
  // The page's policy allows no data: address.
  build: { outDir: "../../../dist/page", emptyOutDir: true, assetsInlineLimit: 0, reportCompressedSize: false },
};
