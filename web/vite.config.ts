import { join, relative, sep } from "node:path";
import { defineConfig, type Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { qrcode } from "vite-plugin-qrcode";

/** The folders and files under `src` that the scanner's first clue does not need. */
const NEEDED_LATER = [
  /^(later-screens|(board|notebook|play|puzzle|solo|towns)\/(?!viewport))/,
  /^game\/(cases|results)/,
  /^gang\/picker/,
  /^parts\/(dock|fields|log|share)/,
  /^review\/(plot|review)/,
  /^scanner\/(history|map|menu|thief-screen)/,
  /^sheets\/(games|menu|new-game-form|record|seats|teaching)/,
  /^storage\/tables/,
  /^styles\/later/,
  /^thief\/parts/,
];

function isNeededLater(file: string): boolean {
  const path = relative(join(import.meta.dirname, "src"), file).replaceAll(sep, "/");
  return NEEDED_LATER.some((pattern) => pattern.test(path));
}

/** Tells `preload-table.js` which files a table needs, since their names change with each build. */
const preloadTable: Plugin = {
  name: "preload-table",
  apply: "build",
  transformIndexHtml(page, { bundle = {} }) {
    const files = Object.keys(bundle).filter((name) =>
      /entrance|later-screens|viewport/.test(name),
    );
    return page.replace('data-files=""', `data-files="${files.join(" ")}"`);
  },
};

export default defineConfig({
  // Relative addresses let the page work from any folder of any host.
  base: "./",
  build: {
    assetsInlineLimit: 0,
    modulePreload: false,
    rolldownOptions: {
      output: {
        // Two large files compress better than many small ones.
        codeSplitting: {
          includeDependenciesRecursively: false,
          groups: [
            { name: "later-screens", test: isNeededLater },
            { name: "first", tags: ["$initial"] },
          ],
        },
      },
    },
    target: ["safari16.4", "chrome105", "firefox114"],
  },
  worker: {
    format: "es",
    // The licences are in NOTICES.txt, and only wasm-bindgen's advice goes to the console.
    rolldownOptions: { output: { comments: false, minify: { compress: { dropConsole: true } } } },
  },
  preview: { host: "127.0.0.1" },
  plugins: [
    preloadTable,
    qrcode(),
    VitePWA({
      // A new version waits until every tab is closed, so it never arrives in the middle of a game.
      registerType: "prompt",
      injectRegister: false,
      workbox: {
        clientsClaim: true,
        inlineWorkboxRuntime: true,
        globPatterns: ["**/*.{html,js,css,wasm,svg}"],
        // A hosted table needs its host anyway, and only the host may answer for itself.
        globIgnores: ["**/entrance-*"],
        navigateFallback: null,
        ignoreURLParametersMatching: [/./],
      },
      manifest: {
        name: "stop-thief: the crime scanner",
        short_name: "stop-thief",
        description: "An unofficial crime scanner for the board game Stop Thief (1979).",
        display: "standalone",
        background_color: "#13303a",
        theme_color: "#13303a",
        icons: [
          { src: "icon-192.png", sizes: "192x192", type: "image/png" },
          { src: "icon-512.png", sizes: "512x512", type: "image/png" },
          { src: "icon.svg", sizes: "any", type: "image/svg+xml", purpose: "maskable" },
        ],
      },
    }),
  ],
});
