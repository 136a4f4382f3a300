import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { qrcode } from "vite-plugin-qrcode";

export default defineConfig({
  // Relative addresses let the page work from any folder of any host.
  base: "./",
  build: {
    assetsInlineLimit: 0,
    modulePreload: false,
    rolldownOptions: {
      output: {
        // One file has these screens, with the parts that a hosted table shares with them.
        codeSplitting: {
          includeDependenciesRecursively: false,
          groups: [
            { name: "later-screens", test: /src[\\/](later-screens|play[\\/]|puzzle[\\/])/ },
          ],
        },
      },
    },
    target: ["safari16.4", "chrome105", "firefox114"],
  },
  worker: { format: "es" },
  preview: { host: "127.0.0.1" },
  plugins: [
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
