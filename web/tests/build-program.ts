import { execFileSync } from "node:child_process";
import { join } from "node:path";

/** Builds the program that the page is compared with, unless STOP_THIEF names one already. */
export default function build() {
  if (process.env.STOP_THIEF) return;
  // This is the build that `cargo test` makes, so after that nothing is compiled twice.
  const args = ["test", "--locked", "--no-run", "--test", "cli", "--message-format", "json"];
  const options = { cwd: join(import.meta.dirname, "../.."), maxBuffer: 1 << 26 };
  const messages = execFileSync("cargo", args, options).toString().trim().split("\n");
  const built = messages.map((line) => JSON.parse(line));
  process.env.STOP_THIEF = built.find((each) => each.target?.kind.includes("bin")).executable;
}
