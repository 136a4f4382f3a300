// Gets a checkout ready for Vite: installs the packages, and builds the engine with its types.

import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

const TARGET = "wasm32-unknown-unknown";
const web = join(import.meta.dirname, "..");
const onWindows = process.platform === "win32";

/**
 * Runs a program, and stops everything with `advice` if that fails.
 * @param {string[]} words
 * @param {string} advice
 * @returns {void}
 */
function run([program = "", ...args], advice) {
  const shell = onWindows && program === "npm";
  if (spawnSync(program, args, { cwd: web, stdio: "inherit", shell }).status !== 0) {
    console.error(advice);
    process.exit(1);
  }
}

/**
 * A setting for Cargo that leaves out what only a prompt needs. It also keeps this computer's
 * folders out of the built files, which are published.
 * @returns {string}
 */
function compilerFlags() {
  const sources = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src");
  const folders = [join(web, ".."), ...readdirSync(sources).map((name) => join(sources, name))];
  const flags = folders.map((folder) => `--remap-path-prefix=${folder}=`);
  return `target.${TARGET}.rustflags=${JSON.stringify(["--cfg=stop_thief_page", ...flags])}`;
}

const installed = join(web, "node_modules", ".package-lock.json");
const locked = statSync(join(web, "package-lock.json")).mtimeMs;
if (!existsSync(installed) || statSync(installed).mtimeMs < locked) {
  run(["npm", "ci", "--include=dev"], "The page's packages could not be installed.");
}

if (spawnSync("cargo", ["--version"]).error) {
  console.error("The page's engine needs Rust. Install it from https://rustup.rs and try again.");
  process.exit(1);
}
const withTarget = onWindows ? [] : ["bash", "../scripts/with-targets", TARGET];
const crates = ["web", "decoder", "names", "solo"].flatMap((name) => ["-p", `stop-thief-${name}`]);
const build = ["cargo", "build", "--locked", "--release", ...crates, "--target", TARGET];
run(["cargo", "fetch", "--locked", "-q"], "The engine's crates could not be downloaded.");
run(
  [...withTarget, ...build, "--target-dir", "target/page", "--config", compilerFlags()],
  `The engine did not build. If Rust lacks the target, run: rustup target add ${TARGET}`,
);

const built = `target/page/${TARGET}/release`;
run(
  ["cargo", "run", "--locked", "-q", "-p", "generate", "--", built, "wasm", "src/engine/types.ts"],
  "The engine's glue and types could not be written.",
);

// Functions with like names have like code, and side by side they compress better.
// Levels above -O1 give a file that compresses worse.
for (const name of ["engine", "decoder", "names", "solo"]) {
  const file = `wasm/${name}_bg.wasm`;
  const passes = [
    "-O1",
    "--rse",
    "--simplify-locals",
    "--vacuum",
    "--coalesce-locals",
    "--reorder-locals",
    "--merge-blocks",
    "--remove-unused-brs",
    "--optimize-instructions",
    "--duplicate-function-elimination",
    "--reorder-functions-by-name",
    "--strip-debug",
  ];
  run(
    [process.execPath, "node_modules/binaryen/bin/wasm-opt", file, "-o", file, ...passes],
    "The engine could not be made smaller.",
  );
}
