// Gathers what `npm pack` takes, but for the types.

import { copyFileSync } from "node:fs";
import { join } from "node:path";

import { build, PACKAGE } from "./build.js";

build(PACKAGE);
for (const [from, to = from] of [
  ["LICENSE-APACHE"],
  ["LICENSE-MIT"],
  ["docs/javascript.md", "README.md"],
]) {
  copyFileSync(join(PACKAGE, "../..", from), join(PACKAGE, to));
}
