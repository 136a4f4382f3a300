// Writes dist/NOTICES.txt: the licences that ask to be passed on with the page's code.

import { execSync } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

const web = join(import.meta.dirname, "..");
const TARGET = "wasm32-unknown-unknown";

/**
 * @param {string} command
 * @returns {string}
 */
function output(command) {
  return execSync(command, { cwd: web, maxBuffer: 1 << 26 }).toString();
}

const ours = "-p stop-thief-web -p stop-thief-decoder -p stop-thief-names -p stop-thief-solo";
const used = output(
  `cargo tree --locked ${ours} --target ${TARGET} --edges normal,no-proc-macro --prefix none`,
);
/** @type {{name: string, version: string, source: string | null, manifest_path: string}[]} */
const packages = JSON.parse(
  output(`cargo metadata --locked --format-version 1 --filter-platform ${TARGET}`),
).packages;
const crates = packages
  .filter(({ name, version, source }) => source && `\n${used}`.includes(`\n${name} v${version}`))
  .map((crate) => dirname(crate.manifest_path));
const modules = output("npm ls --omit=dev --all --parseable").trim().split(/\r?\n/).slice(1);

/** Many share one text. @type {Map<string, string[]>} */
const owners = new Map();
for (const folder of [...crates, ...modules, join(web, "node_modules/workbox-core")]) {
  const files = readdirSync(folder, { withFileTypes: true });
  for (const file of files.filter(
    (each) => each.isFile() && /^(licen[cs]e|copying)/i.test(each.name),
  )) {
    // Copies of one licence differ mostly in their indentation.
    const text = readFileSync(join(folder, file.name), "utf8")
      .replace(/^[ \t]+|\r/gm, "")
      .trim();
    owners.set(text, [...(owners.get(text) ?? []), basename(folder)]);
  }
}
const own = readFileSync(join(web, "../LICENSE"), "utf8");
const sections = Array.from(
  owners,
  ([text, names]) => `======== ${names.join(", ")} ========\n\n${text}\n`,
);
writeFileSync(join(web, "dist/NOTICES.txt"), [own, ...sections].join("\n"));
copyFileSync(join(web, "../LICENSE"), join(web, "dist/LICENSE"));
