// Builds the program, and starts its host with the page that was just built. Arguments are passed on.

import { spawnSync } from "node:child_process";
import { join } from "node:path";

const web = join(import.meta.dirname, "..");
const manifest = ["--manifest-path", join(web, "../Cargo.toml")];
const args = ["run", "--locked", ...manifest, "--", "host", "--page", join(web, "dist")];
// Files that the flags name are looked for where the command was typed.
const cwd = process.env.INIT_CWD;
const { status } = spawnSync("cargo", [...args, ...process.argv.slice(2)], {
  cwd,
  stdio: "inherit",
});
process.exit(status ?? 130);
